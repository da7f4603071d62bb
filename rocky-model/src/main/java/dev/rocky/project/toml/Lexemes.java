package dev.rocky.project.toml;

import java.util.OptionalInt;

/** Cuts TOML text into rough pieces without judging it, for the work done before a parse. */
final class Lexemes {
  private Lexemes() {}

  /** The end of the string, comment, bare word or single mark at {@code start}. */
  static int end(String text, int start) {
    char first = text.charAt(start);
    if (first == '"' || first == '\'') {
      return endOfString(text, start);
    }
    if (first == '#') {
      return endOfLine(text, start);
    }
    return isPunctuation(first) ? start + 1 : endOfWord(text, start);
  }

  /** The end of the string, number, boolean or date at {@code start}. */
  static int endOfScalar(String text, int start) {
    int end = end(text, start);
    return text.startsWith(".", end) && end + 1 < text.length() ? end(text, end + 1) : end;
  }

  /** The offset of the bracket or dot that first nests deeper than {@code limit}. */
  static OptionalInt pastDepth(String text, int limit) {
    int brackets = 0;
    int dots = 0;
    for (int at = 0; at < text.length(); at = end(text, at)) {
      switch (text.charAt(at)) {
        case '[', '{' -> brackets++;
        case ']', '}' -> brackets = Math.max(0, brackets - 1);
        case '.' -> dots++;
        case '\n', ',', '=' -> dots = 0;
        default -> {}
      }
      if (brackets > limit || dots > limit) {
        return OptionalInt.of(at);
      }
    }
    return OptionalInt.empty();
  }

  static int endOfLine(String text, int from) {
    int end = text.indexOf('\n', from);
    return end < 0 ? text.length() : end;
  }

  private static boolean isPunctuation(char next) {
    return switch (next) {
      case ' ', '\t', '\n', '=', ',', '.', '[', ']', '{', '}' -> true;
      default -> false;
    };
  }

  /** A word takes in whole variable markers, whatever their defaults hold. */
  private static int endOfWord(String text, int start) {
    int at = start;
    while (at < text.length()) {
      char next = text.charAt(at);
      if (next == '$' && text.startsWith("${", at)) {
        at = endOfMarker(text, at);
      } else if (isPunctuation(next) || next == '#' || next == '"' || next == '\'') {
        break;
      } else {
        at++;
      }
    }
    return at;
  }

  private static int endOfMarker(String text, int start) {
    int at = start;
    while (at < text.length() && text.charAt(at) != '\n') {
      if (text.charAt(at++) == '}') {
        break;
      }
    }
    return at;
  }

  private static int endOfString(String text, int start) {
    char quote = text.charAt(start);
    String triple = quote == '"' ? "\"\"\"" : "'''";
    boolean multiLine = text.startsWith(triple, start);
    int at = start + (multiLine ? triple.length() : 1);
    while (at < text.length()) {
      char next = text.charAt(at);
      if (!multiLine && (next == quote || next == '\n')) {
        return next == quote ? at + 1 : at;
      }
      // Quotes just before the closing three belong to the string.
      if (multiLine && text.startsWith(triple, at) && !text.startsWith(triple, at + 1)) {
        return at + triple.length();
      }
      at += next == '\\' && quote == '"' ? 2 : 1;
    }
    return text.length();
  }
}
