package dev.rocky.compile.cache;

import dev.rocky.graph.NodeId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Takes a value apart into numbers and texts, to store it or to digest it. */
public interface Values {
  void number(int value);

  void text(String value);

  default void longNumber(long value) {
    number((int) (value >> Integer.SIZE));
    number((int) value);
  }

  default void checksums(Map<String, Long> byName) {
    number(byName.size());
    for (Map.Entry<String, Long> entry : byName.entrySet()) {
      text(entry.getKey());
      longNumber(entry.getValue());
    }
  }

  @SuppressWarnings("EnumOrdinal") // Only the build of the plugin that wrote a cache reads it.
  default void constant(Enum<?> value) {
    number(value.ordinal());
  }

  default void node(NodeId id) {
    constant(id.kind());
    text(id.name());
  }

  default void nodes(Collection<NodeId> nodes) {
    number(nodes.size());
    for (NodeId each : nodes) {
      node(each);
    }
  }

  default void texts(List<String> texts) {
    number(texts.size());
    for (int at = 0; at < texts.size(); at++) {
      text(texts.get(at));
    }
  }

  default void flag(boolean value) {
    number(value ? 1 : 0);
  }

  /** The writer gets this object, so that it need capture nothing: a capture is an allocation. */
  default <T> void list(Collection<T> items, BiConsumer<T, Values> writer) {
    number(items.size());
    if (!items.isEmpty()) {
      for (T item : items) {
        writer.accept(item, this);
      }
    }
  }
}
