package dev.rocky.sql.scan;

import dev.rocky.sql.scan.BracketLevel.Place;
import dev.rocky.sql.token.Keywords;
import dev.rocky.sql.token.Tokens;
import java.util.Set;

/** Follows a query from clause to clause. */
final class Clauses {
  private static final Set<String> SET_OPERATORS = Keywords.setOf("UNION INTERSECT EXCEPT MINUS");
  private static final Set<String> BEFORE_QUERY =
      Keywords.setOf("( ) ; , => UNION INTERSECT EXCEPT ALL DISTINCT NAME AS");

  private Clauses() {}

  /** Moves a level past a word or symbol, and says whether that was a clause's keyword. */
  static boolean advance(Tokens tokens, int index, BracketLevel level) {
    String key = tokens.key(index);
    if (key.equals("SELECT") || (SET_OPERATORS.contains(key) && startsBranch(tokens, index))) {
      if (!key.equals("SELECT")) {
        level.aliases = level.aliases.sibling();
      }
      level.query = true;
      level.place = Place.VALUE;
      return true;
    }
    if (key.equals("DEFINE") && tokens.is(level.open - 1, "MATCH_RECOGNIZE")) {
      level.place = Place.DEFINITIONS;
      return true;
    }
    if (Keywords.isBy(tokens, index) || key.equals("HAVING") || key.equals("|>")) {
      level.place = tokens.is(index - 1, "GROUP") ? Place.GROUPING : Place.VALUE;
      return true;
    }
    if (level.query && startsTables(tokens, index)) {
      level.place = Place.BEFORE_TABLE;
      return true;
    }
    return level.inFromClause() && advanceInFromClause(tokens, index, level);
  }

  private static boolean startsBranch(Tokens tokens, int index) {
    return tokens.is(index, "MINUS")
        ? TableAlias.isKeyword(tokens, index)
        : !tokens.is(index - 1, "*");
  }

  private static boolean startsTables(Tokens tokens, int index) {
    return switch (tokens.key(index)) {
      case "FROM" -> Keywords.startsFromClause(tokens, index);
      case "JOIN" -> !tokens.is(index - 1, "ARRAY");
      case "APPLY" -> tokens.is(index - 1, "CROSS") || tokens.is(index - 1, "OUTER");
      default -> false;
    };
  }

  private static boolean advanceInFromClause(Tokens tokens, int index, BracketLevel level) {
    Place next =
        switch (tokens.key(index)) {
          case "," -> Place.BEFORE_TABLE;
          case "ON", "OF", "OFFSET" -> Place.CONDITION;
          case "WHERE", "LIMIT", "FETCH", "RETURNING", "JOIN" -> Place.VALUE;
          case "QUALIFY", "WINDOW", "PREWHERE", "SETTINGS", "START" ->
              TableAlias.isKeyword(tokens, index) ? Place.VALUE : null;
          case "LATERAL" -> tokens.is(index + 1, "VIEW") ? Place.VALUE : null;
          case "FOR" -> Keywords.isTimeTravel(tokens, index) ? Place.CONDITION : Place.VALUE;
          default -> null;
        };
    if (next != null) {
      level.place = next;
    }
    return next != null;
  }

  /** Whether a word such as TABLE or PIVOT starts a query that names its table next. */
  static boolean startsQueryOfTable(Tokens tokens, int index, BracketLevel level) {
    return switch (tokens.key(index)) {
      case "TABLE", "PIVOT", "UNPIVOT", "PIVOT_WIDER", "PIVOT_LONGER", "DESCRIBE", "SUMMARIZE" ->
          !level.inFromClause()
              && (index == 0 || BEFORE_QUERY.contains(tokens.key(index - 1)))
              && (tokens.is(index, "TABLE") || !tokens.is(index - 1, ","))
              && Keywords.startsQuery(tokens, index)
              && !Keywords.startsQuery(tokens, index + 1)
              && !TableAlias.isKeyword(tokens, index + 1);
      default -> false;
    };
  }
}
