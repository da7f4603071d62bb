package dev.rocky.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Writes a JSON file whole or not at all, streaming, so that a large project needs no tree. */
public final class JsonFiles {
  /** The {@code format_version} of every file. */
  public static final int FORMAT_VERSION = 1;

  private static final JsonFactory FACTORY = new JsonFactory();

  /** Writes the fields of an object that is open. */
  @FunctionalInterface
  public interface Fields {
    void write(JsonGenerator json) throws IOException;
  }

  /** Writes the fields of one item's object. */
  @FunctionalInterface
  public interface ItemFields<T> {
    void write(T item) throws IOException;
  }

  private JsonFiles() {}

  private interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** One object that starts with {@code format_version}. */
  public static void write(Path file, Fields fields) {
    replace(file, out -> generate(fields, out));
  }

  /** What {@link #write} would put in the file. */
  public static byte[] bytes(Fields fields) {
    var out = new ByteArrayOutputStream();
    try {
      generate(fields, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  public static void replace(Path file, byte[] json) {
    replace(file, out -> out.write(json));
  }

  private static void replace(Path file, Content content) {
    Path partial = file.resolveSibling(file.getFileName() + ".partial");
    try {
      Files.createDirectories(file.toAbsolutePath().getParent());
      try (OutputStream out = Files.newOutputStream(partial)) {
        content.writeTo(out);
      }
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void generate(Fields fields, OutputStream out) throws IOException {
    try (JsonGenerator json = FACTORY.createGenerator(out)) {
      json.setPrettyPrinter(layout());
      json.writeStartObject();
      json.writeNumberField("format_version", FORMAT_VERSION);
      fields.write(json);
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  /** A field that holds an object for each item. */
  public static <T> void objects(
      JsonGenerator json, String name, Iterable<T> items, ItemFields<T> fields) throws IOException {
    json.writeArrayFieldStart(name);
    for (T item : items) {
      json.writeStartObject();
      fields.write(item);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  public static void strings(JsonGenerator json, String name, Iterable<?> values)
      throws IOException {
    json.writeArrayFieldStart(name);
    for (Object value : values) {
      json.writeString(value.toString());
    }
    json.writeEndArray();
  }

  private static DefaultPrettyPrinter layout() {
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withArrayEmptySeparator("")
            .withObjectEmptySeparator("");
    return new DefaultPrettyPrinter(separators).withObjectIndenter(new DefaultIndenter("  ", "\n"));
  }
}
