package dev.rocky.testing.cases;

import dev.rocky.compile.analysis.type.ColumnType;
import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.setting.TestValue;
import dev.rocky.setting.TestValue.Moment;
import dev.rocky.sql.SqlSyntax;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.dialect.PortableType;
import dev.rocky.warehouse.dialect.ValueSpelling;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Spells a test's values as SQL. */
public final class TestLiterals {

  private static final int EXACT_DIGITS = 15;
  private static final Pattern ZONED = Pattern.compile("(?i).*(TZ|WITH TIME ZONE).*");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
  private static final Pattern DAY_WITH_TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\d[T ]\\d.*");

  private final Dialect dialect;
  private final UnaryOperator<String> expression;

  private final Optional<TypedValues> typed;
  private final Optional<StandInValues> standIn;

  private TestLiterals(
      Dialect dialect, UnaryOperator<String> expression, Optional<TestContext> context) {
    this.typed = context.map(known -> new TypedValues(known, this));
    this.standIn = context.map(known -> new StandInValues(known, this));
    this.dialect = dialect;
    this.expression = expression;
  }

  public static TestLiterals at(TestContext context) {
    return new TestLiterals(context.dialect(), context::expression, Optional.of(context));
  }

  /** For messages, where the user's SQL stands as written. */
  static TestLiterals shown(Dialect dialect) {
    return new TestLiterals(dialect, UnaryOperator.identity(), Optional.empty());
  }

  /** The value with the type that its spelling has. */
  public String plain(TestValue value) {
    return plain(value, ColumnType.UNKNOWN);
  }

  /** As {@link #plain(TestValue)}, for a value that is about to be cast to the type. */
  private String plain(TestValue value, ColumnType type) {
    return value.match(
        text -> isLongDouble(value, type) ? text + "e0" : single(value, text),
        array ->
            dialect.array(array.items().stream().map(item -> plain(item, type.element())).toList()),
        table -> {
          Map<String, String> fields = new LinkedHashMap<>();
          table.fields().forEach((name, field) -> fields.put(name, plain(field, type.field(name))));
          return dialect.struct(fields);
        },
        sql -> sql.isNull() ? "NULL" : expression.apply(sql.expression().value()));
  }

  /** Without an exponent DuckDB reads it as a decimal, whose cast may miss the last digit. */
  private boolean isLongDouble(TestValue value, ColumnType type) {
    return type.kind() == TypeKind.FLOAT64
        && value instanceof TestValue.Numeric number
        && number.value().precision() > EXACT_DIGITS
        && !text(value).contains("E");
  }

  private String single(TestValue value, String text) {
    if (value instanceof Moment moment) {
      return moment.kind() == Moment.Kind.TIMESTAMP_WITH_OFFSET
          ? cast(moment, "TIMESTAMP WITH TIME ZONE")
          : moment.kind() + " " + dialect.literal(text);
    }
    if (value instanceof TestValue.NonFinite) {
      return cast(value, dialect.typeName(PortableType.DOUBLE));
    }
    return value instanceof TestValue.Text ? dialect.literal(text) : text;
  }

  public String cast(TestValue value, String type) {
    Optional<String> own = ownSpelling(value, type);
    if (own.isPresent()) {
      return own.get();
    }
    if (typed.isPresent() && typed.get().covers(value, type)) {
      return typed.get().cast(value, type);
    }
    String spelled;
    if (value instanceof Moment moment) {
      // A cast to a type without a zone would just drop the offset.
      boolean dropsOffset =
          kindOf(type).isTimestamp() && !ZONED.matcher(dialect.localType(type)).matches();
      spelled = dialect.literal(dropsOffset ? moment.inUtc() : moment.text());
    } else {
      spelled =
          value instanceof TestValue.NonFinite
              ? dialect.literal(text(value))
              : plain(value, typeOf(type));
    }
    return "CAST(" + spelled + " AS " + type + ")";
  }

  /**
   * The value as a call passes it to an argument of a type. The cast only gives the value that
   * type: whatever would cut or round it is left to the warehouse, as in a real call.
   */
  String argument(TestValue value, String type) {
    boolean fraction =
        value instanceof TestValue.Numeric number
            && number.value().stripTrailingZeros().scale() > 0;
    if (fraction && kindOf(type).isInteger()) {
      return plain(value);
    }
    if (value instanceof TestValue.Text
        && dialect.argumentType(type).isEmpty()
        && NUMBER.matcher(text(value)).matches()) {
      return text(value);
    }
    return dialect
        .argumentType(type)
        .or(
            () ->
                Optional.of(type)
                    .filter(
                        declared ->
                            !(value instanceof TestValue.Numeric || value instanceof TestValue.Sql)
                                || value.equals(TestValue.Sql.NULL)))
        .map(passed -> cast(value, passed))
        .orElseGet(() -> plain(value));
  }

  /**
   * The value as it is compared with one of a type. It is cast only where that loses nothing:
   * rounded to an integer, an expected 2.5 would pass for 3.
   */
  public String comparable(TestValue value, String type) {
    if (type.isEmpty()) {
      return plain(value);
    }
    Optional<String> own = ownSpelling(value, type);
    if (own.isPresent()) {
      return own.get();
    }
    if (typed.isPresent() && typed.get().covers(value, type)) {
      return typed.get().comparable(value, type);
    }
    TypeKind kind = kindOf(type);
    boolean floating = kind == TypeKind.FLOAT32 || kind == TypeKind.FLOAT64;
    if (value instanceof TestValue.Sql) {
      // DuckDB would convert the text instead, and find '007' equal to 7.
      return kind == TypeKind.STRING && dialect.syntax() == SqlSyntax.DUCKDB && !value.isNull()
          ? cast(value, "VARCHAR")
          : plain(value);
    }
    if (value instanceof TestValue.Items || value instanceof TestValue.Fields) {
      return Narrowing.changes(value, dialect.localType(type)) ? plain(value) : cast(value, type);
    }
    if (kind == TypeKind.STRING) {
      return dialect.literal(text(value));
    }
    if (kind.isNumber() && !floating && NUMBER.matcher(text(value)).matches()) {
      return text(value);
    }
    if (kind == TypeKind.DATE && DAY_WITH_TIME.matcher(text(value)).matches()) {
      return value instanceof Moment ? plain(value) : cast(value, "TIMESTAMP");
    }
    boolean isText = value instanceof TestValue.Text || value instanceof Moment;
    return floating || isText ? cast(value, Narrowing.widened(type, dialect)) : plain(value);
  }

  private Optional<String> ownSpelling(TestValue value, String type) {
    return dialect instanceof ValueSpelling own
        ? own.spell(value, type, this::comparable)
        : standIn.flatMap(known -> known.spell(value, type));
  }

  TypeKind kindOf(String type) {
    return typeOf(type).kind();
  }

  private ColumnType typeOf(String type) {
    return ColumnType.fromSql(dialect.localType(type));
  }

  String text(TestValue value) {
    return value.match(text -> text, this::plain, this::plain, this::plain);
  }
}
