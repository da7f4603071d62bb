package dev.rocky.sql.parse;

import dev.rocky.sql.Feature;
import dev.rocky.sql.scan.TableAlias;
import dev.rocky.sql.token.Keywords;
import dev.rocky.sql.token.TokenKind;
import dev.rocky.sql.token.Tokens;
import java.util.Set;

/** Decides which words are keywords where they stand. Every other word is a name. */
final class Words {
  /** Reserved on every warehouse. */
  private static final Set<String> RESERVED =
      Keywords.setOf(
          """
          SELECT FROM WHERE HAVING UNION INTERSECT EXCEPT JOIN ON USING AND OR AS WHEN THEN ELSE IN IS
          BETWEEN DISTINCT INTO WITH FOR""");

  private Words() {}

  /** Whether the clause or the brackets end here. */
  static boolean endsList(Cursor in) {
    return in.kind(0) == TokenKind.END
        || in.kind(0) == TokenKind.CLOSE
        || in.at(";")
        || startsClause(in.tokens(), in.index());
  }

  static boolean startsClause(Tokens tokens, int index) {
    return switch (tokens.key(index)) {
      case "SELECT", "FROM", "WHERE", "HAVING", "UNION", "INTERSECT", "EXCEPT", "INTO" -> true;
      case "|>" -> tokens.syntax().has(Feature.PIPES);
      case "GROUP", "ORDER" -> tokens.is(index + 1, "BY");
      case "LIMIT", "OFFSET", "FETCH", "QUALIFY" -> isFollowedByValue(tokens, index);
      case "WINDOW", "MINUS", "OPTION" -> TableAlias.isKeyword(tokens, index);
      case "SETTINGS" -> tokens.is(index + 2, "=");
      default -> false;
    };
  }

  /** Some warehouses let a column be named {@code offset} or {@code limit}. */
  private static boolean isFollowedByValue(Tokens tokens, int index) {
    return tokens.kind(index + 1) != TokenKind.SYMBOL && mayStartValue(tokens, index + 1);
  }

  static boolean mayStartValue(Tokens tokens, int index) {
    return switch (tokens.kind(index)) {
      case END, CLOSE -> false;
      case SYMBOL -> tokens.is(index, "-") || tokens.is(index, "+");
      case WORD -> !RESERVED.contains(tokens.key(index));
      case QUOTED_NAME, STRING, NUMBER, VARIABLE, OPEN -> true;
    };
  }

  /** Whether a name here may be a column, or an alias that has no AS. */
  static boolean isPlainName(Cursor in) {
    String key = in.key();
    return in.atName(0)
        && switch (key) {
          case "GROUP", "ORDER" -> !in.at(1, "BY");
          default -> !RESERVED.contains(key);
        };
  }
}
