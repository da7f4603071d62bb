package dev.rocky.compile.check;

import dev.rocky.compile.analysis.AnalyzedQuery;
import dev.rocky.compile.analysis.QueryAnalyzer;
import dev.rocky.compile.analysis.SqlInput;
import dev.rocky.compile.analysis.result.Determinism;
import dev.rocky.compile.analysis.result.ModelAnalysis;
import dev.rocky.compile.check.subject.CheckedModel;
import dev.rocky.project.ModelDefinition;
import dev.rocky.project.ProjectSettings;
import dev.rocky.sql.parse.Parse;
import dev.rocky.sql.parse.SqlParser;
import dev.rocky.sql.token.Tokens;
import dev.rocky.sql.tree.Query;
import java.util.Optional;

/** Analyses one model and runs every check on it. It is pure, so any thread may call it. */
public final class ModelChecks {
  private ModelChecks() {}

  public static ModelAnalysis inspect(
      ModelDefinition model, SqlInput input, ProjectSettings settings) {
    Tokens tokens = Tokens.of(input.sql(), input.dialect().syntax());
    Parse<Query> parse = SqlParser.query(tokens);
    Optional<Query> tree = parse.toOptional();
    AnalyzedQuery own =
        tree.isPresent() ? QueryAnalyzer.query(tree.get(), input) : AnalyzedQuery.UNKNOWN;
    AnalyzedQuery output = own.completedBy(model, input.facts().statement());
    var subject = new CheckedModel(model, settings, input, tokens, parse, own, output);
    Determinism determinism = DeterminismCheck.of(input, tokens, own.findings());
    return new ModelAnalysis(
        output.shape(),
        Check.MODEL.inspect(subject),
        tree.isPresent(),
        tree.isPresent() ? determinism : determinism.with(Determinism.UNPROVEN));
  }
}
