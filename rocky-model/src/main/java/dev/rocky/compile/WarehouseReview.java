package dev.rocky.compile;

import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.Span;
import dev.rocky.diagnostic.UserError;
import dev.rocky.function.Function;
import dev.rocky.project.Located;
import dev.rocky.project.ModelDefinition;
import dev.rocky.project.SeedDefinition;
import dev.rocky.project.Strategy;
import dev.rocky.project.Target;
import dev.rocky.project.seed.SeedTable;
import dev.rocky.sql.SqlFacts;
import dev.rocky.warehouse.Capability;
import dev.rocky.warehouse.Dialect;
import dev.rocky.warehouse.Finding;
import dev.rocky.warehouse.Relation;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Asks a warehouse what it would refuse or leave out, and finds the place of each answer. */
record WarehouseReview(Dialect dialect) {

  List<Diagnostic> function(Function function, Relation relation, ScannedSql body) {
    if (!dialect.can(Capability.FUNCTIONS)) {
      String message = "no function can be created on " + dialect.displayName();
      return List.of(
          Diagnostic.of(Code.E051, function.target().name().span(), message)
              .suggest("deploy it to a warehouse that has SQL functions"));
    }
    String text = body.sent().of(body.text());
    UnaryOperator<String> uncommented =
        sql -> SqlFacts.scan(sql, dialect.syntax()).statement().of(sql);
    return dialect
        .review(SqlRenderer.spec(function.onlyOverload(), relation, text, dialect, uncommented))
        .stream()
        .map(finding -> diagnostic(finding, Code.E051, place(finding.part(), function, body)))
        .toList();
  }

  List<Diagnostic> model(PlacedModel placed, ScannedSql query) {
    ModelDefinition model = placed.definition();
    String text = query.sent().of(query.text());
    return dialect.review(placed.relation(), model.strategy().value(), text).stream()
        .map(finding -> diagnostic(finding, Code.E512, place(finding.part(), model, query)))
        .toList();
  }

  List<Diagnostic> seed(SeedDefinition seed, Relation relation) {
    return dialect.review(relation, new Strategy.FullRefresh(), "SELECT 1").stream()
        .map(finding -> diagnostic(finding, Code.E511, seed.target().name().span()))
        .toList();
  }

  /** A type without a size, such as DECIMAL, keeps more digits on one warehouse than on another. */
  Optional<UserError> rounding(SeedTable seed) {
    return seed.rounding(dialect.semantics().typeMeanings());
  }

  private static Diagnostic diagnostic(Finding finding, Code refusal, Span place) {
    Code code = finding.level() == Finding.Level.REFUSAL ? refusal : Code.I502;
    Diagnostic diagnostic = Diagnostic.of(code, place, finding.message());
    return finding.suggestion() == null ? diagnostic : diagnostic.suggest(finding.suggestion());
  }

  private static Span place(Finding.Part part, Function function, ScannedSql body) {
    Span name = function.target().name().span();
    return switch (part) {
      case TARGET -> place(function.target());
      case ARGUMENTS ->
          function.onlyOverload().parameters().isEmpty()
              ? name
              : function.onlyOverload().parameters().get(0).name().span();
      case RETURNS -> function.onlyOverload().signature().returns().span();
      case BODY -> body.span(body.facts().statement());
      case DETERMINISTIC -> function.onlyOverload().deterministic().map(Located::span).orElse(name);
      case GRANTS -> function.onlyOverload().metadata().grants().map(Located::span).orElse(name);
      case NAME, DESCRIPTION, STRATEGY -> name;
    };
  }

  private static Span place(Finding.Part part, ModelDefinition model, ScannedSql query) {
    return switch (part) {
      case NAME -> model.target().name().span();
      case TARGET -> place(model.target());
      case BODY -> query.span(query.facts().statement());
      case STRATEGY -> model.strategy().span();
      case ARGUMENTS, RETURNS, DESCRIPTION, DETERMINISTIC, GRANTS -> model.name().span();
    };
  }

  private static Span place(Target target) {
    return target.catalog().or(target::schema).orElse(target.name()).span();
  }
}
