package dev.rocky.testing.cases;

import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.compile.result.CompiledFunction;
import dev.rocky.function.Parameter;
import dev.rocky.setting.FunctionTest;
import dev.rocky.setting.FunctionTest.Fails;
import dev.rocky.setting.FunctionTest.Returns;
import dev.rocky.setting.TestValue;
import dev.rocky.testing.result.Verdict;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.session.Rows;
import dev.rocky.warehouse.session.WarehouseException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** One test of one function. It is the same query on a local DuckDB and on every target. */
public record FunctionCase(CompiledFunction function, FunctionTest test) {

  private static final int LONGEST_VALUE = 200;

  public static List<FunctionCase> of(CompiledFunction function) {
    return function.overload().metadata().tests().stream()
        .map(test -> new FunctionCase(function, test))
        .toList();
  }

  /** Selects the result, the expected value, and 1 if they are equal. */
  public String query(TestContext context) {
    return query(context, Optional.empty());
  }

  /**
   * As {@link #query(TestSite)}, but the call depends on a table, and so runs where a model's
   * would.
   *
   * @param oneRow a table whose only row has 1 in the column {@code rocky_one}
   */
  public String query(TestContext context, Optional<String> oneRow) {
    TestLiterals literals = TestLiterals.at(context);
    List<String> arguments = new ArrayList<>();
    for (Parameter declared : function.overload().parameters()) {
      arguments.add(
          literals.argument(
              test.arguments().get(arguments.size()),
              context.typeName().apply(declared.type().value())));
    }
    oneRow.ifPresent(
        table -> arguments.replaceAll("CASE WHEN rocky_one = 1 THEN %s END"::formatted));
    String call =
        "SELECT %s(%s) AS rocky_actual%s"
            .formatted(
                context.nameOf(function),
                String.join(", ", arguments),
                oneRow.map(table -> " FROM " + table).orElse(""));
    if (!(test.expected() instanceof Returns returns)) {
      return call;
    }
    String type = context.typeName().apply(function.overload().signature().returns().value());
    String expected = literals.comparable(returns.value(), type);
    if (hasNoEquality(context, type)) {
      boolean untyped = returns.value() instanceof TestValue.Sql;
      return "SELECT rocky_actual, %s AS rocky_expected FROM (%s) AS rocky_case"
          .formatted(untyped ? literals.cast(returns.value(), type) : expected, call);
    }
    String equal =
        expected.equals("NULL")
            ? "rocky_actual IS NULL"
            : "rocky_actual = %1$s OR (rocky_actual IS NULL AND %1$s IS NULL)".formatted(expected);
    return "SELECT rocky_actual, %s AS rocky_expected, CASE WHEN %s THEN 1 ELSE 0 END AS rocky_equal FROM (%s) AS rocky_case"
        .formatted(expected, equal, call);
  }

  /** The verdict when the query gave this. */
  public Verdict judge(Rows result, Dialect dialect) {
    List<@Nullable String> row =
        result.values().isEmpty() ? Arrays.asList(null, "") : result.values().get(0);
    String actual = row.get(0);
    if (!(test.expected() instanceof Returns returns)) {
      return failed(
          dialect, "expected " + describe((Fails) test.expected()) + ", but was " + shown(actual));
    }
    boolean equal = row.size() > 2 ? "1".equals(row.get(2)) : Objects.equals(actual, row.get(1));
    boolean isText =
        TestLiterals.shown(dialect).kindOf(function.overload().signature().returns().value())
            == TypeKind.STRING;
    Optional<BigDecimal> distance =
        number(isText ? null : actual)
            .flatMap(one -> number(row.get(1)).map(other -> one.subtract(other).abs()));
    if (equal
        || returns
            .tolerance()
            .flatMap(most -> distance.filter(apart -> apart.compareTo(most) <= 0))
            .isPresent()) {
      return Verdict.PASSED;
    }
    String within = returns.tolerance().map(most -> " within " + most).orElse("");
    return failed(dialect, "expected " + shown(row.get(1)) + within + ", but was " + shown(actual));
  }

  /** The verdict when the query failed. A timeout or a lost connection is no expected error. */
  public Verdict judge(WarehouseException failure, Dialect dialect) {
    String message = Verdict.withoutEcho(failure.getMessage());
    if (test.expected() instanceof Fails fails && failure.kind() == WarehouseException.Kind.OTHER) {
      return Strings.CI.contains(message, fails.messagePart())
          ? Verdict.PASSED
          : failed(dialect, "expected " + describe(fails) + ", but the error was: " + message);
    }
    return failed(dialect, "failed: " + message);
  }

  /** Not every warehouse can compare these, so the driver's spellings are compared. */
  private static boolean hasNoEquality(TestContext context, String type) {
    TypeKind kind = TestLiterals.at(context).kindOf(type);
    return kind.family() == TypeKind.Family.NESTED
        || kind == TypeKind.VARIANT
        || context.dialect().localType(type).equalsIgnoreCase("JSON");
  }

  private Verdict failed(Dialect dialect, String outcome) {
    String arguments =
        test.arguments().stream()
            .map(TestLiterals.shown(dialect)::plain)
            .collect(Collectors.joining(", "));
    return Verdict.failed(
            function.name()
                + "("
                + StringUtils.abbreviate(arguments, LONGEST_VALUE)
                + ") "
                + outcome)
        .at(test.span());
  }

  private static String describe(Fails fails) {
    return "an error with \"" + fails.messagePart() + "\"";
  }

  private static String shown(@Nullable String value) {
    return value == null ? "NULL" : "<" + StringUtils.abbreviate(value, LONGEST_VALUE) + ">";
  }

  private static Optional<BigDecimal> number(@Nullable String text) {
    try {
      return Optional.ofNullable(text).map(BigDecimal::new);
    } catch (NumberFormatException e) {
      return Optional.empty();
    }
  }
}
