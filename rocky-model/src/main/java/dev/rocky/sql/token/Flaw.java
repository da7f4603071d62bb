package dev.rocky.sql.token;

import dev.rocky.sql.Range;

/** A mistake that shows in the tokens, and that no warehouse would accept. */
public record Flaw(Kind kind, Range range) {
  /** What is wrong. */
  public enum Kind {
    UNTERMINATED_STRING,
    UNTERMINATED_NAME,
    UNTERMINATED_COMMENT,
    UNCLOSED_BRACKET,
    UNOPENED_BRACKET
  }

  public String message() {
    return switch (kind) {
      case UNTERMINATED_STRING -> "this string is never closed";
      case UNTERMINATED_NAME -> "this quoted name is never closed";
      case UNTERMINATED_COMMENT -> "this comment is never closed";
      case UNCLOSED_BRACKET -> "this bracket is never closed";
      case UNOPENED_BRACKET -> "this bracket closes nothing";
    };
  }
}
