package dev.rocky.warehouse.dialect;

import dev.rocky.warehouse.change.TableWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An insert may round a number or a time, or wrap it round, without an error. */
public final class Conversions {
  private static final Pattern NUMBER =
      family("u?(tiny|small|big)?int(?!erval)|float|double|real|decimal|num|(small)?money|bit$");
  private static final Pattern TIME = family("(small)?date|time");
  private static final Pattern TEXT = family("n?(var)?char|string|text");
  private static final Pattern ZONED = Pattern.compile("(?i)tz|with time zone|offset");
  private static final Pattern COARSE = Pattern.compile("(?i)datetime(\\)|$)|\\([0-5][,)]");
  private static final Pattern WHOLE = Pattern.compile("(?i)(big)?int|integer");

  private Conversions() {}

  /** See {@link TableWriter#altered}. */
  public static Optional<String> altered(String column, String from, String to) {
    if (TEXT.matcher(from).lookingAt() && !from.contains("Array")) {
      return alteredText(column, from, to);
    }
    if (from.equalsIgnoreCase(to)
        || Stream.of(NUMBER, TIME)
            .noneMatch(kind -> kind.matcher(from).lookingAt() && kind.matcher(to).lookingAt())) {
      return Optional.empty();
    }
    String stored = "CAST(%s AS %s)".formatted(column, to);
    // Comparing an integer with a float would round the integer too, and NaN may not equal itself.
    return Optional.of(
        WHOLE.matcher(from).matches()
            ? "CAST(%s AS %s) <> %s".formatted(stored, from, column)
            : "%s <> %2$s AND %2$s = %2$s".formatted(stored, column));
  }

  /** A time has many spellings, so its text is searched for the parts that the type would drop. */
  private static Optional<String> alteredText(String column, String from, String to) {
    if (NUMBER.matcher(to).lookingAt()) {
      return Optional.of("CAST(CAST(%1$s AS %2$s) AS %3$s) <> %1$s".formatted(column, to, from));
    }
    List<String> parts = new ArrayList<>();
    if (!ZONED.matcher(to).find()) {
      parts.add(
          "(@ LIKE '%:%+%' OR @ LIKE '%:%-%') AND @ NOT LIKE '%+00' AND @ NOT LIKE '%+00:00'");
    }
    if (!to.toLowerCase(Locale.ROOT).contains("time")) {
      parts.add("@ LIKE '%:%' AND @ NOT LIKE '%00:00:00'");
    } else if (COARSE.matcher(to).find()) {
      parts.add("@ LIKE '%:%.%'");
    }
    return TIME.matcher(to).lookingAt() && !parts.isEmpty()
        ? Optional.of(String.join(" OR ", parts).replace("@", column))
        : Optional.empty();
  }

  private static Pattern family(String names) {
    return Pattern.compile("(?i)((Nullable|LowCardinality|Array)\\()*(" + names + ")");
  }
}
