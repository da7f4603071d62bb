package dev.rocky.sql.token;

import dev.rocky.sql.Feature;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Recognises keywords whose meaning depends on the tokens around them. */
public final class Keywords {
  private static final Set<String> AFTER_QUERY =
      setOf(") UNION INTERSECT EXCEPT MINUS ORDER LIMIT OFFSET FETCH");
  private static final Set<String> BEFORE_QUANTIFIER =
      setOf("= == <> != < <= > >= LIKE ILIKE ~ ~* !~ !~* ~~ ~~* !~~ !~~* @@ @> <@ &&");
  private static final Set<String> BEFORE_BY =
      setOf("GROUP ORDER PARTITION CONNECT CLUSTER DISTRIBUTE SORT");
  private static final Set<String> BEFORE_STAR = setOf("SELECT DISTINCT ALL , . (");
  private static final Set<String> SHOWN = setOf("TABLES DATABASES SCHEMAS ALL");
  private static final Set<String> POINTS_IN_TIME =
      setOf("SYSTEM_TIME SYSTEM_VERSION SYSTEM VERSION TIMESTAMP");

  private static final Set<String> AGGREGATES =
      setOf(
          "SUM AVG MIN MAX COUNT COUNTIF COUNT_IF ANY_VALUE ARRAY_AGG STRING_AGG LISTAGG COLLECT_LIST COLLECT_SET LOGICAL_AND LOGICAL_OR BOOL_AND BOOL_OR STDDEV VARIANCE MEDIAN ARG_MAX ARG_MIN MAX_BY MIN_BY APPROX_COUNT_DISTINCT");

  private Keywords() {}

  /** A set of the words in a text. */
  public static Set<String> setOf(String words) {
    return Set.of(StringUtils.split(words));
  }

  /** Whether a query starts here, given that one could. */
  public static boolean startsQuery(Tokens tokens, int index) {
    return switch (tokens.key(index)) {
      case "TABLE" -> tokens.isName(index + 1);
      case "PIVOT", "UNPIVOT", "PIVOT_WIDER", "PIVOT_LONGER", "DESCRIBE", "SUMMARIZE" ->
          tokens.syntax().has(Feature.PIVOT_STATEMENTS)
              && (tokens.isName(index + 1) || tokens.is(index + 1, "("));
      case "FROM" -> !tokens.is(index - 2, "TRIM");
      case "VALUES" -> startsValues(tokens, index);
      case "SHOW" ->
          tokens.syntax().hasKeyword("SHOW")
              && tokens.is(index - 1, "(")
              && tokens.isName(index + 1)
              && SHOWN.contains(tokens.key(index + 1));
      case "WITH" -> !tokens.is(index + 1, "(") || !tokens.syntax().has(Feature.WITH_EXPRESSIONS);
      case "SELECT" -> true;
      default -> false;
    };
  }

  /** Whether VALUES is the keyword; some warehouses let a column or a table have that name. */
  public static boolean startsValues(Tokens tokens, int index) {
    return tokens.is(index, "VALUES")
        && (tokens.syntax().has(Feature.BARE_VALUES)
            || tokens.is(index + 1, "(")
            || tokens.kind(index + 1) == TokenKind.NUMBER
            || tokens.kind(index + 1) == TokenKind.STRING);
  }

  /** Whether a token opens a subquery, as the first of {@code ((SELECT 1) UNION …)} does. */
  public static boolean opensQuery(Tokens tokens, int open) {
    if (!tokens.is(open, "(")) {
      return false;
    }
    int first = open + 1;
    while (tokens.is(first, "(")
        && first - open <= Tokens.MAX_DEPTH
        && AFTER_QUERY.contains(tokens.key(tokens.after(first)))) {
      first++;
    }
    return startsQuery(tokens, first);
  }

  /** Whether a FROM inside a query starts its FROM clause. */
  public static boolean startsFromClause(Tokens tokens, int from) {
    boolean ofWindowFunction =
        (tokens.is(from + 1, "FIRST") || tokens.is(from + 1, "LAST"))
            && (tokens.is(from + 2, "OVER") || tokens.is(from + 3, "NULLS"));
    return !ofWindowFunction
        && switch (tokens.key(from - 1)) {
          case "DISTINCT" -> !tokens.is(from - 2, "IS") && !tokens.is(from - 2, "NOT");
          case "SYSTEM_TIME" -> !tokens.is(from - 2, "FOR");
          case "FILL" -> !tokens.is(from - 2, "WITH");
          default -> true;
        };
  }

  /** Whether ANY, SOME or ALL belongs to a comparison, and so is no aggregate. */
  public static boolean isQuantifier(Tokens tokens, int index) {
    return BEFORE_QUANTIFIER.contains(tokens.key(index - 1));
  }

  /** Whether a token is the {@code *} that selects all columns. */
  public static boolean isSelectStar(Tokens tokens, int index) {
    return tokens.is(index, "*")
        && (BEFORE_STAR.contains(tokens.key(index - 1)) || endsSelectPrefix(tokens, index - 1));
  }

  /** Whether a token ends {@code DISTINCT ON (…)} or {@code TOP n}. */
  public static boolean endsSelectPrefix(Tokens tokens, int index) {
    int before = Math.min(index, tokens.partner(index)) - 1;
    return (tokens.is(before, "TOP") && tokens.kind(index) != TokenKind.WORD)
        || (tokens.is(before, "ON") && tokens.is(before - 1, "DISTINCT"));
  }

  public static boolean isBy(Tokens tokens, int index) {
    return tokens.is(index, "BY") && BEFORE_BY.contains(tokens.key(index - 1));
  }

  public static boolean isTimeTravel(Tokens tokens, int keywordFor) {
    return POINTS_IN_TIME.contains(tokens.key(keywordFor + 1));
  }

  /** The index of the first call of an everyday aggregate outside subqueries and windows, or -1. */
  public static int firstAggregate(Tokens tokens) {
    int at = 0;
    while (at < tokens.size() && !startsQuery(tokens, 0)) {
      boolean isCall = AGGREGATES.contains(tokens.key(at)) && tokens.is(at + 1, "(");
      if (isCall && !tokens.is(tokens.after(at + 1), "OVER")) {
        return at;
      }
      at = tokens.is(at, "(") && startsQuery(tokens, at + 1) ? tokens.after(at) : at + 1;
    }
    return -1;
  }
}
