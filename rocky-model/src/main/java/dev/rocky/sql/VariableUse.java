package dev.rocky.sql;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One {@code @var(name)} or {@code @var(name, default)}.
 *
 * @param range the whole marker in the original text
 */
public record VariableUse(String name, Optional<String> defaultValue, Range range) {
  public static final String OPENING = "@var(";
  private static final Pattern FORM =
      Pattern.compile("@var\\(\\s*+([A-Za-z_][A-Za-z0-9_]*+)\\s*+(?:,([^)]*+))?\\)");

  public static @Nullable VariableUse at(String sql, int offset) {
    if (!sql.startsWith(OPENING, offset)) {
      return null;
    }
    Matcher matcher = FORM.matcher(sql).region(offset, sql.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    Optional<String> defaultValue = Optional.ofNullable(matcher.group(2)).map(String::strip);
    return new VariableUse(matcher.group(1), defaultValue, new Range(offset, matcher.end()));
  }

  /** The variables that a text names, in its comments too, so it needs no dialect. */
  public static Stream<String> namesIn(String sql) {
    return Stream.iterate(sql.indexOf(OPENING), at -> at >= 0, at -> sql.indexOf(OPENING, at + 1))
        .flatMap(at -> Stream.ofNullable(at(sql, at)))
        .map(VariableUse::name);
  }
}
