package dev.rocky.project.file;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** A 64-bit checksum, which is far faster than a digest in a JVM that has just started. */
public final class Checksum {
  /** The checksum of a file that could not be read. */
  public static final long NONE = -1;

  private final CRC32 high = new CRC32();
  private final CRC32C low = new CRC32C();

  private Checksum() {}

  public static long of(byte[] bytes) {
    return of(bytes, bytes.length);
  }

  public static long of(byte[] bytes, int length) {
    return new Checksum().add(bytes, length).value();
  }

  public static long of(File file) {
    // Opening a named pipe would wait for ever. It has no length, so most files need one call only.
    long left = file.length();
    if (left == 0 && !file.isFile()) {
      return NONE;
    }
    byte[] buffer = new byte[(int) Math.min(left, 1 << 16)];
    try (var in = new FileInputStream(file)) {
      var checksum = new Checksum();
      while (left > 0) {
        int length = in.read(buffer);
        if (length < 0) {
          return NONE;
        }
        checksum.add(buffer, length);
        left -= length;
      }
      return checksum.value();
    } catch (IOException e) {
      return NONE;
    }
  }

  /** The checksum of a folder's visible names, in any order. */
  public static long ofNames(String @Nullable [] names) {
    if (names == null) {
      return NONE;
    }
    long sum = 0;
    for (String name : names) {
      long hash = name.hashCode();
      sum += name.startsWith(".") ? 0 : (hash * hash + name.length()) * 0x9E3779B97F4A7C15L + hash;
    }
    return sum;
  }

  private Checksum add(byte[] bytes, int length) {
    high.update(bytes, 0, length);
    low.update(bytes, 0, length);
    return this;
  }

  private long value() {
    return high.getValue() << Integer.SIZE | low.getValue();
  }
}
