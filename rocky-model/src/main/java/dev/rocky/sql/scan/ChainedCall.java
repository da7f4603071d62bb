package dev.rocky.sql.scan;

import dev.rocky.sql.Edit;
import dev.rocky.sql.token.Keywords;
import dev.rocky.sql.token.TokenKind;
import dev.rocky.sql.token.Tokens;
import java.util.List;
import java.util.Set;

/**
 * Turns {@code (a).f(b)} into {@code util.f((a), b)}, since only a plain call can name a schema.
 */
public final class ChainedCall {
  private static final Set<String> LIKE_CALLS = Keywords.setOf("CAST TRY_CAST SAFE_CAST ARRAY ROW");
  private static final Set<String> AFTER_CALLS = Keywords.setOf("OVER FILTER GROUP");

  private ChainedCall() {}

  /** {@code calls} are all calls in the text. The edits of a later link must be applied first. */
  public static List<Edit> toPlain(Call call, String name, Tokens tokens, List<Call> calls) {
    int dot = tokens.indexAt(call.name().range().start()) - 1;
    int open = tokens.partner(tokens.indexAt(call.closingParenthesis()));
    return List.of(
        Edit.insert(tokens.start(startOfValue(tokens, dot - 1, calls)), name + "("),
        new Edit(tokens.range(dot, open), call.arguments().isEmpty() ? "" : ", "));
  }

  private static int startOfValue(Tokens tokens, int last, List<Call> calls) {
    int at = last;
    while (true) {
      boolean closes = tokens.kind(at) == TokenKind.CLOSE;
      int first = closes ? tokens.partner(at) : at;
      String before = tokens.key(first - 1);
      int end = tokens.start(at);
      if (before.equals(".") || (closes && AFTER_CALLS.contains(before))) {
        at = first - (before.equals("GROUP") ? 3 : 2);
      } else if (closes
          && (LIKE_CALLS.contains(before)
              || isSubscript(tokens, first)
              || calls.stream().anyMatch(each -> each.closingParenthesis() == end))) {
        at = first - 1;
      } else {
        return first;
      }
    }
  }

  private static boolean isSubscript(Tokens tokens, int open) {
    TokenKind before = tokens.kind(open - 1);
    return tokens.is(open, "[")
        && (before == TokenKind.CLOSE
            || before == TokenKind.STRING
            || (tokens.isName(open - 1) && tokens.touchesPrevious(open)));
  }
}
