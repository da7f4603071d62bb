package dev.rocky.sql.scan;

import dev.rocky.sql.Feature;
import dev.rocky.sql.token.Keywords;
import dev.rocky.sql.token.TokenKind;
import dev.rocky.sql.token.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The outline of a WITH clause, in token indexes.
 *
 * @param first where its first definition starts
 */
public record WithClause(boolean recursive, int first, List<Definition> definitions) {
  private static final Set<String> BEFORE_QUERY = Keywords.setOf("( ALL DISTINCT");

  /**
   * One CTE.
   *
   * @param body its opening parenthesis
   */
  public record Definition(int name, int body) {}

  /** Empty if the token is no WITH, or another kind, like that of {@code WITH ORDINALITY}. */
  public static Optional<WithClause> at(Tokens tokens, int with) {
    if (!tokens.is(with, "WITH")) {
      return Optional.empty();
    }
    boolean recursive = tokens.is(with + 1, "RECURSIVE") && !tokens.is(with + 2, "AS");
    int first = recursive ? with + 2 : with + 1;
    List<Definition> definitions = new ArrayList<>();
    int at = first;
    boolean scalars = tokens.syntax().has(Feature.SCALAR_WITH) && startsQuery(tokens, with);
    do {
      int body = bodyOf(tokens, at);
      if (body >= 0) {
        definitions.add(new Definition(at, body));
        at = afterSearchAndCycle(tokens, tokens.after(body));
      } else if (scalars) {
        at = endOfScalar(tokens, at);
      } else {
        break;
      }
    } while (tokens.is(at++, ","));
    return definitions.isEmpty() && !scalars
        ? Optional.empty()
        : Optional.of(new WithClause(recursive, first, definitions));
  }

  private static boolean startsQuery(Tokens tokens, int with) {
    return with == 0 || BEFORE_QUERY.contains(tokens.key(with - 1));
  }

  /** Whether a token is the name of a CTE, given that one could start there. */
  public static boolean defines(Tokens tokens, int name) {
    return bodyOf(tokens, name) >= 0;
  }

  private static int bodyOf(Tokens tokens, int name) {
    if (!tokens.isName(name)) {
      return -1;
    }
    int at = tokens.is(name + 1, "(") ? tokens.after(name + 1) : name + 1;
    if (tokens.is(at, "USING") && tokens.is(at + 1, "KEY")) {
      at = tokens.after(at + 2);
    }
    if (!tokens.is(at++, "AS")) {
      return -1;
    }
    at += tokens.is(at, "NOT") ? 1 : 0;
    at += tokens.is(at, "MATERIALIZED") ? 1 : 0;
    return tokens.is(at, "(") ? at : -1;
  }

  /** Skips PostgreSQL's {@code SEARCH … SET column} and {@code CYCLE … USING column}. */
  public static int afterSearchAndCycle(Tokens tokens, int index) {
    int at = tokens.is(index, "SEARCH") ? find(tokens, index, "SET") + 2 : index;
    return tokens.is(at, "CYCLE") ? find(tokens, at, "USING") + 2 : at;
  }

  /** ClickHouse's {@code WITH expression AS name}. */
  private static int endOfScalar(Tokens tokens, int index) {
    return find(tokens, index, "AS") + 2;
  }

  private static int find(Tokens tokens, int from, String key) {
    int at = from;
    while (at < tokens.size()
        && !tokens.is(at, key)
        && !tokens.is(at, "WITH")
        && tokens.kind(at) != TokenKind.CLOSE) {
      at = tokens.after(at);
    }
    return at;
  }
}
