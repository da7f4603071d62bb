package dev.rocky.compile;

import dev.rocky.compile.analysis.result.Determinism;
import dev.rocky.compile.check.project.CallCheck;
import dev.rocky.compile.check.project.DisabledReadCheck;
import dev.rocky.compile.check.project.MisspeltTableCheck;
import dev.rocky.compile.check.project.OverloadCheck;
import dev.rocky.compile.check.project.WarehouseReview;
import dev.rocky.compile.fingerprint.Fingerprint;
import dev.rocky.compile.fingerprint.Fingerprints;
import dev.rocky.compile.request.WarningPolicy;
import dev.rocky.compile.resolve.Binder;
import dev.rocky.compile.resolve.BoundSql;
import dev.rocky.compile.resolve.PlacedModel;
import dev.rocky.compile.resolve.Placement;
import dev.rocky.compile.resolve.ResolvedNode;
import dev.rocky.compile.result.CompiledFunction;
import dev.rocky.compile.result.CompiledModel;
import dev.rocky.compile.result.CompiledNode;
import dev.rocky.compile.result.CompiledSeed;
import dev.rocky.compile.source.SeedContents;
import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.Span;
import dev.rocky.function.Function;
import dev.rocky.graph.NodeId;
import dev.rocky.project.Project;
import dev.rocky.project.SeedDefinition;
import dev.rocky.setting.Located;
import dev.rocky.sql.scan.TableRead;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.name.Relation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Turns resolved nodes into compiled nodes. The nodes of one layer of the graph may be checked at
 * once, since each sees only the earlier layers.
 */
final class CheckPhase {
  /**
   * A node and its findings.
   *
   * @param fault where a function's definition is wrong, so that no call of it can be right
   */
  record Finished(
      CompiledNode node,
      NodeAnalysis analysed,
      List<Diagnostic> diagnostics,
      Optional<Span> fault) {}

  private static final Set<Code> SPOIL_THE_TEXT =
      Set.of(Code.VARIABLE_NOT_SET, Code.LIMIT_EXCEEDED, Code.NOT_ONE_QUERY);

  /** A finding with one of these codes may depend on any node's name, as a "did you mean" does. */
  private static final Set<Code> LOOK_AT_ALL_NAMES =
      EnumSet.of(
          Code.SHARED_TARGET,
          Code.AMBIGUOUS_MODEL,
          Code.MODEL_CYCLE,
          Code.DUPLICATE_NAME,
          Code.UNKNOWN_REFERENCE,
          Code.INVALID_TEST,
          Code.UNKNOWN_FUNCTION,
          Code.UNKNOWN_TABLE,
          Code.MODEL_WRITES_ELSEWHERE);

  private final Project project;
  private final WarningPolicy warnings;
  private final Binder binder;
  private final Placement placement;
  private final NodeAnalyzer analyzer;
  private final Set<NodeId> neededFunctions;
  private final Map<NodeId, CompiledNode> nodes = new LinkedHashMap<>();
  private final Map<NodeId, List<Diagnostic>> diagnostics = new HashMap<>();
  private final Map<NodeId, Span> invalidFunctions = new HashMap<>();
  private final Map<NodeId, NodeAnalyzer.Upstream> upstream = new HashMap<>();
  private final Set<NodeId> selfContained = ConcurrentHashMap.newKeySet();
  private final CallCheck callCheck;
  private final MisspeltTableCheck misspeltTables;
  private final WarehouseReview review;

  CheckPhase(
      Project project,
      WarningPolicy warnings,
      Binder binder,
      Placement placement,
      NodeAnalyzer analyzer,
      Set<NodeId> neededFunctions) {
    Dialect dialect = placement.dialect();
    this.project = project;
    this.analyzer = analyzer;
    this.warnings = warnings;
    this.binder = binder;
    this.placement = placement;
    this.neededFunctions = neededFunctions;
    this.callCheck = new CallCheck(binder.functions(), dialect, invalidFunctions);
    this.misspeltTables = new MisspeltTableCheck(binder.models(), placement, analyzer.sources());
    this.review = new WarehouseReview(dialect);
  }

  Finished finish(ResolvedNode draft, Fingerprint fingerprint) {
    List<Diagnostic> found = new ArrayList<>(draft.diagnostics());
    found.addAll(callCheck.inspect(draft.id(), draft.sql()));
    found.addAll(
        new DisabledReadCheck(project.disabled(), placement)
            .inspect(
                draft.sql(),
                draft.id().isModel()
                    ? binder.models().get(draft.id()).definition().sources()
                    : List.of()));
    draft
        .sql()
        .sidecar()
        .defaults()
        .forEach(sql -> found.addAll(callCheck.inspect(draft.id(), sql)));
    return draft.id().isModel()
        ? model(binder.models().get(draft.id()), draft, fingerprint, found, Set.of())
        : function(draft, fingerprint, found);
  }

