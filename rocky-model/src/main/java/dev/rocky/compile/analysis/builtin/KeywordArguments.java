package dev.rocky.compile.analysis.builtin;

import dev.rocky.sql.token.Keywords;
import dev.rocky.sql.tree.Expr;
import dev.rocky.warehouse.dialect.QuerySemantics;
import dev.rocky.warehouse.dialect.QuerySemantics.Trait;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Arguments of built-ins that are written like a column and are a keyword, a type or a table. */
public record KeywordArguments(QuerySemantics semantics) {
  private static final Set<String> DATE_PARTS =
      Keywords.setOf(
          """
          millennium millennia mil mils century centuries c cent cents decade decades dec decs epoch
          epoch_second epoch_millisecond epoch_microsecond epoch_nanosecond epoch_seconds
          epoch_milliseconds epoch_microseconds epoch_nanoseconds year years y yy yyy yyyy yr yrs
          isoyear yearofweek yearofweekiso quarter quarters q qq qtr qtrs month months m mm mon mons
          week weeks w wk ww wy woy weekofyear isoweek iso_week isowk isoww weekiso week_iso
          weekofyeariso weekofyear_iso day days d dd dayofmonth dayofweek weekday dow dw isodow
          dayofweekiso dayofweek_iso weekday_iso dow_iso dw_iso dayofyear yearday doy dy hour hours h
          hh hr hrs minute minutes mi min mins n second seconds s ss sec secs millisecond milliseconds
          ms msec msecs millisec microsecond microseconds us usec usecs mcs microsec nanosecond
          nanoseconds ns nsec nanosec timezone timezone_hour timezone_minute tzh tzm tz tzoffset date
          time datetime""");
  private static final Set<String> PART_AND_ONE =
      Keywords.setOf("datepart datename datetrunc date_part pgdate_part date_trunc");
  private static final Set<String> PART_AND_TWO =
      Keywords.setOf(
          """
          dateadd datediff datediff_big date_add date_sub date_diff date_bucket timeadd timediff
          timestampadd timestampdiff timestamp_add timestamp_sub timestamp_diff""");
  private static final Set<String> PART_LAST =
      Keywords.setOf(
          """
          date_diff datetime_diff time_diff timestamp_diff date_trunc datetime_trunc time_trunc
          timestamp_trunc last_day""");

  /** None of these has a {@link BuiltInRule}. */
  private static final Pattern ANY_WORD =
      Pattern.compile(
          "(try_)?convert|normalize.*|(next|previous)_day|identifier|getnextval|collate|xml.*|(dict|join)(get|has).*");

  /** Whether the argument at that place is certainly a date part. */
  public boolean isDatePart(String function, List<Expr.Argument> arguments, int position) {
    boolean inPlace =
        semantics.has(Trait.DATE_PART_LAST)
            ? PART_LAST.contains(function) && position == (function.endsWith("_diff") ? 2 : 1)
            : standsFirstAsPart(function, arguments, position);
    return inPlace && isNamedLikeDatePart(arguments.get(position).value());
  }

  private boolean standsFirstAsPart(String function, List<Expr.Argument> arguments, int position) {
    return semantics.has(Trait.DATE_PART_FIRST)
        && position == 0
        && (arguments.size() > 2 ? PART_AND_TWO : PART_AND_ONE).contains(function);
  }

  /** Whether the argument may be something other than a column. */
  public boolean mayBeKeyword(String function, List<Expr.Argument> arguments, int position) {
    Expr argument = arguments.get(position).value();
    if (function.isEmpty() || !(argument instanceof Expr.Reference)) {
      return false;
    }
    boolean extractsWithComma = function.equals("extract") && arguments.size() == 2;
    if (standsFirstAsPart(function, arguments, position) || (extractsWithComma && position == 0)) {
      return true; // Each warehouse has more spellings than are listed here.
    }
    boolean bareParts = semantics.has(Trait.DATE_PART_FIRST) || semantics.has(Trait.DATE_PART_LAST);
    if (BuiltInRule.of(function) == null) {
      return (bareParts && (isNamedLikeDatePart(argument) || function.equals("week")))
          || ANY_WORD.matcher(function).matches();
    }
    return bareParts
        && (PART_AND_ONE.contains(function)
            || PART_AND_TWO.contains(function)
            || PART_LAST.contains(function))
        && isNamedLikeDatePart(argument);
  }

  private static boolean isNamedLikeDatePart(Expr argument) {
    return argument instanceof Expr.Reference word
        && word.parts().size() == 1
        && DATE_PARTS.contains(word.parts().get(0).text().toLowerCase(Locale.ROOT));
  }
}
