package dev.rocky.testing.translate;

import dev.rocky.sql.Edit;
import dev.rocky.sql.token.Tokens;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.dialect.QuerySemantics;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Makes DuckDB round a quotient as a warehouse with decimal division does. DuckDB divides decimals
 * as doubles, in which 1005 / 1000.0 is just under 1.005, and so rounds down. Wherever a value is
 * rounded, a double is therefore first cut to the 15 digits that it holds for certain, or moved
 * away from zero by less than the last of them.
 */
record LocalDecimals(Dialect written) {
  private static final String DIGITS = "printf('%.15g', CAST(v AS DOUBLE))";
  private static final List<String> MACROS =
      List.of(
          macro("rocky_digits", "typeof(v) IN ('DOUBLE', 'BOOLEAN')", DIGITS, "CAST(v AS VARCHAR)"),
          keepingType("rocky_certain", DIGITS),
          keepingType("rocky_outward", "CAST(v AS DOUBLE) * (1 + 1e-15)"));

  private static final Pattern DECIMAL = Pattern.compile("(?i)(DECIMAL|NUMERIC)[\\d\\s(,)]*");
  private static final Pattern WHOLE = Pattern.compile("(?i)(TINY|SMALL|BIG)?INT(EGER|\\d)?");

  private static final Set<String> ROUNDING = Set.of("ROUND", "TRUNC", "FLOOR", "CEIL", "CEILING");
  private static final Set<String> CLAUSES_OF_A_CALL = Set.of("OVER", "FILTER", "GROUP");

  private static String keepingType(String name, String corrected) {
    String isInexact = "typeof(v) = 'DOUBLE' AND abs(CAST(v AS DOUBLE)) < 1e12";
    return macro(name, isInexact, "cast_to_type(" + corrected + ", v)", "v");
  }

  /** The lambda names the argument once: repeated, nested calls would take exponential time. */
  private static String macro(String name, String when, String then, String otherwise) {
    return "CREATE MACRO %s(x) AS list_transform([x], lambda v: CASE WHEN %s THEN %s ELSE %s END)[1]"
        .formatted(name, when, then, otherwise);
  }

  List<String> setUp() {
    return isNeeded() ? MACROS : List.of();
  }

  /** A function's body, ready for the cast to its return type. */
  String returning(String body, String type) {
    boolean rounds = isDecimal(type) || WHOLE.matcher(written.localType(type)).matches();
    return isNeeded() && rounds ? "CAST((" + body + "\n) AS " + type + ")" : body;
  }

  String respell(String sql) {
    if (!isNeeded()) {
      return sql;
    }
    Tokens tokens = Tokens.of(sql, written.syntax());
    List<Edit> edits = new ArrayList<>();
    for (int at = 0; at < tokens.size(); at++) {
      if (ROUNDING.contains(tokens.key(at)) && tokens.is(at + 1, "(") && !tokens.is(at - 1, ".")) {
        respellCall(tokens, at, edits);
      }
    }
    Set<Integer> typeEnds = new HashSet<>();
    for (Cast cast : Cast.allIn(tokens)) {
      if (!typeEnds.contains(cast.separator())) {
        respellCast(tokens, cast, edits);
      }
      typeEnds.add(cast.isCall() ? -1 : cast.typeEnd());
    }
    return Edit.apply(sql, edits);
  }

  private static void respellCall(Tokens tokens, int name, List<Edit> edits) {
    int close = tokens.partner(name + 1);
    int end =
        IntStream.iterate(name + 2, at -> at < close, tokens::after)
            .filter(at -> tokens.is(at, ","))
            .findFirst()
            .orElse(close);
    if (end < close) {
      wrap(tokens, name + 2, end - 1, "rocky_outward", edits);
    } else if (divides(tokens, name + 2, end - 1)) {
      wrap(tokens, name + 2, end - 1, "rocky_certain", edits);
    }
  }

  /** A real double becomes a whole number by other rules, so there a division must be in sight. */
  private void respellCast(Tokens tokens, Cast cast, List<Edit> edits) {
    int last = cast.separator() - 1;
    int first = cast.isCall() ? cast.start() + 2 : operandStart(tokens, last);
    if (first < 0) {
      return;
    }
    String type = cast.type(tokens);
    if (isDecimal(type)) {
      wrap(tokens, first, last, "rocky_digits", edits);
    } else if (WHOLE.matcher(written.localType(type)).matches() && divides(tokens, first, last)) {
      wrap(tokens, first, last, "rocky_outward", edits);
    }
  }

  /** Where the column, call or bracket that ends at a token starts; -1 for anything else. */
  private int operandStart(Tokens tokens, int last) {
    int first = last;
    if (tokens.is(last, ")")) {
      first = tokens.partner(last);
      if (CLAUSES_OF_A_CALL.contains(tokens.key(first - 1))) {
        return -1;
      }
      if (!tokens.isName(first - 1) || !isFunction(tokens, first - 1)) {
        return tokens.touchesPrevious(first) && tokens.isName(first - 1) ? -1 : first;
      }
      first--;
    } else if (!tokens.isName(last) || written.isReserved(tokens.text(last))) {
      return -1;
    }
    while (tokens.is(first - 1, ".") && tokens.isName(first - 2)) {
      first -= 2;
    }
    return tokens.is(first - 1, ".") || tokens.is(first - 1, "OVER") ? -1 : first;
  }

  private boolean isFunction(Tokens tokens, int name) {
    return tokens.is(name - 1, ".") || written.isBuiltIn(tokens.text(name));
  }

  private static boolean divides(Tokens tokens, int first, int last) {
    return IntStream.rangeClosed(first, last)
        .anyMatch(at -> tokens.is(at, "/") || tokens.is(at, "AVG"));
  }

  private static void wrap(Tokens tokens, int first, int last, String macro, List<Edit> edits) {
    boolean isConstant = first == last && (!tokens.isName(first) || tokens.is(first, "NULL"));
    if (first <= last && !isConstant) {
      edits.add(Edit.insert(tokens.start(first), " " + macro + "("));
      edits.add(Edit.insert(tokens.end(last), ")"));
    }
  }

  private boolean isDecimal(String type) {
    return DECIMAL.matcher(written.localType(type)).matches();
  }

  private boolean isNeeded() {
    QuerySemantics rules = written.semantics();
    return "DECIMAL".equals(rules.results().get(QuerySemantics.Result.DECIMAL_QUOTIENT))
        && !"DOUBLE".equals(rules.results().get(QuerySemantics.Result.FRACTION_LITERAL));
  }
}
