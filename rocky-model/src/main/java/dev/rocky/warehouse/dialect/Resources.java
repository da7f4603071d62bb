package dev.rocky.warehouse.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The lists and SQL that are packaged beside a warehouse's classes. */
public final class Resources {
  private static final Map<String, String> TEXTS = new ConcurrentHashMap<>();

  private Resources() {}

  /** Each file is read once, though a deploy may ask for it with every model. */
  public static String text(Class<?> neighbour, String file) {
    return TEXTS.computeIfAbsent(
        neighbour.getPackageName() + "/" + file, key -> read(neighbour, file));
  }

  private static String read(Class<?> neighbour, String file) {
    try (InputStream in = requireNonNull(neighbour.getResourceAsStream(file), file)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
