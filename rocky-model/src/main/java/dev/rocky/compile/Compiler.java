package dev.rocky.compile;

import dev.rocky.compile.cache.CacheDirectory;
import dev.rocky.compile.cache.Digest;
import dev.rocky.compile.cache.Memo;
import dev.rocky.compile.check.project.UnreadVariableCheck;
import dev.rocky.compile.fingerprint.Fingerprint;
import dev.rocky.compile.fingerprint.Fingerprints;
import dev.rocky.compile.request.CompileRequest;
import dev.rocky.compile.request.TargetScope;
import dev.rocky.compile.resolve.KnownTexts;
import dev.rocky.compile.resolve.Placement;
import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.compile.result.EarlierProject;
import dev.rocky.compile.result.TestDigests;
import dev.rocky.compile.source.SeedContents;
import dev.rocky.compile.source.SourceReader;
import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.UserError;
import dev.rocky.graph.NodeId;
import dev.rocky.parallel.Workers;
import dev.rocky.project.Adapter;
import dev.rocky.project.Pipeline;
import dev.rocky.project.Project;
import dev.rocky.project.ProjectData;
import dev.rocky.project.SeedDefinition;
import dev.rocky.project.load.ProjectLoader;
import dev.rocky.project.load.ProjectLoader.Extent;
import dev.rocky.project.load.folder.ProjectFiles;
import dev.rocky.project.toml.TomlParser;
import dev.rocky.setting.Located;
import dev.rocky.warehouse.Warehouses;
import dev.rocky.warehouse.dialect.Capability;
import dev.rocky.warehouse.name.Relation;
import dev.rocky.warehouse.session.Drivers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Loads and checks a project. It needs no warehouse and no credential. */
public final class Compiler {
  private final CacheDirectory cache;
  private final SourceReader sourceReader;
  private final Map<String, Memo<NodeAnalysis>> analyses = new HashMap<>();
  private final KnownTexts texts = new KnownTexts();

  /**
   * Makes a compiler that may be used again and again, though by one thread at a time.
   *
   * @param drivers supplies DuckDB, which learns the sources' columns from the sample data
   * @param cacheDirectory where work is kept for later processes
   */
  public Compiler(Drivers drivers, Optional<Path> cacheDirectory) {
    this.cache = new CacheDirectory(cacheDirectory);
    this.sourceReader = new SourceReader(drivers, cache);
  }

  /**
   * A mistake in the project is a diagnostic. Only a request that names a pipeline or an adapter
   * that is not there throws {@link UserError}.
   */
  public Compilation compile(CompileRequest request) {
    return compile(early -> texts.load(request, early), request, Optional.empty());
  }

  /**
   * Compiles as if the hidden files were not there, and leaves the whole project's cache alone.
   *
   * @param neededFunctions the functions that the whole project needs
   */
  public Compilation compileWithout(
      Set<String> hidden, Set<NodeId> neededFunctions, CompileRequest request) {
    return compileHiding(hidden, request, Optional.of(neededFunctions));
  }

  /** Compiles the whole project as it would be once some files are removed, as by a rename. */
  public Compilation compileAfterRemoving(Set<String> removed, CompileRequest request) {
    return compileHiding(removed, request, Optional.empty());
  }

  private Compilation compileHiding(
      Set<String> hidden, CompileRequest request, Optional<Set<NodeId>> neededByWhole) {
    Extent extent = neededByWhole.isPresent() ? Extent.PART : Extent.WHOLE;
    TomlParser toml = TomlParser.filling(request.environment());
    ProjectFiles files =
        ProjectFiles.of(request.directory(), request.readable(), toml, request.unsaved(), hidden);
    return compile(
        early -> ProjectLoader.load(files, extent, request.libraries(), early),
        request,
        neededByWhole);
  }

  /** {@code neededByWhole} is given if the project is only a part of the real one. */
  private Compilation compile(
      Function<Consumer<ProjectData>, Project> loader,
      CompileRequest request,
      Optional<Set<NodeId>> neededByWhole) {
    // Starting DuckDB takes as long as loading a thousand models, so the two overlap.
    var data = new CompletableFuture<ProjectData>();
    CompletableFuture<SourceReader.Result> sources =
        data.thenCompose(found -> Workers.start(() -> sourceReader.read(found)));
    try {
      return compile(
          loader.apply(data::complete), request, () -> Workers.await(sources), neededByWhole);
    } finally {
      // A goal that fails must not end the process while DuckDB is at work.
      data.cancel(false);
      sources.handle((result, failure) -> true).join();
    }
  }

  private Compilation compile(
      Project project,
      CompileRequest request,
      Supplier<SourceReader.Result> sources,
      Optional<Set<NodeId>> neededByWhole) {
    List<TargetScope> scopes = TargetScope.of(project, request);
    Set<Diagnostic> found =
        new LinkedHashSet<>(request.warnings().apply(loadFindings(project, scopes)));
    if (neededByWhole.isEmpty()) {
      found.addAll(
          request.warnings().apply(UnreadVariableCheck.inspect(project, request.mustBeRead())));
    }
    List<TargetCompiler.Result> results = new ArrayList<>();
    for (TargetScope scope : scopes) {
      if (hasWarehouse(project, request, scope, found)) {
        Optional<Memo<NodeAnalysis>> memo =
            neededByWhole.isEmpty()
                ? Optional.of(analyses.computeIfAbsent(scope.adapter(), this::storedAnalyses))
                : Optional.empty();
        results.add(
            new TargetCompiler(project, request, scope, texts)
                .compile(sources, memo, neededByWhole));
        memo.ifPresent(Memo::endRound);
      }
    }
    found.addAll(request.warnings().apply(sources.get().diagnostics()));
    return gather(project, results, found);
  }

