package dev.rocky.testing.cases;

import dev.rocky.compile.result.CompiledFunction;
import dev.rocky.function.FunctionKind;
import dev.rocky.function.Overload;
import dev.rocky.setting.FunctionTest;
import dev.rocky.setting.FunctionTest.Fails;
import dev.rocky.testing.result.Verdict;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.session.Rows;
import dev.rocky.warehouse.session.WarehouseException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** One test of one function. It is one query, the same on a local engine and on every target. */
public record FunctionCase(CompiledFunction function, Overload overload, FunctionTest test) {
  private static final int LONGEST_VALUE = 200;

  /** Those of all its overloads. */
  public static List<FunctionCase> of(CompiledFunction function) {
    return function.definition().overloads().stream()
        .flatMap(
            overload ->
                overload.metadata().tests().stream()
                    .map(test -> new FunctionCase(function, overload, test)))
        .toList();
  }

  /** Whether the test passes only if its query fails, which ends a transaction. */
  public boolean expectsError() {
    return test.expected() instanceof Fails;
  }

  /** Why a stand-in cannot tell what the target makes of an argument, if it cannot. */
  public Optional<String> doubt(TestContext context) {
    var casts = new StandInCasts(context);
    return test.arguments().stream()
        .flatMap(
            argument ->
                argument.values().stream()
                    .flatMap(value -> casts.doubt(value, argument.type()).stream()))
        .findFirst()
        .map(doubt -> doubt + " Write it as that type at " + test.span());
  }

  /** Selects what {@link #judge} needs. */
  public String query(TestContext context) {
    return query(context, Optional.empty());
  }

  /**
   * As {@link #query(TestContext)}, but the call depends on a table, and so runs where a model's
   * would.
   *
   * @param oneRow a table whose only row has 1 in the column {@code rocky_one}
   */
  public String query(TestContext context, Optional<String> oneRow) {
    var call = new CallSql(this, context);
    return test.expected()
        .match(
            returns ->
                new ValueMatch(returns, test.resultType()).query(call.value(oneRow), context),
            rows -> new RowsMatch(rows).query(call.table(), overload.signature(), context),
            fails ->
                overload.kind() == FunctionKind.TABLE
                    ? "SELECT * FROM " + call.table()
                    : call.value(oneRow),
            holds ->
                "SELECT CASE WHEN %s THEN 1 ELSE 0 END AS rocky_holds%s"
                    .formatted(
                        context.expression(holds.condition().value()),
                        oneRow.map(table -> " FROM " + table).orElse("")));
  }

  /** The verdict when the query gave this. It may ask the warehouse about the expected values. */
  public Verdict judge(Rows result, TestContext context) {
    Dialect dialect = context.dialect();
    Optional<String> fault =
        test.expected()
            .match(
                returns -> new ValueMatch(returns, test.resultType()).fault(result, context),
                rows -> {
                  var match = new RowsMatch(rows);
                  String table = new CallSql(this, context).table();
                  return match
                      .fault(result, dialect)
                      .or(() -> match.converted(table, overload.signature(), context));
                },
                fails ->
                    Optional.of(
                        "expected "
                            + describe(fails)
                            + ", but "
                            + (result.isEmpty()
                                ? "there were no rows"
                                : "was " + shown(result.values().get(0).get(0)))),
                holds -> Optional.of("is not true").filter(outcome -> !result.first().equals("1")));
    return fault.map(outcome -> failed(dialect, outcome)).orElse(Verdict.PASSED);
  }

  /** The verdict when the query failed. A timeout or a lost connection is no expected error. */
  public Verdict judge(WarehouseException failure, Dialect dialect) {
    String message = Verdict.withoutEcho(failure.getMessage());
    if (test.expected() instanceof Fails fails && failure.isRefusal()) {
      return Strings.CI.contains(message, fails.messagePart())
          ? Verdict.PASSED
          : failed(dialect, "expected " + describe(fails) + ", but the error was: " + message);
    }
    return failed(dialect, "failed: " + message);
  }

  private Verdict failed(Dialect dialect, String outcome) {
    String arguments =
        test.arguments().stream()
            .map(FunctionTest.Argument::shown)
            .map(TestLiterals.shown(dialect)::plain)
            .collect(Collectors.joining(", "));
    String tried =
        test.expected() instanceof FunctionTest.Holds holds
            ? StringUtils.abbreviate(
                StringUtils.normalizeSpace(holds.condition().value()), LONGEST_VALUE)
            : function.name() + "(" + StringUtils.abbreviate(arguments, LONGEST_VALUE) + ")";
    return Verdict.failed(tried + " " + outcome).at(test.span());
  }

  private static String describe(Fails fails) {
    return "an error with \"" + fails.messagePart() + "\"";
  }

  static String shown(@Nullable String value) {
    return value == null ? "NULL" : "<" + StringUtils.abbreviate(value, LONGEST_VALUE) + ">";
  }
}
