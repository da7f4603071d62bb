package dev.rocky.compile.check;

import dev.rocky.compile.analysis.Finding;
import dev.rocky.compile.analysis.SqlInput;
import dev.rocky.compile.analysis.result.Catalog;
import dev.rocky.compile.check.subject.CheckedSql;
import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.NearestName;
import dev.rocky.sql.SqlName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** W510: a read of an unknown table, named almost like a CTE above it that nothing reads. */
final class MisspeltCteCheck {
  private MisspeltCteCheck() {}

  static List<Diagnostic> inspect(CheckedSql sql) {
    SqlInput input = sql.input();
    List<Finding.UnusedCte> unused = new ArrayList<>();
    for (Finding finding : sql.findings()) {
      if (finding instanceof Finding.UnusedCte cte) {
        unused.add(cte);
      }
    }
    if (unused.isEmpty()) {
      return List.of();
    }
    return input.facts().reads().stream()
        .filter(read -> read.name().isBare())
        .filter(
            read ->
                input.catalog().table(read) instanceof Catalog.Source source
                    && source.shape().open())
        .flatMap(read -> report(read.name(), unused, input).stream())
        .toList();
  }

  private static Optional<Diagnostic> report(
      SqlName name, List<Finding.UnusedCte> unused, SqlInput input) {
    List<String> above =
        unused.stream()
            .filter(cte -> cte.range().end() <= name.range().start())
            .map(Finding.UnusedCte::name)
            .toList();
    return NearestName.among(above, name.last().text())
        .map(
            cte ->
                Diagnostic.of(
                        Code.UNKNOWN_TABLE,
                        input.span(name.range()),
                        name + " is no CTE and no model, and is not in the sample data")
                    .suggest("did you mean " + cte + ", which nothing reads?"));
  }
}
