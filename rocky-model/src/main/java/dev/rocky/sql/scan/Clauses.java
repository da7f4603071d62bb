package dev.rocky.sql.scan;

import dev.rocky.sql.scan.BracketLevel.Place;
import dev.rocky.sql.token.Keywords;
import dev.rocky.sql.token.Tokens;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows a query from clause to clause. */
final class Clauses {
  private static final Set<String> BEFORE_QUERY =
      Keywords.setOf("( ) ; , => UNION INTERSECT EXCEPT ALL DISTINCT NAME AS");

  private Clauses() {}

  /** Moves a level past a word or symbol, and says whether that was a clause's keyword. */
  static boolean advance(Tokens tokens, int index, BracketLevel level) {
    Place next =
        switch (tokens.key(index)) {
          case "SELECT" -> select(level);
          case "UNION", "INTERSECT", "EXCEPT", "MINUS" ->
              startsBranch(tokens, index) ? branch(level) : null;
          case "DEFINE" -> tokens.is(level.open - 1, "MATCH_RECOGNIZE") ? Place.DEFINITIONS : null;
          case "BY" -> Keywords.isBy(tokens, index) ? values(tokens, index) : null;
          case "HAVING", "|>" -> values(tokens, index);
          case "FROM", "JOIN", "APPLY" ->
              level.query && startsTables(tokens, index)
                  ? Place.BEFORE_TABLE
                  : inFromClause(tokens, index, level);
          default -> inFromClause(tokens, index, level);
        };
    if (next != null) {
      level.place = next;
    }
    return next != null;
  }

  private static Place select(BracketLevel level) {
    level.query = true;
    return Place.VALUE;
  }

  private static Place branch(BracketLevel level) {
    level.aliases = level.aliases.sibling();
    return select(level);
  }

  private static Place values(Tokens tokens, int keyword) {
    return tokens.is(keyword - 1, "GROUP") ? Place.GROUPING : Place.VALUE;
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

  private static @Nullable Place inFromClause(Tokens tokens, int index, BracketLevel level) {
    if (!level.inFromClause()) {
      return null;
    }
    return switch (tokens.key(index)) {
      case "," -> Place.BEFORE_TABLE;
      case "ON", "OF", "OFFSET" -> Place.CONDITION;
      case "WHERE", "LIMIT", "FETCH", "RETURNING", "JOIN" -> Place.VALUE;
      case "QUALIFY", "WINDOW", "PREWHERE", "SETTINGS", "START" ->
          TableAlias.isKeyword(tokens, index) ? Place.VALUE : null;
      case "LATERAL" -> tokens.is(index + 1, "VIEW") ? Place.VALUE : null;
      case "FOR" -> Keywords.isTimeTravel(tokens, index) ? Place.CONDITION : Place.VALUE;
      default -> null;
    };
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
