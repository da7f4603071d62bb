package dev.rocky.compile.check.subject;

import dev.rocky.compile.analysis.Finding;
import dev.rocky.compile.analysis.QueryAnalyzer.AnalyzedExpression;
import dev.rocky.compile.analysis.SqlInput;
import dev.rocky.function.Overload;
import dev.rocky.sql.parse.Parse;
import dev.rocky.sql.token.Tokens;
import dev.rocky.sql.tree.Expr;
import java.util.List;
import java.util.Optional;

/** What the checks of a function look at. {@code body} is absent if it does not parse. */
public record CheckedFunction(
    Overload definition,
    SqlInput input,
    Tokens tokens,
    Parse<Expr> parse,
    Optional<AnalyzedExpression> body)
    implements CheckedSql {
  @Override
  public List<Finding> findings() {
    return body.map(AnalyzedExpression::findings).orElse(List.of());
  }
}
