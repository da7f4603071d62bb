package dev.rocky.project.seed;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Optional;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

/** Parses a seed's text a row at a time. */
final class RowReader {
  private static final char NO_BREAK_SPACE = '\u00A0';

  private final SeedText file;
  private final int firstLine;
  private final int start;
  private final CSVParser parser;
  private final Iterator<CSVRecord> records;

  RowReader(SeedText file, int firstLine, char delimiter) {
    this.file = file;
    this.firstLine = firstLine;
    this.start = file.skipLines(0, firstLine - 1);
    // With this quote mode, "" is an empty string and only an empty field is null.
    CSVFormat format =
        CSVFormat.DEFAULT
            .builder()
            .setDelimiter(delimiter)
            .setIgnoreSurroundingSpaces(true)
            .setIgnoreEmptyLines(false)
            .setNullString("")
            .setQuoteMode(QuoteMode.ALL_NON_NULL)
            .get();
    try {
      var text = new StringReader(file.text());
      IOUtils.skipFully(text, start);
      this.parser = CSVParser.parse(text, format);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    this.records = parser.iterator();
  }

  /** The next row that is not blank. */
  Optional<SeedRow> next() {
    while (true) {
      int line = firstLine + (int) parser.getCurrentLineNumber();
      try {
        if (!records.hasNext()) {
          return Optional.empty();
        }
      } catch (UncheckedIOException e) {
        throw file.error(
            line,
            "a quoted field in this row does not end where it should. Close it, and double each \" inside it.");
      }
      CSVRecord parsed = records.next();
      var row =
          new SeedRow(
              line, start + (int) parsed.getCharacterPosition(), Arrays.asList(parsed.values()));
      trimNoBreakSpaces(row);
      if (!isBlank(row)) {
        return Optional.of(row);
      }
    }
  }

  /** The parser trims other blanks from a field without quotes, but not these. */
  private void trimNoBreakSpaces(SeedRow row) {
    String written = null;
    for (int index = 0; index < row.fields().size(); index++) {
      String field = row.fields().get(index);
      if (field != null && field.indexOf(NO_BREAK_SPACE) >= 0) {
        written = written == null ? row.written(file) : written;
        if (!written.contains('"' + field.replace("\"", "\"\"") + '"')) {
          row.fields().set(index, StringUtils.defaultIfEmpty(SeedRow.trim(field), null));
        }
      }
    }
  }

  /** A program that quotes every field writes a blank row as {@code "",""}. */
  private static boolean isBlank(SeedRow row) {
    return row.fields().size() == 1
        ? row.fields().get(0) == null
        : row.fields().stream().allMatch(StringUtils::isEmpty);
  }
}
