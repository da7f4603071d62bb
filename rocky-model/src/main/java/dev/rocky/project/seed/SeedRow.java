package dev.rocky.project.seed;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One row of a seed's file.
 *
 * @param line where it starts, from 1
 * @param offset the same place, in characters
 * @param fields a quoted one is as written, and any other is trimmed, and null if that leaves
 *     nothing
 */
record SeedRow(int line, int offset, List<@Nullable String> fields) {
  private static final String BLANKS = " \t\n\u00A0";

  /** A field without the blanks around it, which mean nothing beside a name, a number or a date. */
  String trimmed(int index) {
    String field = index < fields.size() ? fields.get(index) : null;
    return field == null ? "" : trim(field);
  }

  static String trim(String field) {
    return StringUtils.strip(field, BLANKS);
  }

  /** The trimmed fields, less the empty ones that a spreadsheet leaves at the end. */
  List<String> cells() {
    return IntStream.range(0, width()).mapToObj(this::trimmed).toList();
  }

  int width() {
    int width = fields.size();
    while (width > 0 && trimmed(width - 1).isEmpty()) {
      width--;
    }
    return width;
  }

  /** The row as the file has it. */
  String written(SeedText file) {
    int lines = 1 + fields.stream().mapToInt(field -> StringUtils.countMatches(field, '\n')).sum();
    return StringUtils.chomp(file.text().substring(offset, file.skipLines(offset, lines)));
  }
}
