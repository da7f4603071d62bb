package dev.rocky.testing.local;

import dev.rocky.diagnostic.NearestName;
import dev.rocky.project.UnitTest;
import dev.rocky.setting.TestValue;
import dev.rocky.testing.cases.Conversions;
import dev.rocky.testing.cases.TestContext;
import dev.rocky.testing.cases.TestLiterals;
import dev.rocky.testing.result.RowTable;
import dev.rocky.testing.result.Verdict;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.dialect.PortableType;
import dev.rocky.warehouse.name.TableColumn;
import dev.rocky.warehouse.session.Rows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Compares a query's rows with those that a unit test expects, inside the test's transaction. */
record RowComparison(UnitTest test, LocalBuild build, TestContext context) {

  private static final String POSITION = "#";

  /** Takes the query in the target's own SQL. */
  Verdict against(String query) {
    context
        .session()
        .execute("CREATE TABLE " + actualTable() + " AS " + context.translation().apply(query));
    List<Map<String, TestValue>> expected = test.expected().value();
    if (expected.isEmpty()) {
      Rows rows =
          context
              .session()
              .query("SELECT * FROM " + actualTable() + " LIMIT " + (RowTable.MOST_ROWS + 1));
      return rows.isEmpty()
          ? Verdict.PASSED
          : Verdict.failed("expected no rows, but there were:\n" + RowTable.of(rows));
    }
    NavigableMap<String, String> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    List<TableColumn> built = build.engine().describe("SELECT * FROM " + actualTable());
    built.forEach(column -> types.put(column.name(), column.type()));
    List<String> names = TableColumn.names(built);
    List<String> compared = new ArrayList<>();
    for (String key : expected.get(0).keySet()) {
      if (!types.containsKey(key)) {
        return Verdict.failed(
            "the model has no column " + key + "." + NearestName.hint(names, key));
      }
      compared.add(names.contains(key) ? key : types.ceilingKey(key));
    }
    Rows differences = differences(compared, types);
    return differences.isEmpty()
        ? converted(compared, types).map(Verdict::failed).orElse(Verdict.PASSED)
        : Verdict.failed("these rows differ:\n" + RowTable.of(differences));
  }

  private Optional<String> converted(List<String> compared, Map<String, String> types) {
    var conversions = new Conversions(context, Optional.empty());
    return test.expected().value().stream()
        .flatMap(row -> row.entrySet().stream())
        .filter(cell -> compared.stream().anyMatch(cell.getKey()::equalsIgnoreCase))
        .flatMap(
            cell ->
                conversions
                    .fault(cell.getValue(), cell.getKey(), types.getOrDefault(cell.getKey(), ""))
                    .stream())
        .findFirst();
  }

  private String actualTable() {
    return context.dialect().render(build.engine().scratchTable("__rocky_actual"));
  }

  private Rows differences(List<String> compared, Map<String, String> types) {
    Dialect dialect = context.dialect();
    List<String> columns = new ArrayList<>(compared);
    List<Map<String, TestValue>> rows = new ArrayList<>();
    for (Map<String, TestValue> row : test.expected().value()) {
      Map<String, TestValue> numbered = new HashMap<>(row);
      numbered.put(POSITION, new TestValue.Numeric(BigDecimal.valueOf(rows.size() + 1L)));
      rows.add(numbered);
    }
    String actual = compared.stream().map(dialect::quote).collect(Collectors.joining(", "));
    if (test.ordered()) {
      columns.add(0, POSITION);
      actual = "row_number() OVER () AS " + dialect.quote(POSITION) + ", " + actual;
    }
    TestLiterals literals = TestLiterals.at(context);
    UnaryOperator<String> typeOf =
        column -> types.getOrDefault(column, dialect.typeName(PortableType.BIGINT));
    String expected =
        FixtureRows.query(
            columns,
            rows,
            dialect,
            (column, value) ->
                value.isNull()
                    ? literals.cast(value, typeOf.apply(column))
                    : literals.comparable(value, typeOf.apply(column)));
    return build
        .engine()
        .differences(
            expected,
            "SELECT " + actual + " FROM " + actualTable(),
            columns.stream().map(column -> new TableColumn(column, typeOf.apply(column))).toList(),
            RowTable.MOST_ROWS + 1);
  }
}
