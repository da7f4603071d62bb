package dev.rocky.compile;

import dev.rocky.compile.check.project.DisabledReadCheck;
import dev.rocky.compile.request.TargetScope;
import dev.rocky.compile.request.WarningPolicy;
import dev.rocky.compile.resolve.Binder;
import dev.rocky.compile.resolve.BoundSql;
import dev.rocky.compile.resolve.PlacedModel;
import dev.rocky.compile.resolve.Placement;
import dev.rocky.compile.resolve.ResolvedNode;
import dev.rocky.compile.resolve.ScannedSql;
import dev.rocky.compile.result.CompiledModel;
import dev.rocky.compile.result.CompiledSqlTest;
import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.Span;
import dev.rocky.graph.NodeId;
import dev.rocky.graph.Reach;
import dev.rocky.parallel.Workers;
import dev.rocky.project.ModelDefinition;
import dev.rocky.project.Project;
import dev.rocky.project.SqlTest;
import dev.rocky.sql.token.Tokens;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Resolves the SQL tests that belong to one warehouse, and checks them once all nodes are. */
final class SqlTestPhase {
  private static final Set<String> QUERY_STARTS =
      Set.of("SELECT", "WITH", "VALUES", "FROM", "TABLE", "(");
  private static final Pattern JINJA =
      Pattern.compile(
          "\\{\\{-?\\s*(ref|source|config|var)\\s*\\(|\\{%-?\\s*(test|set|if|for|macro)\\s");

  /** These are about the table that a query makes, and a test makes none. */
  private static final Set<Code> ONLY_OF_MODELS =
      Set.of(Code.UNCERTAIN_OUTPUT_NAMES, Code.UNMASKED_CLASSIFICATION);

  private record Draft(
      SqlTest test, PlacedModel placed, ResolvedNode resolved, List<NodeId> needs) {}

  private final Project project;
  private final TargetScope scope;
  private final Binder binder;
  private final Placement placement;
  private final List<Draft> drafts = new ArrayList<>();
  private final List<Diagnostic> strays = new ArrayList<>();
  private final List<Diagnostic> diagnostics = new ArrayList<>();

  SqlTestPhase(Project project, TargetScope scope, Binder binder, Placement placement) {
    this.project = project;
    this.scope = scope;
    this.binder = binder;
    this.placement = placement;
  }

  /**
   * What a test calls is added to each model that it reads, so that a deploy of the model brings it
   * along.
   */
  void resolve(ResolvePhase resolving, Map<NodeId, ResolvedNode> nodes) {
    List<ModelDefinition> elsewhere =
        project.sqlTests().isEmpty()
            ? List.of()
            : project.models().stream()
                .filter(model -> binder.models().named(model.name().value()) == null)
                .toList();
    for (SqlTest test : project.sqlTests()) {
      var placed = new PlacedModel(test.query(), placement.of(test.query().target()), List.of());
      ResolvedNode resolved = resolving.model(placed);
      Optional<String> stray = test.unreadable().or(() -> whyNoTest(resolved.sql().scanned()));
      if (stray.isPresent()) {
        strays.add(
            test.declared()
                ? Diagnostic.of(
                        Code.INVALID_TEST, test.span(), "this cannot be a test: " + stray.get())
                    .suggest("write one query that must return no row, or set enabled = false")
                : notRun(test, stray.get()));
        continue;
      }
      List<NodeId> needs =
          List.copyOf(
              new TreeSet<>(
                  Reach.from(
                      resolved.upstream(),
                      id ->
                          binder.comesAlong(id)
                              ? Objects.requireNonNull(nodes.get(id)).upstream()
                              : List.of())));
      List<NodeId> tables =
          needs.stream().filter(id -> id.isModel() && !binder.comesAlong(id)).toList();
      if (runsHere(resolved.sql(), tables, elsewhere)) {
        drafts.add(new Draft(test, placed, resolved, needs));
        tables.forEach(
            id ->
                nodes.computeIfPresent(
                    id, (key, model) -> resolving.withTest(model, resolved.sql())));
      }
    }
  }

  Map<NodeId, CompiledSqlTest> check(CheckPhase checking, WarningPolicy warnings) {
    Map<NodeId, CompiledSqlTest> tests = new LinkedHashMap<>();
    diagnostics.addAll(warnings.apply(strays));
    Iterator<Draft> each = drafts.iterator();
    for (CheckPhase.Finished finished :
        Workers.map(
            drafts, draft -> checking.query(draft.placed(), draft.resolved(), ONLY_OF_MODELS))) {
      Draft draft = each.next();
      tests.put(
          draft.test().id(),
          new CompiledSqlTest(draft.test(), (CompiledModel) finished.node(), draft.needs()));
      diagnostics.addAll(finished.diagnostics());
    }
    return Collections.unmodifiableMap(tests);
  }

  List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  /** The warnings about files that are not run, whether or not the build shows them. */
  List<Diagnostic> filesNotRun() {
    return strays.stream().filter(stray -> !stray.isError()).toList();
  }

  /** Other tools keep their files under tests/ too, so one with no sidecar is no error. */
  private static Diagnostic notRun(SqlTest test, String reason) {
    return Diagnostic.of(
            Code.STRAY_FILE,
            Span.startOf(test.span().file()),
            "this is not run as a test: " + reason)
        .suggest("a test is one query that must return no row")
        .suggest(
            "if it is no test, set enabled = false in its sidecar, or in a _defaults.toml in its folder");
  }

  private Optional<String> whyNoTest(ScannedSql sql) {
    if (JINJA.matcher(sql.text()).find()) {
      return Optional.of("it has Jinja, where plain names would do");
    }
    if (sql.facts().innerSemicolon().isPresent()) {
      return Optional.of("it has several statements");
    }
    Tokens tokens = Tokens.withinLimit(sql.facts().statement().of(sql.text()), binder.syntax());
    return Optional.of("it is no query")
        .filter(
            reason ->
                sql.facts().tooDeep().isEmpty()
                    && QUERY_STARTS.stream().noneMatch(word -> tokens.is(0, word)));
  }

  /**
   * A test runs where the models that it reads are built. One that reads none goes with the first
   * pipeline.
   */
  private boolean runsHere(BoundSql sql, List<NodeId> tables, List<ModelDefinition> elsewhere) {
    if (tables.isEmpty()) {
      return scope.isChosen(project.pipelines().get(0))
          && new DisabledReadCheck(elsewhere, placement).inspect(sql, List.of()).isEmpty();
    }
    return tables.stream().anyMatch(id -> !binder.models().get(id).pipelines().isEmpty());
  }
}
