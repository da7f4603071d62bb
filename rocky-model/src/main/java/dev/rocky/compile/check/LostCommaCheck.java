package dev.rocky.compile.check;

import dev.rocky.compile.analysis.Finding;
import dev.rocky.compile.analysis.SqlInput;
import dev.rocky.compile.check.subject.CheckedSql;
import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import java.util.ArrayList;
import java.util.List;

/** W512: valid SQL that silently puts one column's values under the next one's name. */
final class LostCommaCheck {
  private LostCommaCheck() {}

  static List<Diagnostic> inspect(CheckedSql sql) {
    SqlInput input = sql.input();
    List<Diagnostic> found = new ArrayList<>();
    for (Finding finding : sql.findings()) {
      if (finding instanceof Finding.LostComma lost) {
        String value = lost.value().of(input.sql());
        found.add(
            Diagnostic.of(
                    Code.LOST_COMMA,
                    input.span(lost.range()),
                    "with no comma before it, %s is a new name for %s"
                        .formatted(lost.name(), value))
                .suggest("add a comma after " + value + ", or write AS if that is meant"));
      }
    }
    return found;
  }
}
