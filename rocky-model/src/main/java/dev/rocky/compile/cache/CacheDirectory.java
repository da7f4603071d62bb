package dev.rocky.compile.cache;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.zip.CRC32C;
import org.apache.commons.io.FileUtils;

/** Files that are read back only if they are whole and this very build of the engine wrote them. */
public final class CacheDirectory {
  private static final byte[] ENGINE = describeEngine().getBytes(StandardCharsets.UTF_8);

  private final Optional<Path> directory;

  /** With no directory nothing is kept. */
  public CacheDirectory(Optional<Path> directory) {
    this.directory = directory;
  }

  public <T> Optional<T> read(String name, Function<CacheReader, T> content) {
    if (directory.isEmpty()) {
      return Optional.empty();
    }
    try {
      ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(directory.get().resolve(name)));
      boolean valid = bytes.remaining() > Long.BYTES && bytes.getLong() == checksum(bytes.slice());
      return valid
          ? Optional.of(content.apply(new CacheReader(bytes.array(), Long.BYTES)))
          : Optional.empty();
    } catch (IOException notThere) {
      return Optional.empty();
    }
  }

  /** Returns whether it was kept. A build does not fail for want of a cache. */
  public boolean write(String name, Consumer<CacheWriter> content) {
    if (directory.isEmpty()) {
      return false;
    }
    var writer = new CacheWriter();
    content.accept(writer);
    ByteBuffer payload = writer.written();
    ByteBuffer file = ByteBuffer.allocate(Long.BYTES + payload.remaining());
    file.putLong(checksum(payload.slice())).put(payload);
    try {
      // Another build may be reading, or writing, the same file.
      Path partial =
          Files.createTempFile(Files.createDirectories(directory.get()), name, ".partial");
      Files.write(partial, file.array());
      Files.move(partial, directory.get().resolve(name), StandardCopyOption.ATOMIC_MOVE);
      return true;
    } catch (IOException cannotWrite) {
      return false;
    }
  }

  /** Removes an entry that is about to become untrue. */
  public void delete(String name) {
    try {
      if (directory.isPresent()) {
        Files.deleteIfExists(directory.get().resolve(name));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static long checksum(ByteBuffer payload) {
    var checksum = new CRC32C();
    checksum.update(ENGINE);
    checksum.update(payload);
    return checksum.getValue();
  }

  /** The jar's name has the version, and its size and time tell one snapshot from another. */
  private static String describeEngine() {
    File jar =
        FileUtils.toFile(CacheDirectory.class.getProtectionDomain().getCodeSource().getLocation());
    return jar.getName() + " " + jar.length() + " " + jar.lastModified();
  }
}