  /**
   * Checks a query that is no node, as a model's is checked but for the findings with these codes.
   */
  Finished query(PlacedModel placed, ResolvedNode draft, Set<Code> ignored) {
    List<Diagnostic> found = new ArrayList<>(draft.diagnostics());
    found.addAll(callCheck.inspect(draft.id(), draft.sql()));
    found.addAll(
        new DisabledReadCheck(project.disabled(), placement).inspect(draft.sql(), List.of()));
    return model(placed, draft, new Fingerprint("", Map.of(), List.of(), "", ""), found, ignored);
  }

  void keep(Finished finished) {
    NodeId id = finished.node().id();
    nodes.put(id, finished.node());
    diagnostics.put(id, finished.diagnostics());
    boolean hasErrors =
        id.isModel() ? finished.node().error().isPresent() : finished.fault().isPresent();
    upstream.put(id, new NodeAnalyzer.Upstream(finished.analysed(), hasErrors));
    finished.fault().ifPresent(place -> invalidFunctions.put(id, place));
  }

  /** Seeds depend on nothing, so they are all added before the first layer. */
  void keep(SeedDefinition seed, SeedContents contents, List<Diagnostic> clashes) {
    Relation relation = placement.of(seed.target());
    List<Diagnostic> found = new ArrayList<>(clashes);
    project.diagnostics().stream()
        .filter(each -> seed.id().equals(each.subject()))
        .forEach(found::add);
    found.addAll(review.seed(seed, relation));
    List<Diagnostic> reported = reported(seed.id(), found);
    nodes.put(
        seed.id(),
        new CompiledSeed(
            seed,
            relation,
            contents.table(),
            Fingerprints.of(seed, contents),
            error(seed.id(), reported),
            contents
                .failure()
                .or(() -> contents.table().flatMap(review::rounding))
                .map(Throwable::getMessage)));
    diagnostics.put(seed.id(), reported);
  }

  Set<NodeId> selfContained() {
    return Collections.unmodifiableSet(selfContained);
  }

  Map<NodeId, CompiledNode> nodes() {
    return nodes;
  }

  Map<NodeId, List<Diagnostic>> diagnostics() {
    return diagnostics;
  }

  private Finished model(
      PlacedModel placed,
      ResolvedNode draft,
      Fingerprint fingerprint,
      List<Diagnostic> found,
      Set<Code> ignored) {
    NodeAnalysis analysed =
        isWorthParsing(draft)
            ? analyzer.model(placed.definition(), withoutMisspeltReads(draft, found), upstream)
            : NodeAnalysis.NOTHING;
    found.addAll(analysed.diagnostics());
    found.removeIf(each -> ignored.contains(each.code()));
    if (firstError(found).isEmpty()) {
      found.addAll(review.model(placed, draft.sql().scanned()));
    }
    found.addAll(draft.testFindings());
    List<Diagnostic> reported = reported(draft.id(), found);
    noteIfSelfContained(draft.id(), analysed, found, reported);
    var model =
        new CompiledModel(
            placed.definition(),
            placed.relation(),
            placed.pipelines(),
            draft.sql(),
            draft.upstream(),
            analysed.shape(),
            analysed.full(),
            placed
                .definition()
                .skip()
                .deterministic()
                .orElse(analysed.determinism() == Determinism.PROVEN),
            fingerprint,
            analysed.interfaceHash(),
            error(draft.id(), reported));
    return new Finished(model, analysed, reported, Optional.empty());
  }

  private Finished function(ResolvedNode draft, Fingerprint fingerprint, List<Diagnostic> found) {
    Function definition = binder.functions().named(draft.id().name());
    Relation relation = placement.of(definition.target());
    found.addAll(new OverloadCheck(placement.dialect()).selfCalls(definition, draft.sql()));
    // The body is not checked against a sidecar that has errors of its own.
    boolean isDeclared =
        draft.diagnostics().stream()
            .noneMatch(each -> each.isError() && each.code() != Code.INVALID_TEST);
    NodeAnalysis analysed =
        isDeclared && isWorthParsing(draft)
            ? analyzer.function(definition, withoutMisspeltReads(draft, found), upstream)
            : NodeAnalysis.NOTHING;
    found.addAll(analysed.diagnostics());
    // An error in a test keeps the function from being built, but its callers are still checked.
    Optional<Span> fault =
        draft.upstream().stream()
            .map(invalidFunctions::get)
            .filter(Objects::nonNull)
            .findFirst()
            .or(
                () ->
                    firstError(
                            found.stream()
                                .filter(each -> each.code() != Code.INVALID_TEST)
                                .toList())
                        .map(Diagnostic::span));
    List<Diagnostic> answers =
        fault.isPresent() ? List.of() : review.function(definition, relation, draft.sql());
    if (neededFunctions.contains(draft.id())) {
      found.addAll(answers);
    }
    found.addAll(draft.testFindings());
    // A library's warnings are for its authors: the project could do nothing about them.
    found.removeIf(each -> definition.library().isPresent() && !each.isError());
    List<Diagnostic> reported = reported(draft.id(), found);
    noteIfSelfContained(draft.id(), analysed, found, reported);
    var function =
        new CompiledFunction(
            definition,
            relation,
            draft.sql(),
            draft.upstream(),
            analysed.results(),
            isDeterministic(analysed, definition),
            fingerprint,
            analysed.interfaceHash() + fault.map(Span::toString).orElse(""),
            error(draft.id(), reported),
            firstError(answers).map(Diagnostic::headline));
    return new Finished(function, analysed, reported, fault);
  }

