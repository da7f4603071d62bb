package dev.rocky.setting;

import dev.rocky.diagnostic.Span;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** A value that a test passes or expects. */
public sealed interface TestValue {
  <R> R accept(Visitor<R> visitor);

  /** Has a method for each case, so that a new case cannot be forgotten. */
  interface Visitor<R> {
    R visit(Text value);

    R visit(Numeric value);

    R visit(NonFinite value);

    R visit(Truth value);

    R visit(Moment value);

    R visit(Items value);

    R visit(Fields value);

    R visit(Sql value);
  }

  /** The SQL that the user wrote in a value, at any depth. */
  static Stream<Located<String>> expressions(TestValue value) {
    return value.match(
        single -> Stream.empty(),
        array -> array.items().stream().flatMap(TestValue::expressions),
        table -> table.fields().values().stream().flatMap(TestValue::expressions),
        sql -> sql.isNull() ? Stream.empty() : Stream.of(sql.expression()));
  }

  /** Whether it is SQL's NULL, in any letter case. */
  default boolean isNull() {
    return this instanceof Sql sql && sql.expression().value().equalsIgnoreCase("NULL");
  }

  /** The same for two equal values, wherever they are written. */
  default String meaning() {
    return match(
        single -> toString(),
        array -> array.items().stream().map(TestValue::meaning).toList().toString(),
        table ->
            table.fields().keySet() + new Items(List.copyOf(table.fields().values())).meaning(),
        sql -> sql.expression().value());
  }

  /** For code that treats all single values alike. It gets one as text, without quotes. */
  default <R> R match(
      Function<String, R> single,
      Function<Items, R> array,
      Function<Fields, R> table,
      Function<Sql, R> sql) {
    return accept(
        new Visitor<R>() {
          @Override
          public R visit(Text value) {
            return single.apply(value.value());
          }

          @Override
          public R visit(Numeric value) {
            return single.apply(Numeric.spell(value.value()));
          }

          @Override
          public R visit(NonFinite value) {
            return single.apply(Double.toString(value.value()));
          }

          @Override
          public R visit(Truth value) {
            return single.apply(Boolean.toString(value.value()));
          }

          @Override
          public R visit(Moment value) {
            return single.apply(value.text());
          }

          @Override
          public R visit(Items value) {
            return array.apply(value);
          }

          @Override
          public R visit(Fields value) {
            return table.apply(value);
          }

          @Override
          public R visit(Sql value) {
            return sql.apply(value);
          }
        });
  }

  /** A string. */
  record Text(String value) implements TestValue {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** A finite number, with the digits that were written. */
  record Numeric(BigDecimal value) implements TestValue {
    private static final int LONGEST_PLAIN_SCALE = 38;

    /** As SQL writes it. */
    public static String spell(BigDecimal number) {
      return Math.abs(number.scale()) <= LONGEST_PLAIN_SCALE
          ? number.toPlainString()
          : number.toString();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** {@code inf}, {@code -inf} or {@code nan}. */
  record NonFinite(double value) implements TestValue {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** A boolean. */
  record Truth(boolean value) implements TestValue {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** An unquoted date or time; {@code text} is its SQL spelling, without quotes. */
  record Moment(Kind kind, String text) implements TestValue {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }

    /** Its text, with the offset +00:00 if it has one. */
    public String inUtc() {
      return kind != Kind.TIMESTAMP_WITH_OFFSET
          ? text
          : OffsetDateTime.parse(text.replace(' ', 'T'))
                  .withOffsetSameInstant(ZoneOffset.UTC)
                  .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
                  .replace('T', ' ')
              + "+00:00";
    }

    /** Which of TOML's four forms it has. */
    public enum Kind {
      DATE,
      TIME,
      TIMESTAMP,
      TIMESTAMP_WITH_OFFSET
    }
  }

  /** An array. */
  record Items(List<TestValue> items) implements TestValue {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** A table, with its keys in the order written. */
  record Fields(Map<String, TestValue> fields) implements TestValue {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** Any SQL expression, written as a table whose only key is {@code sql}. */
  record Sql(Located<String> expression) implements TestValue {
    public static final TestValue NULL = new Sql(new Located<>("NULL", Span.startOf("")));

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }
}
