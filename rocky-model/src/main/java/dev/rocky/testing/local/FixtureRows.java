package dev.rocky.testing.local;

import dev.rocky.setting.TestValue;
import dev.rocky.warehouse.dialect.Dialect;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Turns a test's rows into a query. A cell that a row leaves out is NULL. */
final class FixtureRows {
  private FixtureRows() {}

  /** Every key of the rows once, whatever its letter case, sorted. */
  static List<String> keys(List<Map<String, TestValue>> rows) {
    Set<String> keys = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    rows.forEach(row -> keys.addAll(row.keySet()));
    return List.copyOf(keys);
  }

  /** A value of the column other than NULL, if a row has one. */
  static Optional<TestValue> sample(String column, List<Map<String, TestValue>> rows) {
    return rows.stream()
        .flatMap(row -> row.entrySet().stream())
        .filter(cell -> cell.getKey().equalsIgnoreCase(column) && !cell.getValue().isNull())
        .map(Map.Entry::getValue)
        .findFirst();
  }

  /**
   * The rows joined by {@code UNION ALL}, which gives each column a type that fits all its values.
   * No rows give one of NULLs.
   *
   * @param cell spells a value of the column with that name
   */
  static String query(
      List<String> columns,
      List<Map<String, TestValue>> rows,
      Dialect dialect,
      BiFunction<String, TestValue, String> cell) {
    var union = new StringJoiner("\nUNION ALL ");
    for (Map<String, TestValue> written :
        rows.isEmpty() ? List.of(Map.<String, TestValue>of()) : rows) {
      Map<String, TestValue> row = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      row.putAll(written);
      union.add(
          columns.stream()
              .map(
                  column ->
                      cell.apply(column, row.getOrDefault(column, TestValue.Sql.NULL))
                          + " AS "
                          + dialect.quote(column))
              .collect(Collectors.joining(", ", "SELECT ", "")));
    }
    return union.toString();
  }
}
