package dev.rocky.compile;

import dev.rocky.compile.cache.Memo;
import dev.rocky.compile.check.project.HandlerCheck;
import dev.rocky.compile.fingerprint.Fingerprint;
import dev.rocky.compile.fingerprint.Fingerprints;
import dev.rocky.compile.request.CompileRequest;
import dev.rocky.compile.request.TargetScope;
import dev.rocky.compile.resolve.Binder;
import dev.rocky.compile.resolve.FunctionIndex;
import dev.rocky.compile.resolve.KnownTexts;
import dev.rocky.compile.resolve.ModelIndex;
import dev.rocky.compile.resolve.PlacedModel;
import dev.rocky.compile.resolve.Placement;
import dev.rocky.compile.resolve.ResolvedNode;
import dev.rocky.compile.resolve.SeedIndex;
import dev.rocky.compile.result.CompiledNode;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.compile.source.SeedContents;
import dev.rocky.compile.source.SourceReader;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.Redactor;
import dev.rocky.function.Function;
import dev.rocky.function.JavaFunction;
import dev.rocky.graph.Graph;
import dev.rocky.graph.NodeId;
import dev.rocky.graph.Reach;
import dev.rocky.parallel.Workers;
import dev.rocky.project.Adapter;
import dev.rocky.project.ModelDefinition;
import dev.rocky.project.Pipeline;
import dev.rocky.project.Project;
import dev.rocky.project.SeedDefinition;
import dev.rocky.warehouse.Warehouse;
import dev.rocky.warehouse.Warehouses;
import dev.rocky.warehouse.dialect.QuerySemantics;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Compiles the project for one warehouse: resolves every node's names, then checks the nodes in
 * dependency order.
 */
final class TargetCompiler {
  /** A compiled target, and what was found in each of its nodes and in its SQL tests. */
  record Result(
      CompiledTarget target,
      Map<NodeId, List<Diagnostic>> diagnostics,
      List<Diagnostic> ofSqlTests) {}

  private final Project project;
  private final CompileRequest request;
  private final TargetScope scope;

  private final Adapter adapter;
  private final Warehouse warehouse;
  private final HandlerCheck.Linked linked;
  private final Placement placement;
  private final ModelIndex models;
  private final FunctionIndex functions;
  private final Binder binder;
  private final ResolvePhase resolving;
  private final Map<NodeId, ResolvedNode> drafts = new LinkedHashMap<>();

  TargetCompiler(Project project, CompileRequest request, TargetScope scope, KnownTexts texts) {
    this.project = project;
    this.request = request;
    this.scope = scope;

    this.adapter = project.adapter(scope.adapter());
    Warehouse plain = Warehouses.of(adapter);
    this.linked = HandlerCheck.link(project.functions(), request.classPath(), plain.dialect());
    this.warehouse = plain.running(JavaFunction.among(linked.functions()));
    this.placement = new Placement(project, scope, warehouse.dialect());
    this.models = new ModelIndex(placedModels(), placement);
    this.functions = new FunctionIndex(linked.functions(), warehouse.dialect());
    this.binder =
        new Binder(
            models,
            functions,
            new SeedIndex(project.seeds(), placement),
            warehouse.dialect().syntax());
    this.resolving = new ResolvePhase(project, texts, binder, warehouse.dialect(), request.vars());
  }

  /**
   * Asks for the sources' columns as late as possible, since another thread is still reading them.
   */
  Result compile(
      Supplier<SourceReader.Result> sources,
      Optional<Memo<NodeAnalysis>> analyses,
      Optional<Set<NodeId>> neededByWhole) {
    Graph graph = draftAll();
    var sqlTests = new SqlTestPhase(project, scope, binder, placement);
    sqlTests.resolve(resolving, drafts);
    Map<NodeId, Fingerprint> fingerprints = fingerprints(graph);
    var checks = new ProjectChecks(project, adapter, binder, placement, graph, drafts);
    Map<NodeId, List<Diagnostic>> ofSeeds = new HashMap<>();
    Consumer<Diagnostic> report =
        found -> {
          NodeId id = Objects.requireNonNull(found.subject());
          if (id.isSeed()) {
            ofSeeds.computeIfAbsent(id, key -> new ArrayList<>()).add(found);
          }
          drafts.computeIfPresent(id, (key, draft) -> draft.with(found));
        };
    linked.diagnostics().forEach(report);
    checks.run(report);
    Set<NodeId> needed = neededByWhole.orElseGet(this::neededFunctions);
    Redactor redactor =
        Redactor.ofVariables(
            request.vars(),
            project.adapters().values().stream().flatMap(each -> each.secrets().stream()).toList());
    var analyzer =
        new NodeAnalyzer(
            project.settings(),
            warehouse.dialect(),
            functions,
            sources.get().schemas(),
            analyses,
            redactor);
    var finishing =
        new CheckPhase(project, request.warnings(), binder, placement, analyzer, needed);
    for (SeedDefinition seed : project.seeds()) {
      finishing.keep(
          seed,
          sources.get().seeds().getOrDefault(seed.id(), SeedContents.UNREAD),
          ofSeeds.getOrDefault(seed.id(), List.of()));
    }
    for (List<NodeId> layer : graph.layers()) {
      Workers.map(
              layer.stream().filter(drafts::containsKey).toList(),
              id -> finishing.finish(draft(id), Objects.requireNonNull(fingerprints.get(id))))
          .forEach(finishing::keep);
    }
    var target =
        new CompiledTarget(
            adapter,
            warehouse,
            placement,
            sources.get().schemas(),
            scope.chosen(),
            Collections.unmodifiableMap(finishing.nodes()),
            sqlTests.check(finishing, request.warnings()),
            sqlTests.filesNotRun(),
            graph,
            drafts.values().stream().allMatch(each -> each.sql().sidecar().usedByTests().isEmpty())
                ? graph
                : new Graph(
                    finishing.nodes().values().stream()
                        .collect(Collectors.toMap(CompiledNode::id, CompiledNode::uses))),
            binder,
            Collections.unmodifiableSet(needed),
            redactor,
            checks.areLocal() ? finishing.selfContained() : Set.of());
    Map<NodeId, List<Diagnostic>> diagnostics = new HashMap<>(finishing.diagnostics());
    functions
        .ignored()
        .forEach(each -> diagnostics.put(each.subject(), request.warnings().apply(List.of(each))));
    return new Result(target, diagnostics, sqlTests.diagnostics());
  }

