package dev.rocky.setting;

import dev.rocky.diagnostic.Span;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A value that a test passes or expects. */
public sealed interface TestValue {
  TestValue NULL = new Sql(new Located<>("NULL", Span.startOf("")));

  /** The SQL that the user wrote in a value, at any depth. */
  static Stream<Located<String>> expressions(TestValue value) {
    if (value instanceof Items array) {
      return array.items().stream().flatMap(TestValue::expressions);
    }
    if (value instanceof Fields table) {
      return table.fields().values().stream().flatMap(TestValue::expressions);
    }
    return value instanceof Sql sql && !sql.isNull() ? Stream.of(sql.expression()) : Stream.empty();
  }

  /** A string. */
  record Text(String value) implements TestValue {}

  /** A finite number, with the digits that were written. */
  record Numeric(BigDecimal value) implements TestValue {}

  /** {@code inf}, {@code -inf} or {@code nan}. */
  record NonFinite(double value) implements TestValue {}

  /** A boolean. */
  record Truth(boolean value) implements TestValue {}

  /** An unquoted date or time; {@code text} is its SQL spelling, without quotes. */
  record Moment(Kind kind, String text) implements TestValue {
    /** Which of TOML's four forms it has. */
    public enum Kind {
      DATE,
      TIME,
      TIMESTAMP,
      TIMESTAMP_WITH_OFFSET
    }
  }

  /** An array. */
  record Items(List<TestValue> items) implements TestValue {}

  /** A table, with its keys in the order written. */
  record Fields(Map<String, TestValue> fields) implements TestValue {}

  /** Any SQL expression, written as a table whose only key is {@code sql}. */
  record Sql(Located<String> expression) implements TestValue {
    public boolean isNull() {
      return expression.value().equals("NULL");
    }
  }
}
