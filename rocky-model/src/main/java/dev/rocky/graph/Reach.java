package dev.rocky.graph;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Walks edges that the project's graph does not have, or only some of those that it has. */
public final class Reach {
  private Reach() {}

  /** The nodes and all that they lead to, nearest first. */
  public static <T> Set<T> from(Collection<T> nodes, Function<T, List<T>> next) {
    Set<T> reached = new LinkedHashSet<>(nodes);
    Deque<T> open = new ArrayDeque<>(reached);
    while (!open.isEmpty()) {
      next.apply(open.remove()).stream().filter(reached::add).forEach(open::add);
    }
    return reached;
  }
}