  /**
   * Hides each read that was reported as misspelt from the analysis, which would report it again.
   */
  private BoundSql withoutMisspeltReads(ResolvedNode draft, List<Diagnostic> found) {
    return draft.sql().map(sql -> withoutMisspeltReads(draft, sql, found));
  }

  private BoundSql withoutMisspeltReads(ResolvedNode draft, BoundSql sql, List<Diagnostic> found) {
    List<TableRead> valid = new ArrayList<>();
    for (TableRead read : sql.sourceReads()) {
      misspeltTables
          .inspect(draft.id(), read.name(), sql.scanned())
          .ifPresentOrElse(found::add, () -> valid.add(read));
    }
    return new BoundSql(
        sql.scanned(), sql.modelReads(), valid, sql.seedReads(), sql.calls(), sql.sidecar());
  }

  /**
   * Without an analysis it is unknown what the findings depend on. The notice of an unsupported
   * feature depends on other nodes too, since only its first user gets it.
   */
  private void noteIfSelfContained(
      NodeId id, NodeAnalysis analysed, List<Diagnostic> found, List<Diagnostic> reported) {
    boolean dependsOnOthers = analysed.interfaceHash().isEmpty() || project.invalid().contains(id);
    for (Diagnostic each : found) {
      dependsOnOthers |= LOOK_AT_ALL_NAMES.contains(each.code());
    }
    for (Diagnostic each : reported) {
      dependsOnOthers |= each.code() == Code.UNSUPPORTED_FEATURE && each.isError();
    }
    if (!dependsOnOthers) {
      selfContained.add(id);
    }
  }

  private static boolean isWorthParsing(ResolvedNode draft) {
    return (draft.id().isFunction() || draft.sql().scanned().facts().statement().length() > 0)
        && (draft.diagnostics().isEmpty()
            || draft.diagnostics().stream()
                .noneMatch(each -> SPOIL_THE_TEXT.contains(each.code())));
  }

  /**
   * {@code deterministic = true} decides a case that the compiler cannot judge. It does not
   * override a call such as {@code now()} in the body.
   */
  private static boolean isDeterministic(NodeAnalysis analysed, Function function) {
    boolean isProven = analysed.determinism() == Determinism.PROVEN;
    return analysed.determinism() != Determinism.VOLATILE
        && function.overloads().stream()
            .allMatch(each -> each.deterministic().map(Located::value).orElse(isProven));
  }

  private List<Diagnostic> reported(NodeId id, List<Diagnostic> found) {
    return found.isEmpty()
        ? List.of()
        : warnings.apply(
            found.stream().map(each -> analyzer.redactor().apply(each.about(id))).toList());
  }

  private Optional<String> error(NodeId id, List<Diagnostic> reported) {
    Optional<String> own = firstError(reported).map(Diagnostic::headline);
    return own.isEmpty() && project.invalid().contains(id)
        ? Optional.of(sharedError(id).orElse("a file of settings that it shares has an error"))
        : own;
  }

  /** The error in a file that holds this function beside others. */
  private Optional<String> sharedError(NodeId id) {
    List<String> files =
        id.isFunction()
            ? binder.functions().named(id.name()).overloads().stream()
                .flatMap(each -> Stream.of(each.settingsFile(), each.name().span().file()))
                .toList()
            : List.of();
    return project.diagnostics().stream()
        .filter(
            each -> each.isError() && each.subject() == null && files.contains(each.span().file()))
        .findFirst()
        .map(Diagnostic::headline);
  }

  private static Optional<Diagnostic> firstError(List<Diagnostic> found) {
    return found.isEmpty()
        ? Optional.empty()
        : found.stream().filter(Diagnostic::isError).min(Diagnostic.ORDER);
  }
}