  /** Parses nothing: fingerprints come from tokens. */
  Map<NodeId, Fingerprint> fingerprints() {
    return fingerprints(draftAll());
  }

  private Map<NodeId, Fingerprint> fingerprints(Graph graph) {
    List<ResolvedNode> ordered =
        graph.layers().stream()
            .flatMap(List::stream)
            .filter(drafts::containsKey)
            .map(this::draft)
            .toList();
    return Fingerprints.of(ordered, binder, warehouse.dialect().syntax());
  }

  private Graph draftAll() {
    Workers.map(functions.all(), resolving::function).forEach(each -> drafts.put(each.id(), each));
    Workers.map(models.all(), resolving::model).forEach(each -> drafts.put(each.id(), each));
    if (functions.overloadsBuiltIns() || functions.hasRowFunctions()) {
      BuiltInCalls.untie(graph(), functions, drafts);
    }
    Graph graph = graph();
    if (graph.cycles().isEmpty()
        || !warehouse.dialect().semantics().has(QuerySemantics.Trait.RECURSIVE_FUNCTIONS)) {
      return graph;
    }
    MutualRecursion.untie(graph, functions, drafts);
    return graph();
  }

  private Graph graph() {
    // The drafts come nearly sorted, which spares the graph most of its sorting.
    Map<NodeId, List<NodeId>> upstream = new LinkedHashMap<>(2 * drafts.size());
    drafts.forEach((id, draft) -> upstream.put(id, draft.upstream()));
    project.seeds().forEach(seed -> upstream.put(seed.id(), List.of()));
    return new Graph(upstream);
  }

  private List<PlacedModel> placedModels() {
    Map<String, List<Pipeline>> loaders = scope.pipelinesByModel();
    List<PlacedModel> placed = new ArrayList<>();
    for (ModelDefinition model : project.models()) {
      List<Pipeline> pipelines = loaders.get(model.name().value());
      if (pipelines != null) {
        List<String> chosen = new ArrayList<>(pipelines.size());
        for (Pipeline pipeline : pipelines) {
          if (scope.isChosen(pipeline)) {
            chosen.add(pipeline.name());
          }
        }
        placed.add(new PlacedModel(model, placement.of(model.target()), List.copyOf(chosen)));
      }
    }
    return placed;
  }

  /**
   * A model of a pipeline that was not chosen is only read, so the functions that it calls are not
   * needed.
   */
  private Set<NodeId> neededFunctions() {
    Set<NodeId> open = new LinkedHashSet<>();
    for (PlacedModel model : models.all()) {
      if (!model.pipelines().isEmpty()) {
        open.addAll(comingAlongWith(model.id()));
      }
    }
    // A project with nothing of its own is there to deploy its libraries.
    boolean hasOwn = functions.all().stream().anyMatch(each -> each.library().isEmpty());
    for (Function function : functions.all()) {
      if (function.isPublished()
          || (project.models().isEmpty() && (function.library().isEmpty() || !hasOwn))) {
        open.add(function.node());
      }
    }
    Set<NodeId> reached = Reach.from(open, this::comingAlongWith);
    reached.removeIf(NodeId::isModel);
    return reached;
  }

  /** The functions and ephemeral models that a deploy of the node needs directly. */
  private List<NodeId> comingAlongWith(NodeId id) {
    if (id.isFunction() && functions.named(id.name()).isExternal()) {
      return List.of();
    }
    List<NodeId> used = new ArrayList<>(draft(id).upstream());
    used.addAll(draft(id).sql().sidecar().usedOnTarget());
    used.removeIf(each -> !binder.comesAlong(each));
    return used;
  }

  private ResolvedNode draft(NodeId id) {
    return Objects.requireNonNull(drafts.get(id));
  }
}
