package dev.rocky.project.seed;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;

/** A type under {@code [column_types]}, as any warehouse spells it. */
record DeclaredType(String name) {
  private static final Pattern DAY_IN_DOUBT =
      Pattern.compile("\\d\\d?[-/.]\\d\\d?[-/.]\\d{2,4}\\b");
  private static final Pattern DAYS = Pattern.compile("(?i)DATE|TIMESTAMP");
  private static final Pattern WHOLES =
      Pattern.compile("(?i)U?(TINY|SMALL|BIG|HUGE)?INT(EGER|\\d+)?");
  private static final Pattern FRACTIONS =
      Pattern.compile(
          "(?i)((BIG)?(DECIMAL|NUMERIC)|NUMBER|DEC|DOUBLE( PRECISION)?|FLOAT|REAL)\\d* ?(\\(.*\\))?");
  private static final Pattern TEXTS = Pattern.compile("(?i).*(CHAR|TEXT|STRING).*");
  private static final Pattern SHORT_TEXT =
      Pattern.compile("(?i)(?:N?(?:VAR)?CHAR|CHARACTER(?: VARYING)?) ?\\((\\d{1,9})\\)");
  private static final Pattern DECIMALS =
      Pattern.compile("(?i)(?:DECIMAL|NUMERIC|NUMBER|DEC) ?\\( ?\\d+ ?(?:, ?(\\d{1,3}) ?)?\\)");
  private static final Pattern ZONELESS =
      Pattern.compile(
          "(?i)(TIME|TIMESTAMP(?:_NTZ|_[MN]?S)?|DATETIME(?:2|64)?) ?(?:\\((\\d)\\))?( ?WITHOUT TIME ZONE)?");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d{1,3})?");
  private static final Pattern TIME_OF_DAY =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d[T ][0:.]*+[1-9]");
  private static final int LONGEST_NUMBER = 80;

  /** A way in which a cast changes a value without an error. */
  record Loss(Predicate<String> befalls, String problem) {}

  static DeclaredType of(String written) {
    return new DeclaredType(written.strip().replaceFirst("^Nullable\\((.*)\\)$", "$1"));
  }

  boolean isText() {
    return TEXTS.matcher(name).matches();
  }

  boolean isNumber() {
    return WHOLES.matcher(name).matches() || FRACTIONS.matcher(name).matches();
  }

  boolean isZonelessTimestamp() {
    Matcher type = ZONELESS.matcher(name);
    return type.matches() && !type.group(1).equalsIgnoreCase("TIME");
  }

  List<Loss> losses() {
    List<Loss> losses = new ArrayList<>();
    String hint = name + ". Correct the value or the type";
    Matcher shortText = SHORT_TEXT.matcher(name);
    Matcher zoneless = ZONELESS.matcher(name);
    if (shortText.matches()) {
      int longest = Integer.parseInt(shortText.group(1));
      losses.add(
          new Loss(
              value -> value.codePointCount(0, value.length()) > longest,
              "is too long for " + hint));
    } else if (DAYS.matcher(name).lookingAt()) {
      losses.add(
          new Loss(
              value -> DAY_IN_DOUBT.matcher(value).lookingAt(),
              "may have its day or its month first. Write dates like 2025-03-01"));
    }
    if (name.equalsIgnoreCase("DATE")) {
      losses.add(
          new Loss(
              value -> TIME_OF_DAY.matcher(value).lookingAt(), "would lose its time as " + hint));
    }
    if (zoneless.matches()) {
      losses.add(
          new Loss(
              Times::hasUnreadZone,
              "would lose its zone as "
                  + name
                  + ". Write it like 2025-03-01 10:00:00+02:00, or declare a type with a time zone"));
    }
    if (zoneless.matches() && zoneless.group(2) != null) {
      Pattern finer = Pattern.compile(":\\d\\d\\.\\d{" + zoneless.group(2) + "}0*+[1-9]");
      losses.add(new Loss(finer.asPredicate(), "would be rounded as " + hint));
    }
    return losses;
  }

  /** How many digits after the point the type keeps, if its name says so. */
  Optional<Integer> scale() {
    Matcher decimals = DECIMALS.matcher(name);
    if (decimals.matches()) {
      return Optional.of(NumberUtils.toInt(decimals.group(1)));
    }
    return WHOLES.matcher(name).matches() ? Optional.of(0) : Optional.empty();
  }

  /** The digits after the point that matter; none if it is no number. */
  static int places(String value) {
    boolean isNumber = value.length() <= LONGEST_NUMBER && NUMBER.matcher(value).matches();
    return isNumber ? new BigDecimal(value).stripTrailingZeros().scale() : 0;
  }
}
