package dev.rocky.testing.cases;

import dev.rocky.compile.analysis.type.ColumnType;
import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.setting.FunctionTest;
import dev.rocky.setting.TestValue;
import dev.rocky.sql.SqlSyntax;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.session.Rows;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Compares the result of a call with the value that a test expects.
 *
 * @param resultType as declared; empty text if only the call decides it
 */
record ValueMatch(FunctionTest.Returns expected, String resultType) {
  /** Selects the result, the expected value, and 1 if they are equal. */
  String query(String call, TestContext context) {
    TestLiterals literals = TestLiterals.at(context);
    TestValue value = expected.value();
    String type =
        resultType.isEmpty()
            ? context.neededTypes(call).apply("rocky_actual")
            : context.typeName().apply(resultType);
    String wanted = literals.comparable(value, type);
    if (hasNoEquality(context, type)) {
      Dialect dialect = context.dialect();
      String typed =
          value instanceof TestValue.Sql && !type.isEmpty()
              ? literals.cast(
                  value, Conversions.areKnown(dialect) ? Narrowing.widened(type, dialect) : type)
              : wanted;
      String both =
          "SELECT rocky_actual, %s AS rocky_expected FROM (%s) AS rocky_case"
              .formatted(typed, call);
      return dialect
          .asJson("rocky_actual")
          .filter(any -> !type.isEmpty())
          .map(
              actual ->
                  "SELECT *, CASE WHEN %s IS NOT DISTINCT FROM %s THEN 1 ELSE 0 END AS rocky_equal FROM (%s) AS rocky_both"
                      .formatted(actual, dialect.asJson("rocky_expected").orElseThrow(), both))
          .orElse(both);
    }
    String equal =
        wanted.equals("NULL")
            ? "rocky_actual IS NULL"
            : "rocky_actual = %1$s OR (rocky_actual IS NULL AND %1$s IS NULL)".formatted(wanted);
    return "SELECT rocky_actual, %s AS rocky_expected, CASE WHEN %s THEN 1 ELSE 0 END AS rocky_equal FROM (%s) AS rocky_case"
        .formatted(wanted, equal, call);
  }

  /** What is wrong with the rows that the query gave, if anything is. */
  Optional<String> fault(Rows result, TestContext context) {
    Dialect dialect = context.dialect();
    if (result.values().size() != 1) {
      return Optional.of("expected one value, but there were " + result.values().size());
    }
    List<@Nullable String> row = result.values().get(0);
    String actual = row.get(0);
    String wanted = row.get(1);
    String type = resultType.isEmpty() ? result.columns().get(0).type() : resultType;
    TypeKind kind = TestLiterals.shown(dialect).kindOf(type);
    boolean isText = kind == TypeKind.STRING;
    Optional<BigDecimal> distance = isText ? Optional.empty() : distance(actual, wanted);
    boolean equal = row.size() > 2 ? "1".equals(row.get(2)) : Objects.equals(actual, wanted);
    // In BigQuery's SQL, NaN does not equal itself.
    equal |= "NaN".equals(actual) && "NaN".equals(wanted);
    // A double that is spelled as the expected number is that number, whatever a cast made of it.
    equal |=
        expected.value() instanceof TestValue.Numeric
            && kind == TypeKind.FLOAT64
            && distance.filter(apart -> apart.signum() == 0).isPresent();
    equal = equal || (row.size() == 2 && isJson(type, dialect) && JsonText.areSame(actual, wanted));
    if (resultType.isEmpty()) {
      // With no type to go by, the warehouse may have converted one side: DuckDB finds 3 = '2.5'.
      equal &=
          isText
              ? Objects.equals(actual, wanted)
              : !(expected.value() instanceof TestValue.Text)
                  || distance.map(apart -> apart.signum() == 0).orElse(true);
    }
    if (equal
        || expected
            .tolerance()
            .flatMap(most -> distance.filter(apart -> apart.compareTo(most) <= 0))
            .isPresent()) {
      // PostgreSQL's driver has names of its own for arrays.
      String held =
          dialect.syntax() == SqlSyntax.DUCKDB || kind == TypeKind.DATE
              ? result.columns().get(0).type()
              : resultType.isEmpty() ? "" : context.typeName().apply(resultType);
      return new Conversions(context, expected.tolerance()).fault(expected.value(), "", held);
    }
    String within = expected.tolerance().map(most -> " within " + most).orElse("");
    return Optional.of(
        "expected "
            + FunctionCase.shown(wanted)
            + within
            + ", but was "
            + FunctionCase.shown(actual));
  }

  /** Not every warehouse can compare these, so their JSON is, or else the driver's spellings. */
  private boolean hasNoEquality(TestContext context, String type) {
    if (type.isEmpty()) {
      return expected.value().match(single -> false, array -> true, table -> true, sql -> false);
    }
    TestLiterals literals = TestLiterals.at(context);
    TypeKind kind = literals.kindOf(type);
    return kind.family() == TypeKind.Family.NESTED
        || kind == TypeKind.VARIANT
        || !context.dialect().hasEquality(type)
        || new TypedValues(context, literals).isComposite(type)
        || context.dialect().localType(type).equalsIgnoreCase("JSON");
  }

  /** Whether the driver spells the type's values as JSON, as it does a list of numbers. */
  private static boolean isJson(String type, Dialect dialect) {
    String local = dialect.localType(type);
    return local.equalsIgnoreCase("JSON") || ColumnType.fromSql(local).element().kind().isNumber();
  }

  /** Empty unless both are numbers. */
  static Optional<BigDecimal> distance(@Nullable String one, @Nullable String other) {
    try {
      return one == null || other == null
          ? Optional.empty()
          : Optional.of(new BigDecimal(one).subtract(new BigDecimal(other)).abs());
    } catch (NumberFormatException e) {
      return Optional.empty();
    }
  }
}
