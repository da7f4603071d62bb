package dev.rocky.sql.token;

/** What a token is. Comments and white space are no tokens. */
public enum TokenKind {
  /** A keyword or an unquoted name. */
  WORD,
  QUOTED_NAME,
  /** With its prefix and quotes. */
  STRING,
  NUMBER,
  /** {@code @name}, {@code @var(…)} or {@code $1}. */
  VARIABLE,
  /** {@code (}, {@code [}, a brace, or the {@code <} of a type such as {@code ARRAY<INT64>}. */
  OPEN,
  CLOSE,
  /** An operator, a comma, a dot, a semicolon or any other character. */
  SYMBOL,
  /** What lies before the first token and after the last. */
  END
}
