package dev.rocky.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.rocky.compile.analysis.type.ColumnType;
import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.warehouse.name.TableColumn;
import dev.rocky.warehouse.session.Rows;
import java.io.BufferedOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.commons.lang3.BooleanUtils;
import org.jspecify.annotations.Nullable;

/** Writes a JSON file whole or not at all, streaming, so that a large project needs no tree. */
public final class JsonFiles {
  /** The {@code format_version} of every file. */
  public static final int FORMAT_VERSION = 1;

  private static final int BLOCK = 1 << 16;

  private static final JsonFactory FACTORY =
      JsonFactory.builder().disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM).build();
  private static final Pattern JSON_NUMBER =
      Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");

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

  /** One object that starts with {@code format_version}. */
  public static void write(Path file, Fields fields) {
    writeUnversioned(file, versioned(fields));
  }

  /** For a format that others define, which has no place for {@code format_version}. */
  static void writeUnversioned(Path file, Fields fields) {
    Path partial = file.resolveSibling(file.getFileName() + ".partial");
    try {
      Files.createDirectories(file.toAbsolutePath().getParent());
      try (OutputStream out =
          new CountingOutputStream(
              new BufferedOutputStream(Files.newOutputStream(partial), BLOCK))) {
        generate(fields, out);
      }
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Loads the classes that writing takes. */
  public static void warmUp() {
    try {
      generate(versioned(json -> {}), new CountingOutputStream(OutputStream.nullOutputStream()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Copies values that were generated at this depth in an earlier file. Returns the offset at which
   * they now start.
   */
  static int copyValues(JsonGenerator json, Path earlier, int start, int end) throws IOException {
    // The empty value makes the generator write the separator.
    json.writeRawValue("");
    json.flush();
    int position = position(json);
    try (var in = new FileInputStream(earlier.toFile())) {
      in.skipNBytes(start);
      IOUtils.copyLarge(in, (OutputStream) json.getOutputTarget(), 0, end - start, new byte[BLOCK]);
    }
    return position;
  }

  /** How many bytes of its file have been generated. */
  static int position(JsonGenerator json) {
    return ((CountingOutputStream) json.getOutputTarget()).getCount() + json.getOutputBuffered();
  }

  private static Fields versioned(Fields fields) {
    return json -> {
      json.writeNumberField("format_version", FORMAT_VERSION);
      fields.write(json);
    };
  }

  private static void generate(Fields fields, OutputStream out) throws IOException {
    try (JsonGenerator json = FACTORY.createGenerator(out)) {
      json.setPrettyPrinter(layout());
      json.writeStartObject();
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

  static void columns(JsonGenerator json, String name, List<TableColumn> columns)
      throws IOException {
    objects(
        json,
        name,
        columns,
        column -> {
          json.writeStringField("name", column.name());
          json.writeStringField("type", column.type());
        });
  }

  /**
   * An object for each row. A number or a truth value is written as one, and any other value as the
   * driver's text. A repeated column name gets its position, as in {@code id_3}.
   */
  static void rows(JsonGenerator json, String name, Rows rows) throws IOException {
    List<String> names = TableColumn.names(rows.columns());
    objects(
        json,
        name,
        rows.values(),
        row -> {
          for (int at = 0; at < names.size(); at++) {
            json.writeFieldName(
                names.get(at) + (names.indexOf(names.get(at)) < at ? "_" + (at + 1) : ""));
            writeValue(json, row.get(at), rows.columns().get(at).type());
          }
        });
  }

  private static void writeValue(JsonGenerator json, @Nullable String value, String type)
      throws IOException {
    TypeKind kind = ColumnType.fromSql(type).kind();
    if (value != null && kind.isNumber() && JSON_NUMBER.matcher(value).matches()) {
      json.writeNumber(value);
    } else if (value != null && kind == TypeKind.BOOLEAN) {
      json.writeBoolean(value.equals("1") || BooleanUtils.toBoolean(value));
    } else {
      json.writeString(value);
    }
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
