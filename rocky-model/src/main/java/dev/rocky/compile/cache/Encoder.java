package dev.rocky.compile.cache;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Gathers values as bytes, each text after its length, so that no two sequences run together. It
 * fills the array itself, since a {@code ByteBuffer} is slow in a JVM that has just started.
 */
abstract class Encoder implements Values {
  private byte[] bytes;
  private int size;

  Encoder(int capacity) {
    bytes = new byte[capacity];
  }

  @Override
  public final void number(int value) {
    int at = reserve(Integer.BYTES);
    bytes[at] = (byte) (value >> 24);
    bytes[at + 1] = (byte) (value >> 16);
    bytes[at + 2] = (byte) (value >> 8);
    bytes[at + 3] = (byte) value;
  }

  @Override
  public void text(String value) {
    byte[] encoded = value.getBytes(StandardCharsets.UTF_8);
    number(encoded.length);
    int at = reserve(encoded.length);
    System.arraycopy(encoded, 0, bytes, at, encoded.length);
  }

  /** Its first {@link #size} bytes are in use. */
  final byte[] bytes() {
    return bytes;
  }

  final int size() {
    return size;
  }

  private int reserve(int length) {
    if (length > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(2 * size, size + length));
    }
    size += length;
    return size - length;
  }
}
