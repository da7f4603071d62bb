package dev.rocky.compile.check;

import dev.rocky.compile.analysis.Determinism;
import dev.rocky.compile.analysis.Finding;
import dev.rocky.compile.analysis.FunctionAnalysis;
import dev.rocky.compile.analysis.QueryAnalyzer;
import dev.rocky.compile.analysis.SqlInput;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.function.Overload;
import dev.rocky.sql.Tokens;
import dev.rocky.sql.parse.Parse;
import dev.rocky.sql.parse.SqlParser;
import dev.rocky.sql.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Analyses one function's body and runs every check on it. It is pure. */
public final class FunctionChecks {
  private FunctionChecks() {}

  public static FunctionAnalysis inspect(Overload function, SqlInput input) {
    Tokens tokens = Tokens.of(input.sql(), input.dialect().syntax());
    Parse<Expr> parse = SqlParser.expression(tokens);
    Optional<QueryAnalyzer.AnalyzedExpression> body =
        parse
            .toOptional()
            .map(
                tree ->
                    QueryAnalyzer.expression(
                        tree, function.parameters(), qualifiedNames(function, tokens), input));
    List<Finding> findings = body.map(QueryAnalyzer.AnalyzedExpression::findings).orElse(List.of());

    List<Diagnostic> found = new ArrayList<>(VariableCheck.inspect(input, tokens));
    if (found.isEmpty() && parse instanceof Parse.Failed<Expr> failure) {
      found.add(SyntaxCheck.ofBody(failure, input, tokens));
    }
    found.addAll(UnknownFunctionCheck.inspect(input));
    found.addAll(SourceTableCheck.inspect(input));
    found.addAll(ColumnNameCheck.inspectBody(function, findings, input));
    found.addAll(ArgumentTypeCheck.inspect(findings, input));
    found.addAll(TypeNameCheck.inspect(function));
    found.addAll(HiddenArgumentCheck.inspect(function, findings, input, tokens));
    found.addAll(DeterminismCheck.inspect(function, input, tokens));
    found.addAll(ResultTypeCheck.inspectDefaults(function, input));
    body.ifPresent(
        analyzed -> found.addAll(ResultTypeCheck.inspect(function, analyzed.value(), input)));
    if (body.isPresent() && found.stream().noneMatch(Diagnostic::isError)) {
      // A misspelt argument also leaves the real one unused.
      found.addAll(UnusedArgumentCheck.inspect(function, tokens));
    }

    Determinism determinism = DeterminismCheck.of(input, tokens, findings);
    boolean denied = function.deterministic().filter(declared -> !declared.value()).isPresent();
    return new FunctionAnalysis(
        List.copyOf(found),
        body.isPresent(),
        body.isPresent() && !denied ? determinism : determinism.with(Determinism.UNPROVEN),
        body.map(analyzed -> analyzed.value().lineage()).orElse(List.of()),
        body.map(analyzed -> analyzed.value().classification()).orElse(List.of()));
  }

  /** The names, in lower case, that the body writes after the function's own name and a dot. */
  private static Set<String> qualifiedNames(Overload function, Tokens tokens) {
    return IntStream.range(2, tokens.size())
        .filter(at -> tokens.is(at - 1, ".") && tokens.isName(at) && tokens.isName(at - 2))
        .filter(at -> tokens.part(at - 2).text().equalsIgnoreCase(function.name().value()))
        .mapToObj(at -> tokens.part(at).text().toLowerCase(Locale.ROOT))
        .collect(Collectors.toSet());
  }
}
