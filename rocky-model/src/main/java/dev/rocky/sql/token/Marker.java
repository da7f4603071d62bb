package dev.rocky.sql.token;

import dev.rocky.sql.Range;
import dev.rocky.sql.VariableUse;
import java.util.Optional;

/**
 * A place that a strategy fills in.
 *
 * @param range what to replace, with the quotes of {@code '@start_date'}
 */
public record Marker(Kind kind, Range range) {
  /** Which marker it is. */
  public enum Kind {
    INCREMENTAL_FILTER("@incremental_filter"),
    START_DATE("@start_date"),
    END_DATE("@end_date");

    private final String text;

    Kind(String text) {
      this.text = text;
    }

    public String text() {
      return text;
    }
  }

  /** The marker that a token is, if any. */
  public static Optional<Marker> at(Tokens tokens, int index) {
    TokenKind token = tokens.kind(index);
    int quote = token == TokenKind.STRING ? 1 : 0;
    if ((token != TokenKind.STRING && token != TokenKind.VARIABLE)
        || !tokens.sql().startsWith("@", tokens.start(index) + quote)) {
      return Optional.empty();
    }
    Range range = tokens.range(index);
    for (Kind kind : Kind.values()) {
      if (range.length() == kind.text.length() + 2 * quote
          && tokens.sql().startsWith(kind.text, range.start() + quote)
          && (quote == 0 || kind != Kind.INCREMENTAL_FILTER)) {
        return Optional.of(new Marker(kind, range));
      }
    }
    return Optional.empty();
  }

  /** Whether the {@code @} at an offset is the project format's, and so no operator. */
  static boolean isReservedAt(String sql, int offset) {
    if (!sql.startsWith("@", offset)) {
      return false;
    }
    for (Kind kind : Kind.values()) {
      if (sql.startsWith(kind.text, offset)) {
        return true;
      }
    }
    return sql.startsWith(VariableUse.OPENING, offset)
        || sql.startsWith(IncrementalParts.MARKER, offset);
  }
}
