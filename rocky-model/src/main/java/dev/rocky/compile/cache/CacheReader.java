package dev.rocky.compile.cache;

import dev.rocky.graph.NodeId;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Reads back what a {@link CacheWriter} wrote, in the same order. */
public final class CacheReader {
  private static final NodeId.Kind[] KINDS = NodeId.Kind.values();

  private final byte[] bytes;
  private int position;
  private final List<String> texts = new ArrayList<>();

  CacheReader(byte[] bytes, int start) {
    this.bytes = bytes;
    this.position = start;
  }

  public int number() {
    int at = position;
    position += Integer.BYTES;
    return bytes[at] << 24
        | (bytes[at + 1] & 0xFF) << 16
        | (bytes[at + 2] & 0xFF) << 8
        | (bytes[at + 3] & 0xFF);
  }

  public String text() {
    int length = number();
    if (length < 0) {
      return texts.get(-1 - length);
    }
    String text = new String(bytes, position, length, StandardCharsets.UTF_8);
    position += length;
    texts.add(text);
    return text;
  }

  public long longNumber() {
    return (long) number() << Integer.SIZE | Integer.toUnsignedLong(number());
  }

  public Map<String, Long> checksums() {
    int size = number();
    Map<String, Long> byName = new HashMap<>(2 * size);
    while (byName.size() < size) {
      byName.put(text(), longNumber());
    }
    return byName;
  }

  public <E extends Enum<E>> E constant(E[] values) {
    return values[number()];
  }

  public NodeId node() {
    return new NodeId(constant(KINDS), text());
  }

  public boolean flag() {
    return number() != 0;
  }

  public List<String> texts() {
    return list(CacheReader::text);
  }

  public List<NodeId> nodes() {
    return list(CacheReader::node);
  }

  public <T> List<T> list(Function<CacheReader, T> item) {
    int size = number();
    if (size <= 1) {
      return size == 0 ? List.of() : List.of(item.apply(this));
    }
    List<T> items = new ArrayList<>(size);
    while (items.size() < size) {
      items.add(item.apply(this));
    }
    return Collections.unmodifiableList(items);
  }
}
