package dev.rocky.testing.cases;

import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.function.Parameter;
import dev.rocky.function.Signature;
import dev.rocky.setting.FunctionTest;
import dev.rocky.setting.TestValue;
import dev.rocky.sql.SqlSyntax;
import dev.rocky.testing.result.RowTable;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.name.TableColumn;
import dev.rocky.warehouse.session.Rows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the rows of a table function with those that a test expects. One {@code UNION ALL}
 * selects both, which gives each column a type that fits both sides, and so one spelling for equal
 * values.
 */
record RowsMatch(FunctionTest.ReturnsRows expected) {
  /** The first column numbers the expected rows from 1, and is 0 or less in the function's. */
  String query(String table, Signature signature, TestContext context) {
    // More rows than this could only be more of the unexpected ones that a message leaves out.
    String limit = " LIMIT " + (expected.rows().size() + RowTable.MOST_ROWS + 1);
    if (expected.rows().isEmpty()) {
      return "SELECT * FROM " + table + limit;
    }
    String columns =
        expected.columns().stream()
            .map(context.dialect()::column)
            .collect(Collectors.joining(", "));
    var union = new StringJoiner("\nUNION ALL ");
    union.add(
        "SELECT * FROM (SELECT %s AS rocky_row, %s FROM %s%s) AS rocky_actual"
            .formatted(
                expected.ordered() ? "-" + context.dialect().rowNumber() : "0",
                columns,
                table,
                limit));
    UnaryOperator<String> inferred =
        signature.columns().isEmpty()
            ? context.neededTypes("SELECT * FROM " + table)
            : column -> "";
    List<String> types =
        expected.columns().stream()
            .map(
                column ->
                    typeOf(column, signature, context).orElseGet(() -> inferred.apply(column)))
            .toList();
    TestLiterals literals = TestLiterals.at(context);
    for (int index = 0; index < expected.rows().size(); index++) {
      List<TestValue> row = expected.rows().get(index);
      union.add(
          IntStream.range(0, row.size())
              .mapToObj(at -> literals.comparable(row.get(at), types.get(at)))
              .collect(Collectors.joining(", ", "SELECT " + (index + 1) + ", ", "")));
    }
    return union.toString();
  }

  private static Optional<String> typeOf(String column, Signature signature, TestContext context) {
    return signature.columns().stream()
        .filter(
            each ->
                each.name().value().equalsIgnoreCase(column)
                    && !Parameter.isGeneric(each.type().value()))
        .map(each -> context.typeName().apply(each.type().value()))
        .findFirst();
  }

  /** For rows that match: the first expected value that only a conversion can have made equal. */
  Optional<String> converted(String table, Signature signature, TestContext context) {
    // A macro declares no types, and the union's are not the function's own.
    UnaryOperator<String> typeOf =
        context.dialect().syntax() == SqlSyntax.DUCKDB
            ? context.types("SELECT * FROM " + table)
            : column -> typeOf(column, signature, context).orElse("");
    var conversions = new Conversions(context, expected.tolerance());
    return IntStream.range(0, expected.columns().size())
        .boxed()
        .flatMap(
            at -> {
              String column = expected.columns().get(at);
              String type = typeOf.apply(column.replace("\"", ""));
              return expected.rows().stream()
                  .flatMap(row -> conversions.fault(row.get(at), column, type).stream());
            })
        .findFirst();
  }

  /** What is wrong with the rows that the query gave, if anything is. */
  Optional<String> fault(Rows result, Dialect dialect) {
    if (expected.rows().isEmpty()) {
      return result.isEmpty()
          ? Optional.empty()
          : Optional.of("expected no rows, but there were:\n" + RowTable.of(result));
    }
    List<TypeKind> kinds =
        result.columns().stream()
            .map(each -> TestLiterals.shown(dialect).kindOf(each.type()))
            .toList();
    List<List<@Nullable String>> sorted = new ArrayList<>(result.values());
    sorted.sort(Comparator.comparing(row -> Math.abs(number(row))));
    List<List<@Nullable String>> missing =
        new ArrayList<>(
            sorted.stream()
                .filter(row -> number(row) > 0)
                .map(row -> asWritten(row, kinds))
                .toList());
    List<List<@Nullable String>> unexpected =
        new ArrayList<>(sorted.stream().filter(row -> number(row) <= 0).toList());
    // Equal rows pair off first, so that none is taken by a row that is only near.
    for (BigDecimal tolerance :
        List.of(BigDecimal.ZERO, expected.tolerance().orElse(BigDecimal.ZERO))) {
      missing.removeIf(
          row ->
              unexpected.stream()
                  .filter(other -> areAlike(row, other, kinds, tolerance))
                  .findFirst()
                  .map(unexpected::remove)
                  .orElse(false));
    }
    if (missing.isEmpty() && unexpected.isEmpty()) {
      return Optional.empty();
    }
    List<List<@Nullable String>> differences =
        Stream.concat(
                missing.stream().map(row -> labelled("missing", row)),
                unexpected.stream().map(row -> labelled("unexpected", row)))
            .toList();
    List<TableColumn> header =
        Stream.concat(Stream.of(""), expected.columns().stream())
            .map(name -> new TableColumn(name, ""))
            .toList();
    return Optional.of("gave other rows:\n" + RowTable.of(new Rows(header, differences)));
  }

  /** The union may have rounded an expected number, so it is taken from the test again. */
  private List<@Nullable String> asWritten(List<@Nullable String> row, List<TypeKind> kinds) {
    List<TestValue> written = expected.rows().get((int) number(row) - 1);
    List<@Nullable String> exact = new ArrayList<>(row);
    for (int at = 1; at < row.size(); at++) {
      if (kinds.get(at) == TypeKind.DECIMAL
          && written.get(at - 1) instanceof TestValue.Numeric number
          && ValueMatch.distance(row.get(at), number.value().toString())
              .filter(apart -> apart.signum() != 0)
              .isPresent()) {
        exact.set(at, TestValue.Numeric.spell(number.value()));
      }
    }
    return exact;
  }

  private boolean areAlike(
      List<@Nullable String> wanted,
      List<@Nullable String> actual,
      List<TypeKind> kinds,
      BigDecimal tolerance) {
    return (!expected.ordered() || number(wanted) == -number(actual))
        && IntStream.range(1, kinds.size())
            .allMatch(
                at ->
                    Objects.equals(wanted.get(at), actual.get(at))
                        || (kinds.get(at).isNumber()
                            && ValueMatch.distance(wanted.get(at), actual.get(at))
                                .filter(apart -> apart.compareTo(tolerance) <= 0)
                                .isPresent()));
  }

  private List<@Nullable String> labelled(String label, List<@Nullable String> row) {
    List<@Nullable String> shown = new ArrayList<>(row);
    shown.set(0, expected.ordered() ? label + " #" + Math.abs(number(row)) : label);
    return shown;
  }

  private static long number(List<@Nullable String> row) {
    return Long.parseLong(Objects.requireNonNull(row.get(0)));
  }
}
