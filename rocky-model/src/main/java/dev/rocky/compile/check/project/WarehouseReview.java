package dev.rocky.compile.check.project;

import dev.rocky.compile.render.SqlRenderer;
import dev.rocky.compile.resolve.BoundSql;
import dev.rocky.compile.resolve.PlacedModel;
import dev.rocky.compile.resolve.ScannedSql;
import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.Span;
import dev.rocky.diagnostic.UserError;
import dev.rocky.function.Function;
import dev.rocky.function.Overload;
import dev.rocky.project.ModelDefinition;
import dev.rocky.project.SeedDefinition;
import dev.rocky.project.Strategy;
import dev.rocky.project.seed.SeedTable;
import dev.rocky.setting.Located;
import dev.rocky.setting.Target;
import dev.rocky.sql.scan.SqlFacts;
import dev.rocky.warehouse.dialect.Capability;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.dialect.UserStatement;
import dev.rocky.warehouse.dialect.WarehouseFinding;
import dev.rocky.warehouse.name.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Asks a warehouse what it would refuse or leave out, and finds the place of each answer. */
public record WarehouseReview(Dialect dialect) {

  public List<Diagnostic> function(Function function, Relation relation, BoundSql sql) {
    if (function.isExternal()) {
      return List.of();
    }
    Optional<Diagnostic> bodyless = BodylessCheck.inspect(function, dialect);
    if (bodyless.isPresent()) {
      return List.of(bodyless.get());
    }
    if (!dialect.can(Capability.FUNCTIONS)) {
      String message = "no function can be created on " + dialect.displayName();
      return List.of(
          Diagnostic.of(Code.INVALID_FUNCTION_OR_CALL, function.target().name().span(), message)
              .suggest("deploy it to a warehouse that has SQL functions"));
    }
    List<Diagnostic> found = new ArrayList<>(new OverloadCheck(dialect).overloads(function));
    for (int at = 0; at < function.overloads().size(); at++) {
      if (!function.overloads().get(at).isExternal()) {
        found.addAll(
            overload(
                function.overloads().get(at),
                function.target(),
                relation,
                sql.overloads().get(at).code().scanned()));
      }
    }
    return found;
  }

  private List<Diagnostic> overload(
      Overload function, Target target, Relation relation, ScannedSql body) {
    Optional<UserStatement> statement =
        function
            .statement()
            .map(
                each ->
                    new UserStatement(
                        each.keywords(),
                        each.definition().text(),
                        List.of(),
                        List.of(),
                        false,
                        false));
    String text = body.sent().of(body.text());
    UnaryOperator<String> uncommented =
        sql -> SqlFacts.scan(sql, dialect.syntax()).statement().of(sql);
    return dialect
        .review(
            SqlRenderer.spec(
                function,
                relation,
                function.signature().respelled(UnaryOperator.identity(), uncommented),
                text,
                statement,
                dialect))
        .stream()
        .map(
            finding ->
                diagnostic(
                    finding,
                    Code.INVALID_FUNCTION_OR_CALL,
                    place(finding.part(), function, target, body)))
        .toList();
  }

  public List<Diagnostic> model(PlacedModel placed, ScannedSql query) {
    ModelDefinition model = placed.definition();
    String text = query.sent().of(query.text());
    List<Diagnostic> found = new ArrayList<>();
    for (WarehouseFinding finding :
        dialect.review(placed.relation(), model.strategy().value(), text)) {
      found.add(diagnostic(finding, Code.WAREHOUSE_REFUSAL, place(finding.part(), model, query)));
    }
    found.addAll(new TableSettingsCheck(dialect).inspect(model));
    return found;
  }

  public List<Diagnostic> seed(SeedDefinition seed, Relation relation) {
    return dialect.review(relation, new Strategy.FullRefresh(), "SELECT 1").stream()
        .map(finding -> diagnostic(finding, Code.INVALID_SEED, seed.target().name().span()))
        .toList();
  }

  /** A type without a size, such as DECIMAL, keeps more digits on one warehouse than on another. */
  public Optional<UserError> rounding(SeedTable seed) {
    return seed.rounding(dialect.semantics().typeMeanings());
  }

  private static Diagnostic diagnostic(WarehouseFinding finding, Code refusal, Span place) {
    Code code = finding.level() == WarehouseFinding.Level.REFUSAL ? refusal : Code.IGNORED_SETTING;
    Diagnostic diagnostic = Diagnostic.of(code, place, finding.message());
    return finding.suggestion() == null ? diagnostic : diagnostic.suggest(finding.suggestion());
  }

  private static Span place(
      WarehouseFinding.Part part, Overload function, Target target, ScannedSql body) {
    Span name = function.name().span();
    return switch (part) {
      case TARGET -> place(target);
      case ARGUMENTS ->
          function.parameters().isEmpty() ? name : function.parameters().get(0).name().span();
      case RETURNS -> function.signature().returns().span();
      case BODY -> body.span(body.facts().statement());
      case DETERMINISTIC -> function.deterministic().map(Located::span).orElse(name);
      case GRANTS -> function.metadata().grants().map(Located::span).orElse(name);
      case NAME, DESCRIPTION, STRATEGY -> name;
    };
  }

  private static Span place(WarehouseFinding.Part part, ModelDefinition model, ScannedSql query) {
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
