package dev.rocky.compile;

import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.NodeId;
import dev.rocky.function.Body;
import dev.rocky.function.Function;
import dev.rocky.project.Located;
import dev.rocky.project.ModelDefinition;
import dev.rocky.project.Project;
import dev.rocky.project.SqlText;
import dev.rocky.sql.SqlSyntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Scans and binds each node's SQL, and runs the checks that need no other node's result. */
final class Drafting {
  private final KnownTexts texts;
  private final Binder binder;
  private final SqlSyntax syntax;
  private final Map<String, String> vars;
  private final TextCheck textCheck;
  private final DependsOnCheck dependsOnCheck;
  private final Map<NodeId, List<Diagnostic>> loadFindings = new HashMap<>();

  Drafting(
      Project project,
      KnownTexts texts,
      Binder binder,
      SqlSyntax syntax,
      Map<String, String> vars) {
    this.texts = texts;
    this.binder = binder;
    this.syntax = syntax;
    this.vars = vars;
    this.textCheck = new TextCheck(syntax, vars.keySet(), binder.functions());
    this.dependsOnCheck = new DependsOnCheck(project);
    for (Diagnostic finding : project.diagnostics()) {
      if (finding.subject() != null) {
        loadFindings.computeIfAbsent(finding.subject(), key -> new ArrayList<>()).add(finding);
      }
    }
  }

  Draft function(Function function) {
    List<Diagnostic> found = new ArrayList<>(loadFindings.getOrDefault(function.node(), List.of()));
    SqlText text = function.onlyOverload().body().match(Body.Expression::sql);
    ScannedSql body = texts.scan(text, syntax, vars);
    if (wasRead(text, found)) {
      found.addAll(textCheck.body(body, function.onlyOverload()));
    }
    BoundSql sql = binder.bind(body, null, found::add);
    return new Draft(function.node(), sql, sql.needs(), List.copyOf(found));
  }

  Draft model(PlacedModel placed) {
    ModelDefinition model = placed.definition();
    List<Diagnostic> found = new ArrayList<>(loadFindings.getOrDefault(model.id(), List.of()));
    ScannedSql query = texts.scan(model.sql(), syntax, vars);
    if (wasRead(model.sql(), found)) {
      found.addAll(textCheck.query(query));
    }
    BoundSql sql = binder.bind(query, placed, found::add);
    found.addAll(dependsOnCheck.inspect(model, sql));
    if (placed.isEphemeral() && !model.assertions().isEmpty()) {
      String message =
          placed.name() + " is ephemeral, so it has no table for its [[tests]] to read";
      found.add(
          Diagnostic.of(Code.E038, model.strategy().span(), message)
              .suggest("move the tests to a model that reads it, or make it a view"));
    }
    return new Draft(model.id(), sql, upstream(model, sql), List.copyOf(found));
  }

  private List<NodeId> upstream(ModelDefinition model, BoundSql sql) {
    Set<NodeId> upstream = new TreeSet<>(sql.needs());
    // A model may read the rows that it wrote last time.
    upstream.remove(model.id());
    for (String name : Located.values(model.dependsOn())) {
      // Any other name is that of a model on another warehouse.
      if (binder.models().named(name) != null) {
        upstream.add(NodeId.model(name));
      } else {
        binder.seeds().named(name).ifPresent(upstream::add);
      }
    }
    return List.copyOf(upstream);
  }

  /** A file that could not be read has no text, and already has its error. */
  private static boolean wasRead(SqlText sql, List<Diagnostic> loadFindings) {
    return !sql.text().isBlank() || loadFindings.stream().noneMatch(Diagnostic::isError);
  }
}
