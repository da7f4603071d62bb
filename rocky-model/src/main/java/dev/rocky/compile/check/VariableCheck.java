package dev.rocky.compile.check;

import dev.rocky.compile.analysis.SqlInput;
import dev.rocky.compile.check.subject.CheckedSql;
import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.sql.Range;
import dev.rocky.sql.VariableUse;
import dev.rocky.sql.token.Tokens;
import java.util.List;

/** W511: a malformed {@code @var}, which inside a string would silently stay as it is. */
final class VariableCheck {
  private VariableCheck() {}

  static List<Diagnostic> inspect(CheckedSql checked) {
    SqlInput input = checked.input();
    Tokens tokens = checked.tokens();
    String sql = input.sql();
    for (int at = sql.indexOf(VariableUse.OPENING);
        at >= 0;
        at = sql.indexOf(VariableUse.OPENING, at + 1)) {
      boolean inComment = tokens.end(tokens.indexAt(at)) <= at;
      if (!inComment) {
        var opening = new Range(at, at + VariableUse.OPENING.length());
        return List.of(
            Diagnostic.of(
                    Code.MALFORMED_VARIABLE,
                    input.span(opening),
                    "this @var is malformed, so it is not replaced")
                .suggest(
                    "write @var(name) or @var(name, default); a name is letters, digits and _, with no quotes"));
      }
    }
    return List.of();
  }
}