  private static Compilation gather(
      Project project, List<TargetCompiler.Result> results, Set<Diagnostic> found) {
    List<CompiledTarget> targets = results.stream().map(TargetCompiler.Result::target).toList();
    for (TargetCompiler.Result result : results) {
      found.addAll(result.ofSqlTests());
      result
          .diagnostics()
          .forEach(
              (node, diagnostics) -> {
                if (!diagnostics.isEmpty() && counts(node, result.target(), targets)) {
                  found.addAll(diagnostics);
                }
              });
    }
    return new Compilation(project, targets, found.stream().sorted(Diagnostic.ORDER).toList());
  }

  /**
   * Each node's fingerprint and place, for {@code state:modified}. It skips the checks, which cost
   * far more.
   */
  public EarlierProject asEarlier(CompileRequest request, CompiledTarget now) {
    Placement placement = now.placement();
    Project project = texts.load(request, data -> {});
    Map<NodeId, Fingerprint> fingerprints = new HashMap<>();
    for (SeedDefinition seed : project.data().seeds()) {
      fingerprints.put(
          seed.id(), Fingerprints.of(seed, SeedContents.read(project.directory(), seed)));
    }
    for (TargetScope scope : TargetScope.of(project, request)) {
      if (hasWarehouse(project, request, scope, new HashSet<>())) {
        new TargetCompiler(project, request, scope, texts)
            .fingerprints()
            .forEach(fingerprints::putIfAbsent);
      }
    }
    Map<NodeId, Relation> places = new HashMap<>();
    project.models().forEach(model -> places.put(model.id(), placement.of(model.target())));
    project
        .functions()
        .forEach(function -> places.put(function.node(), placement.of(function.target())));
    Map<NodeId, EarlierProject.Stored> stored = new HashMap<>();
    fingerprints.forEach(
        (node, its) ->
            stored.put(
                node, new EarlierProject.Stored(its.value(), its.ownLogic(), its.options())));
    return EarlierProject.of(stored, places, now).withTests(TestDigests.of(project));
  }

  private Memo<NodeAnalysis> storedAnalyses(String adapter) {
    return new Memo<>(
        cache,
        "analyses-" + Digest.of(adapter).substring(0, 8),
        NodeAnalysis::read,
        NodeAnalysis::store);
  }

  /** The loader's findings, except those about models of pipelines that were not chosen. */
  private static List<Diagnostic> loadFindings(Project project, List<TargetScope> scopes) {
    Set<String> unchosen = new HashSet<>();
    project.pipelines().forEach(pipeline -> unchosen.addAll(pipeline.models()));
    for (TargetScope scope : scopes) {
      scope.chosen().forEach(pipeline -> pipeline.models().forEach(unchosen::remove));
    }
    return project.diagnostics().stream()
        .filter(
            each ->
                each.subject() == null
                    || !each.subject().isModel()
                    || !unchosen.contains(each.subject().name()))
        .toList();
  }

  private static boolean hasWarehouse(
      Project project, CompileRequest request, TargetScope scope, Set<Diagnostic> found) {
    Adapter adapter = project.adapters().get(scope.adapter());
    if (adapter == null) {
      if (found.stream()
          .noneMatch(each -> each.isError() && each.span().file().equals(Project.FILE))) {
        request.target().ifPresent(project::adapter);
        scope.chosen().forEach(pipeline -> found.add(unknownAdapter(project, pipeline)));
      }
      return false;
    }
    Located<String> type = adapter.type();
    if (type.value().isEmpty()
        && project.diagnostics().stream()
            .anyMatch(each -> each.isError() && each.span().file().equals(Project.FILE))) {
      return false; // The loader has said why.
    }
    if (!Warehouses.types().contains(type.value())) {
      found.add(
          Diagnostic.of(
                  Code.BAD_SETTING,
                  type.span(),
                  "the adapter type " + type.value() + " is not handled")
              .suggestNearest(type.value(), Warehouses.types())
              .suggest("the types are " + String.join(", ", Warehouses.types())));
      return false;
    }
    return true;
  }

  private static Diagnostic unknownAdapter(Project project, Pipeline pipeline) {
    String name = pipeline.adapter().value();
    Set<String> known = project.adapters().keySet();
    String message =
        "the pipeline %s builds on the adapter %s, which is not declared"
            .formatted(pipeline.name(), name);
    return Diagnostic.of(Code.UNKNOWN_REFERENCE, pipeline.adapter().span(), message)
        .suggestNearest(name, known)
        .suggest(
            known.isEmpty()
                ? "add [adapter.%s] with its type".formatted(name)
                : "set target.adapter to one of: " + String.join(", ", known));
  }

  /**
   * Whether a node's findings on this target are reported. A function is judged only by the
   * warehouses that need it; if none does, by the first warehouse that has functions, unless a
   * library brings it.
   */
  private static boolean counts(NodeId node, CompiledTarget target, List<CompiledTarget> targets) {
    if (!node.isFunction() || !target.nodes().containsKey(node)) {
      return node.isFunction() || target.covers(node);
    }
    if (target.function(node).definition().library().isPresent()
        || targets.stream().anyMatch(each -> each.neededFunctions().contains(node))) {
      return target.neededFunctions().contains(node);
    }
    CompiledTarget judge =
        targets.stream()
            .filter(each -> each.dialect().can(Capability.FUNCTIONS))
            .findFirst()
            .orElse(targets.get(0));
    return judge.adapter().name().equals(target.adapter().name());
  }
}
