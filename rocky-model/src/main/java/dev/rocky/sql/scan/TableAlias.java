package dev.rocky.sql.scan;

import dev.rocky.sql.Feature;
import dev.rocky.sql.SqlSyntax;
import dev.rocky.sql.token.Keywords;
import dev.rocky.sql.token.Tokens;
import java.util.Set;

/** Tells the alias after a table from the keywords that may follow one. */
public final class TableAlias {
  private static final Set<String> NEVER =
      Keywords.setOf(
          """
          WHERE GROUP HAVING ORDER LIMIT OFFSET FETCH UNION INTERSECT EXCEPT SELECT FROM JOIN ON
          USING INNER LEFT RIGHT FULL CROSS NATURAL OUTER LATERAL TABLESAMPLE WITH FOR INTO
          RETURNING WHEN""");
  private static final Set<String> JOIN_WORDS =
      Keywords.setOf("JOIN INNER LEFT RIGHT FULL CROSS OUTER ANY ALL SEMI ANTI ASOF");

  private TableAlias() {}

  /** The index of the alias that starts at the token after a table, or -1. */
  public static int at(Tokens tokens, int index) {
    if (tokens.is(index, "AS")) {
      return tokens.isName(index + 1) ? index + 1 : -1;
    }
    return tokens.isName(index) && !isKeyword(tokens, index) ? index : -1;
  }

  /** Whether a word after a table starts a clause or a join. */
  public static boolean isKeyword(Tokens tokens, int index) {
    SqlSyntax syntax = tokens.syntax();
    String next = tokens.key(index + 1);
    return switch (tokens.key(index)) {
      case "QUALIFY" -> !syntax.has(Feature.STANDARD_FROM_ONLY);
      case "MINUS" ->
          next.equals("SELECT")
              || next.equals("ALL")
              || next.equals("DISTINCT")
              || Keywords.opensQuery(tokens, index + 1);
      case "WINDOW" -> tokens.is(index + 2, "AS");
      case "PIVOT", "UNPIVOT" -> next.equals("(") || tokens.is(index + 2, "NULLS");
      case "AT", "BEFORE", "CHANGES", "MATCH_RECOGNIZE", "MATCH_CONDITION", "OPTION" ->
          next.equals("(") && !syntax.has(Feature.STANDARD_FROM_ONLY);
      case "SAMPLE" -> syntax.hasKeyword("SAMPLE");
      case "FINAL", "PREWHERE", "SETTINGS", "FORMAT", "ARRAY", "GLOBAL", "PASTE", "ANY", "ALL" ->
          syntax.has(Feature.TABLE_MODIFIERS);
      case "SEMI", "ANTI", "ASOF", "POSITIONAL" ->
          JOIN_WORDS.contains(next) && !syntax.has(Feature.STANDARD_FROM_ONLY);
      case "CONNECT", "CLUSTER", "DISTRIBUTE", "SORT" -> next.equals("BY");
      case "START" -> next.equals("WITH") && !syntax.has(Feature.TABLE_HINTS);
      case "VERSION", "TIMESTAMP" -> next.equals("AS");
      default -> NEVER.contains(tokens.key(index));
    };
  }

  /** What follows a table's name, which ends before the given token. */
  static TableRead.Alias after(Tokens tokens, int index) {
    if (at(tokens, index) >= 0) {
      return TableRead.Alias.PRESENT;
    }
    SqlSyntax syntax = tokens.syntax();
    boolean comesLater =
        switch (tokens.key(index)) {
          case "*", "VERSION", "TIMESTAMP", "BEFORE", "CHANGES" -> true;
          case "AT" -> syntax.has(Feature.ALIAS_AFTER_AT);
          case "TABLESAMPLE" -> syntax.has(Feature.ALIAS_AFTER_SAMPLE);
          case "FOR" ->
              !syntax.has(Feature.ALIAS_BEFORE_FOR) && Keywords.isTimeTravel(tokens, index);
          default -> false;
        };
    return comesLater ? TableRead.Alias.NOT_HERE : TableRead.Alias.MAY_FOLLOW;
  }
}
