package dev.rocky.compile.cache;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** Writes numbers, texts and lists. A repeated text is written as the number of its first use. */
public final class CacheWriter extends Encoder {
  private final Map<String, Integer> numbers = new HashMap<>();

  CacheWriter() {
    super(1 << 16);
  }

  @Override
  public void text(String value) {
    Integer known = numbers.get(value);
    if (known != null) {
      number(-1 - known);
    } else {
      numbers.put(value, numbers.size());
      super.text(value);
    }
  }

  ByteBuffer written() {
    return ByteBuffer.wrap(bytes(), 0, size());
  }
}
