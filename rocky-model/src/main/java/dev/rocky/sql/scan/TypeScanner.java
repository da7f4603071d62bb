package dev.rocky.sql.scan;

import dev.rocky.sql.Feature;
import dev.rocky.sql.token.TokenKind;
import dev.rocky.sql.token.Tokens;
import java.util.Optional;
import java.util.Set;

/** Finds the end of a type such as {@code timestamp(3) with time zone[]} in tokens. */
public final class TypeScanner {
  private static final Set<String> SECOND_WORDS = Set.of("PRECISION", "VARYING");
  private static final Set<String> INTERVAL_FIELDS =
      Set.of("YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND");

  private TypeScanner() {}

  /** The index after the type that starts at a token, or that token if none does. */
  public static int end(Tokens tokens, int first) {
    if (!tokens.isName(first)) {
      return first;
    }
    int end = DottedName.end(tokens, first);
    if (SECOND_WORDS.contains(tokens.key(end))) {
      end++;
    }
    if (tokens.is(first, "INTERVAL") && INTERVAL_FIELDS.contains(tokens.key(end))) {
      end += tokens.is(end + 1, "TO") ? 3 : 1;
    }
    if (tokens.is(end, "(") || tokens.is(end, "<")) {
      end = tokens.kind(end) == TokenKind.OPEN ? tokens.after(end) : end;
    }
    end = afterTimeZone(tokens, end);
    if (tokens.is(end, "ARRAY") && !tokens.is(end + 1, "JOIN") && !tokens.is(first, "ARRAY")) {
      end++;
    }
    while (tokens.is(end, "[") && isArraySize(tokens, end)) {
      end = tokens.after(end);
    }
    return end;
  }

  /**
   * The table that the type at a token would name if it is a row type, as in {@code SETOF orders},
   * {@code orders%ROWTYPE} or {@code orders.id%TYPE}.
   */
  public static Optional<TableRead> table(Tokens tokens, int type) {
    int first = tokens.is(type, "SETOF") ? type + 1 : type;
    int end = DottedName.end(tokens, first);
    int tableEnd = tokens.is(end, "%") && tokens.is(end + 1, "TYPE") ? end - 2 : end;
    return tokens.isName(first) && tableEnd > first
        ? Optional.of(
            new TableRead(DottedName.read(tokens, first, tableEnd), TableRead.Alias.NOT_HERE))
        : Optional.empty();
  }

  private static int afterTimeZone(Tokens tokens, int index) {
    if (!tokens.is(index, "WITH") && !tokens.is(index, "WITHOUT")) {
      return index;
    }
    int time = tokens.is(index + 1, "LOCAL") ? index + 2 : index + 1;
    return tokens.is(time, "TIME") && tokens.is(time + 1, "ZONE") ? time + 2 : index;
  }

  /** Elsewhere {@code x::array[0]} takes an element. */
  private static boolean isArraySize(Tokens tokens, int open) {
    return tokens.partner(open) == open + 1
        || (tokens.syntax().has(Feature.FREE_OPERATORS)
            && tokens.partner(open) == open + 2
            && tokens.kind(open + 1) == TokenKind.NUMBER);
  }
}
