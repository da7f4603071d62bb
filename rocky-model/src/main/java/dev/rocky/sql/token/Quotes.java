package dev.rocky.sql.token;

import dev.rocky.sql.Feature;
import dev.rocky.sql.SqlSyntax;
import java.util.Locale;

/** Finds the end of strings, quoted names and block comments. An end that is missing is -1. */
final class Quotes {
  private Quotes() {}

  /** Whether a word that touches a quote belongs to the string, like the E of {@code E'…'}. */
  static boolean isStringPrefix(String word, SqlSyntax syntax) {
    return switch (word) {
      case "N", "X", "B" -> true;
      case "E" -> syntax.has(Feature.ESCAPE_STRINGS);
      case "R", "RB", "BR" -> syntax.has(Feature.RAW_STRINGS);
      default -> false;
    };
  }

  static int endOfString(String sql, int start, int quote, SqlSyntax syntax) {
    String prefix = sql.substring(start, quote).toUpperCase(Locale.ROOT);
    char mark = sql.charAt(quote);
    if (syntax.has(Feature.TRIPLE_QUOTES)) {
      // Here a doubled quote is no escape, and even a raw string goes on after \'.
      String triple = String.valueOf(mark).repeat(3);
      String closing = sql.startsWith(triple, quote) ? triple : String.valueOf(mark);
      return endWithBackslashes(sql, quote + closing.length(), closing);
    }
    if (prefix.equals("R")) {
      int closing = sql.indexOf(mark, quote + 1);
      return closing < 0 ? -1 : closing + 1;
    }
    return prefix.equals("E") || syntax.has(Feature.BACKSLASH_ESCAPES)
        ? endWithBothEscapes(sql, quote + 1, mark)
        : endWithDoubling(sql, quote + 1, mark);
  }

  static int endOfName(String sql, int quote, SqlSyntax syntax) {
    char closing = closing(sql.charAt(quote));
    return syntax.has(Feature.NAME_ESCAPES)
        ? endWithBothEscapes(sql, quote + 1, closing)
        : endWithDoubling(sql, quote + 1, closing);
  }

  static int endOfComment(String sql, int start, SqlSyntax syntax) {
    int depth = 1;
    int at = start + 2;
    while (at < sql.length()) {
      if (sql.startsWith("*/", at)) {
        at += 2;
        if (--depth == 0) {
          return at;
        }
      } else if (syntax.has(Feature.NESTED_COMMENTS) && sql.startsWith("/*", at)) {
        at += 2;
        depth++;
      } else {
        at++;
      }
    }
    return -1;
  }

  static String unquoteName(String quoted, SqlSyntax syntax) {
    char closing = closing(quoted.charAt(0));
    StringBuilder name = new StringBuilder(quoted.length());
    int at = 1;
    while (at < quoted.length()) {
      char next = quoted.charAt(at++);
      if (next != closing && !(next == '\\' && syntax.has(Feature.NAME_ESCAPES))) {
        name.append(next);
      } else if (at < quoted.length()) {
        name.append(quoted.charAt(at++));
      }
    }
    return name.toString();
  }

  static String escapedInName(String text, char opening, SqlSyntax syntax) {
    String closing = String.valueOf(closing(opening));
    return syntax.has(Feature.NAME_ESCAPES)
        ? text.replace("\\", "\\\\").replace(closing, "\\" + closing)
        : text.replace(closing, closing + closing);
  }

  private static char closing(char opening) {
    return opening == '[' ? ']' : opening;
  }

  private static int endWithDoubling(String sql, int from, char closing) {
    int at = sql.indexOf(closing, from);
    while (at >= 0 && at + 1 < sql.length() && sql.charAt(at + 1) == closing) {
      at = sql.indexOf(closing, at + 2);
    }
    return at < 0 ? -1 : at + 1;
  }

  private static int endWithBackslashes(String sql, int from, String closing) {
    int at = from;
    while (at < sql.length() && !sql.startsWith(closing, at)) {
      at += sql.charAt(at) == '\\' ? 2 : 1;
    }
    return at < sql.length() ? at + closing.length() : -1;
  }

  private static int endWithBothEscapes(String sql, int from, char closing) {
    String mark = String.valueOf(closing);
    int end = endWithBackslashes(sql, from, mark);
    while (end >= 0 && sql.startsWith(mark, end)) {
      end = endWithBackslashes(sql, end + 1, mark);
    }
    return end;
  }
}
