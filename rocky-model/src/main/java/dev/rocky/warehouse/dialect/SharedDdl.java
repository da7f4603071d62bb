package dev.rocky.warehouse.dialect;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.Optional;

/** Pieces of SQL that several dialects spell alike. */
public final class SharedDdl {
  private SharedDdl() {}

  /** Such as {@code grams BIGINT, digits INT DEFAULT 2}. */
  public static String arguments(Dialect dialect, FunctionSpec function) {
    return function.arguments().stream()
        .map(
            each ->
                dialect.identifier(each.name().value())
                    + " "
                    + each.type().value()
                    + each.defaultValue()
                        .filter(sql -> dialect.can(Capability.DEFAULT_ARGUMENTS))
                        .map(sql -> " DEFAULT " + sql.value())
                        .orElse(""))
        .collect(joining(", "));
  }

  /** The body under {@code strict}, where arguments have names. It ends in a line break. */
  public static String body(Dialect dialect, FunctionSpec function) {
    return function.guarded(
        function.sql(dialect), index -> dialect.identifier(function.argumentNames().get(index)));
  }

  /** The text between quotes, with a backslash before each quote, backslash and line break. */
  public static String backslashed(String quote, String text) {
    return quote
        + text.replace("\\", "\\\\")
            .replace(quote, "\\" + quote)
            .replace("\n", "\\n")
            .replace("\r", "\\r")
        + quote;
  }

  /** A call that takes each field's name as a string, and then its value. */
  public static String namedFields(
      Dialect dialect, String function, Map<String, String> sqlByField) {
    return sqlByField.entrySet().stream()
        .map(field -> dialect.literal(field.getKey()) + ", " + field.getValue())
        .collect(joining(", ", function + "(", ")"));
  }

  /** Refuses more arguments than the warehouse takes. */
  public static Optional<WarehouseFinding> tooManyArguments(
      Dialect dialect, FunctionSpec function, int most) {
    return function.arguments().size() <= most
        ? Optional.empty()
        : Optional.of(
            WarehouseFinding.refusal(
                WarehouseFinding.Part.ARGUMENTS,
                dialect.displayName() + " takes at most " + most + " arguments",
                "pass some of them as an array"));
  }
}
