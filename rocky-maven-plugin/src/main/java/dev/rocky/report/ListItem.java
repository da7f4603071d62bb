package dev.rocky.report;

import java.util.List;
import java.util.stream.IntStream;

/**
 * An item of a list that can be filtered.
 *
 * @param later whether it starts hidden, so that a long list costs the browser no layout
 */
record ListItem<T>(T item, boolean later) {
  private static final int SHOWN_AT_FIRST = 100;

  static <T> List<ListItem<T>> of(List<T> items) {
    return IntStream.range(0, items.size())
        .mapToObj(index -> new ListItem<>(items.get(index), index >= SHOWN_AT_FIRST))
        .toList();
  }
}
