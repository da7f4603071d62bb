package dev.rocky.testing.cases;

import static java.util.stream.Collectors.joining;

import dev.rocky.compile.analysis.type.ColumnType;
import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.setting.TestValue;
import dev.rocky.sql.Edit;
import dev.rocky.sql.Feature;
import dev.rocky.sql.SqlSyntax;
import dev.rocky.sql.token.Tokens;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.session.Rows;
import dev.rocky.warehouse.session.WarehouseException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;

/**
 * The parts of a built-in assertion on which warehouses differ. For a stand-in they are written in
 * the target's SQL and translated, so that they mean the same there or skip the test.
 */
record AssertionTerms(TestContext context) {
  private static final String OPERAND = "rocky_operand";

  String matches(String column, String pattern) {
    return term(column, operand -> context.target().dialect().matches(operand, pattern));
  }

  String average(String column) {
    return term(column, operand -> "AVG(" + operand + ")");
  }

  /**
   * A number, as a value is compared with it. A float that holds 0.1 is not exactly 0.1, so a
   * number that spells a float is compared as that float.
   *
   * @param name what the value is called where it is compared
   * @param value the same value, as a query of the table selects it
   */
  String bound(BigDecimal number, String name, String value, String table) {
    String written = TestValue.Numeric.spell(number);
    float single = number.floatValue();
    if (!Float.isFinite(single) || new BigDecimal(single).compareTo(number) == 0) {
      return written;
    }
    var digits = new MathContext(number.stripTrailingZeros().precision());
    boolean spellsFloat = new BigDecimal(single).round(digits).compareTo(number) == 0;
    if (context.dialect().syntax() != SqlSyntax.DUCKDB) {
      // COALESCE makes the number a REAL beside a REAL, and rounds it beside no other type.
      return spellsFloat && context.target().dialect().syntax().has(Feature.WIDENED_REALS)
          ? "COALESCE(%s, %s)".formatted(written, name)
          : written;
    }
    // DuckDB would round any number to a FLOAT, and may miss the last digit of a long one.
    TypeKind kind = ColumnType.fromSql(typeOf(value, table)).kind();
    return kind == TypeKind.FLOAT32 || kind == TypeKind.FLOAT64
        ? "CAST('%s' AS %s)"
            .formatted(written, kind == TypeKind.FLOAT32 && spellsFloat ? "FLOAT" : "DOUBLE")
        : written;
  }

  /** True for a value of the table's column that is none of these. */
  String notAmong(String column, String table, List<String> values) {
    Dialect target = context.target().dialect();
    if (context.isStandIn()
        && target.comparedWithStrings(column).equals(column)
        && arePlain(values, column, table)) {
      return notIn(context.dialect(), column, values);
    }
    List<String> possible = context.isStandIn() ? values : withoutRounded(values, column, table);
    return possible.isEmpty()
        ? column + " IS NOT NULL"
        : term(column, operand -> notIn(target, operand, possible));
  }

  /** DuckDB would let an integer 2 pass for the string 1.5, which no row can hold. */
  private List<String> withoutRounded(List<String> values, String column, String table) {
    // Only a fraction or a time of day is worth a query for the column's type.
    boolean roundsStrings = context.dialect().syntax() == SqlSyntax.DUCKDB;
    if (!Conversions.areKnown(context.dialect())
        || values.stream()
            .map(TestValue.Text::new)
            .noneMatch(
                value ->
                    (roundsStrings && Narrowing.changes(value, "INTEGER"))
                        || Narrowing.changes(value, "DATE"))) {
      return values;
    }
    String type = typeOf(column, table);
    var conversions = new Conversions(context, Optional.empty());
    return values.stream()
        .filter(value -> !conversions.changes(new TestValue.Text(value), type))
        .toList();
  }

  /** Empty text if the query fails. The assertion's own query will say why. */
  private String typeOf(String column, String table) {
    try {
      Rows none = context.session().query("SELECT " + column + " FROM " + table + " LIMIT 0");
      return none.columns().get(0).type();
    } catch (WarehouseException e) {
      return "";
    }
  }

  private static String notIn(Dialect dialect, String column, List<String> values) {
    return values.stream()
        .map(dialect::literal)
        .collect(joining(", ", dialect.comparedWithStrings(column) + " NOT IN (", ")"));
  }

  /** Whether the column is no text, and every warehouse reads the strings alike as its type. */
  private boolean arePlain(List<String> values, String column, String table) {
    String type = typeOf(column, table);
    ColumnType known = ColumnType.fromSql(type);
    return !type.isEmpty()
        && known.kind() != TypeKind.STRING
        && values.stream()
            .allMatch(
                value ->
                    new StandInCasts(context).isPlain(new TestValue.Text(value), type)
                        && (known.kind() != TypeKind.DECIMAL
                            || StringUtils.substringAfter(value, ".").length() <= known.scale()));
  }

  /**
   * Fails, so that the test is skipped, if the target may take keys for equal that the stand-in
   * tells apart, such as {@code 'a'} and {@code 'A'}.
   *
   * @param keys queries for one column of keys, which are compared with each other
   */
  void requireSameKeys(List<String> keys) {
    if (context.isStandIn() && !keys.isEmpty()) {
      String distinct =
          context.translation().apply("SELECT DISTINCT " + OPERAND + " FROM rocky_keys");
      context
          .session()
          .query(
              "WITH rocky_keys (%s) AS (%s) SELECT COUNT(*) FROM (%s) AS rocky_distinct"
                  .formatted(OPERAND, String.join(" UNION ALL ", keys), distinct));
    }
  }

  private String term(String column, UnaryOperator<String> around) {
    if (!context.isStandIn()) {
      return around.apply(column);
    }
    // The column is spelled for the engine already, and no name in a string may be taken for it.
    String local = context.translation().apply(around.apply(OPERAND));
    Tokens tokens = Tokens.of(local, context.dialect().syntax());
    return Edit.apply(
        local,
        tokens
            .indexes()
            .filter(at -> tokens.text(at).equals(OPERAND))
            .mapToObj(at -> new Edit(tokens.range(at), column))
            .toList());
  }
}
