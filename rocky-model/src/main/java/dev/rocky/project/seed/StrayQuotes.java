package dev.rocky.project.seed;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds a quote that was meant as text, such as an inch or a ditto mark, and that joins several
 * rows into one because a later row has another.
 */
final class StrayQuotes {
  private StrayQuotes() {}

  /** Throws if the joined lines can only be rows, and gives a warning if they may be. */
  static Optional<String> inspect(SeedText file, Header header, SeedRow row) {
    int width = header.row().fields().size();
    if (width < 2
        || row.fields().stream().noneMatch(field -> field != null && field.indexOf('\n') >= 0)) {
      return Optional.empty();
    }
    String written = row.written(file);
    List<String[]> lines =
        written
            .lines()
            .filter(line -> !line.isBlank())
            .map(line -> StringUtils.splitPreserveAllTokens(line, header.delimiter()))
            .toList();
    if (StringUtils.countMatches(written, '"') != 2
        || lines.stream().anyMatch(line -> line.length != width)) {
      return Optional.empty();
    }
    String problem =
        ("a quote in this row joins %d lines that each look like a row. Write a quote that is text as in"
                + " \"12\"\" pipe\". If the lines are one row, put all of its fields in quotes.")
            .formatted(lines.size());
    if (IntStream.range(0, width)
        .anyMatch(
            index -> lines.stream().allMatch(line -> ColumnValues.isTyped(line[index].strip())))) {
      throw file.error(row.line(), problem);
    }
    return Optional.of(file.place(row.line()) + " " + problem);
  }
}
