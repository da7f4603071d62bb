package dev.rocky.testing.cases;

import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.setting.TestValue;
import dev.rocky.sql.Feature;
import dev.rocky.sql.SqlSyntax;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.name.TableColumn;
import dev.rocky.warehouse.session.Rows;
import dev.rocky.warehouse.session.WarehouseException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/**
 * Finds an expected value that matched only because DuckDB or PostgreSQL converted it. The engine
 * spells each part of the value as it is written and as the type holds it, and the two must agree.
 */
public final class Conversions {
  /** The types, at any depth, to which a cast rounds or reinterprets a value without an error. */
  private static final Pattern LOSSY =
      Pattern.compile(
          "(?i)(?<![\\w.\"])(U?(TINY|SMALL|BIG|HUGE)?INT(EGER|[248])?|DECIMAL|NUMERIC|BOOL(EAN)?|DATE)"
              + "(\\s*\\([\\d, ]+\\))?(?=\\s*([,)\\[]|$))");

  /** A key or a single value, in JSON or in PostgreSQL's text for a row. */
  private static final Pattern PART =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.|\"\")*+\"|[^\\[\\]{}(),\":][^\\[\\]{}(),\"]*");

  private static final Pattern FIELD = Pattern.compile("\"[A-Za-z_]\\w*\":");
  private static final Pattern TRUTH = Pattern.compile("true|false|t|f");

  /** The string '1' is one of the spellings of true, and the number is not. */
  private static final Pattern HAS_STRING = Pattern.compile("^\\(*'|'[01]'");

  private final TestContext context;
  private final TestLiterals literals;
  private final BigDecimal tolerance;

  public Conversions(TestContext context, Optional<BigDecimal> tolerance) {
    this.context = context;
    this.literals = TestLiterals.at(context);
    this.tolerance = tolerance.orElse(BigDecimal.ZERO);
  }

  /** Whether the warehouse's conversions are checked at all. */
  static boolean areKnown(Dialect dialect) {
    return dialect.syntax().has(Feature.TEXT_OF_ANY_VALUE);
  }

  /**
   * Why no value of the type can be the expected one, if none can.
   *
   * @param column where the value is expected; empty text for a function's result
   */
  public Optional<String> fault(TestValue value, String column, String type) {
    return changes(value, type)
        ? Optional.of(
            "expected %s%s, which the type %s cannot hold. Correct the value, or the type"
                .formatted(
                    TestLiterals.shown(context.dialect()).text(value),
                    column.isEmpty() ? "" : " in " + column,
                    type))
        : Optional.empty();
  }

  boolean changes(TestValue value, String type) {
    if (value.isNull() || type.isEmpty() || !areKnown(context.dialect())) {
      return false;
    }
    try {
      return context.dialect().syntax() == SqlSyntax.DUCKDB
          ? changesOnDuckDb(value, type)
          : changesOnPostgres(value, Narrowing.widened(type, context.dialect()));
    } catch (WarehouseException e) {
      if (!e.isRefusal()) {
        throw e;
      }
      // The engine cannot take the value apart, so its own comparison stands.
      return false;
    }
  }

  private boolean changesOnDuckDb(TestValue value, String type) {
    TypeKind kind = literals.kindOf(type);
    boolean isNested = kind.family() == TypeKind.Family.NESTED;
    if (value instanceof TestValue.Truth && kind.isNumber()) {
      return tellsTruthFromNumber(value);
    }
    String loose = LOSSY.matcher(type).replaceAll("VARCHAR");
    boolean mayChange =
        value instanceof TestValue.Sql
            ? isNested || !loose.equals(type)
            : !loose.equals(type)
                && (isNested
                    || Narrowing.changes(value, type)
                    || (kind == TypeKind.BOOLEAN && value instanceof TestValue.Numeric));
    if (!mayChange) {
      return false;
    }
    // The way over text keeps a double's binary digits out of a decimal.
    Rows.Row row =
        only(
            "SELECT to_json([CAST(%1$s AS %2$s)]), to_json([CAST(TRY_CAST(CAST(%1$s AS %2$s) AS %3$s) AS %2$s)]), to_json(%1$s)"
                .formatted(literals.plain(value), loose, type));
    boolean dropsField =
        type.contains("STRUCT(")
            && FIELD
                .matcher(row.text(2))
                .results()
                .anyMatch(field -> !Strings.CI.contains(row.text(0), field.group()));
    return dropsField || differ(value, row, false);
  }

  /** Here only the cast to a date, an array or a composite type changes a value. */
  private boolean changesOnPostgres(TestValue value, String type) {
    TypeKind outer = literals.kindOf(type);
    if (outer == TypeKind.DATE && !(value instanceof TestValue.Sql)) {
      return Narrowing.changes(value, type);
    }
    if (outer == TypeKind.ARRAY || outer == TypeKind.DATE) {
      String loose = LOSSY.matcher(type).replaceAll("VARCHAR");
      return !loose.equals(type)
          && differ(
              value,
              only(
                  "SELECT to_json(CAST(%1$s AS %3$s)), to_json(CAST(%2$s AS %3$s))"
                      .formatted(literals.plain(value), literals.cast(value, type), loose)),
              false);
    }
    List<TableColumn> fields =
        value instanceof TestValue.Text || value instanceof TestValue.Sql
            ? new TypedValues(context, literals).fieldsOf(type)
            : List.of();
    return !fields.isEmpty()
        && differ(
            value,
            only(
                "SELECT CAST(%s AS TEXT), CAST(%s AS TEXT)"
                    .formatted(literals.plain(value), literals.cast(value, type))),
            fields.stream()
                .map(field -> literals.kindOf(field.type()))
                .anyMatch(
                    kind ->
                        kind == TypeKind.FLOAT32 || kind == TypeKind.FLOAT64 || !kind.isKnown()));
  }

  private Rows.Row only(String query) {
    return context.session().query(query).stream().findFirst().orElseThrow();
  }

  /**
   * Compares the row's first text, the value as written, with its second.
   *
   * @param hasFloats whether a number may be a float, which is rightly rounded
   */
  private boolean differ(TestValue value, Rows.Row row, boolean hasFloats) {
    List<String> written = parts(row.text(0));
    List<String> held = parts(row.text(1));
    return written.size() == held.size()
        && IntStream.range(0, held.size())
            .filter(at -> !written.get(at).equals(held.get(at)))
            .anyMatch(at -> differ(value, written.get(at), held.get(at), hasFloats));
  }

  private boolean differ(TestValue value, String written, String held, boolean hasFloats) {
    Optional<BigDecimal> distance = ValueMatch.distance(written, held);
    if (distance.isPresent()) {
      return distance.get().compareTo(tolerance) > 0
          && !(hasFloats && Float.parseFloat(written) == Float.parseFloat(held));
    }
    boolean isTruthLost =
        ValueMatch.distance(written, "0").isPresent()
            ? TRUTH.matcher(held).matches() || held.equals("null")
            : TRUTH.matcher(written).matches() && !TRUTH.matcher(held).matches();
    return isTruthLost
        ? tellsTruthFromNumber(value)
        : held.matches("\\d{4}-\\d\\d-\\d\\d")
            && Narrowing.changes(new TestValue.Text(written), "DATE");
  }

  /** A stand-in's BOOLEAN may be a number on the target, as SQL Server's BIT is. */
  private boolean tellsTruthFromNumber(TestValue value) {
    return !context.isStandIn() && !HAS_STRING.matcher(literals.plain(value)).find();
  }

  private static List<String> parts(String text) {
    return PART.matcher(text)
        .results()
        .map(part -> StringUtils.strip(part.group(), "\" "))
        .toList();
  }
}
