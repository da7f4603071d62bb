package dev.rocky.warehouse.catalog;

import dev.rocky.sql.SqlSyntax;
import dev.rocky.sql.token.TokenKind;
import dev.rocky.sql.token.Tokens;
import dev.rocky.warehouse.dialect.FunctionSpec;
import java.util.List;
import java.util.stream.IntStream;

/** Compares a warehouse's copy of some SQL with the project's. */
public final class SameSql {
  private SameSql() {}

  /** Layout, comments, the letter case of words and brackets around the whole do not count. */
  public static boolean expressions(String one, String other, SqlSyntax syntax) {
    return words(one, syntax).equals(words(other, syntax));
  }

  /** Whether the live function has the declared argument names and this body. */
  public static boolean namesAndBody(
      LiveFunction old, FunctionSpec function, String body, SqlSyntax syntax) {
    return String.join(",", old.argumentNames())
            .equalsIgnoreCase(String.join(",", function.argumentNames()))
        && expressions(old.parts().body(), body, syntax);
  }

  private static List<String> words(String sql, SqlSyntax syntax) {
    Tokens tokens = Tokens.of(sql, syntax);
    int first = 0;
    int last = tokens.statementSize() - 1;
    while (tokens.is(first, "(") && tokens.partner(first) == last) {
      first++;
      last--;
    }
    return IntStream.rangeClosed(first, last)
        .mapToObj(at -> tokens.kind(at) == TokenKind.WORD ? tokens.key(at) : tokens.text(at))
        .toList();
  }
}
