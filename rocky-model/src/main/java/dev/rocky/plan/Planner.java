package dev.rocky.plan;

import dev.rocky.compile.check.project.RemovedNodes;
import dev.rocky.compile.render.Naming;
import dev.rocky.compile.render.SqlRenderer;
import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.result.CompiledFunction;
import dev.rocky.compile.result.CompiledModel;
import dev.rocky.compile.result.CompiledNode;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.compile.select.Selection;
import dev.rocky.diagnostic.Severity;
import dev.rocky.diagnostic.UserError;
import dev.rocky.graph.NodeId;
import dev.rocky.plan.destination.DestinationLayout;
import dev.rocky.plan.destination.SeedChoice;
import dev.rocky.plan.destination.StrandedCallers;
import dev.rocky.plan.drift.Drift;
import dev.rocky.plan.freshness.RowLogic;
import dev.rocky.plan.freshness.SourceVersions;
import dev.rocky.plan.ownership.Ownership;
import dev.rocky.plan.preview.SavedPlan;
import dev.rocky.plan.step.Action;
import dev.rocky.plan.step.Decision;
import dev.rocky.plan.step.DeployScope;
import dev.rocky.plan.step.PartitionChoice;
import dev.rocky.plan.step.Plan;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.plan.step.PlanRequest;
import dev.rocky.plan.step.Step;
import dev.rocky.plan.step.StepId;
import dev.rocky.plan.step.TargetReader;
import dev.rocky.project.Pipeline;
import dev.rocky.project.ProjectSettings;
import dev.rocky.state.Deployment;
import dev.rocky.state.TargetState;
import dev.rocky.warehouse.dialect.Capability;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Makes one plan. The same code serves the offline preview, a connected plan and a deploy. */
public final class Planner {
  private final PlanRequest request;
  private final TargetReader reader;
  private final Map<String, Plan.Target> targets = new LinkedHashMap<>();
  private final Map<String, DeployScope> scopes = new LinkedHashMap<>();
  private final Map<String, Ownership> ownerships = new HashMap<>();
  private final Map<String, Map<NodeId, String>> productions = new HashMap<>();
  private final List<Step> steps = new ArrayList<>();
  private final List<Set<StepId>> units = new ArrayList<>();

  private Planner(String project, PlanOptions options, TargetReader reader) {
    var owner = new Deployment.Owner(project, options.destination().label());
    this.request = new PlanRequest(UUID.randomUUID().toString(), owner, options, new ArrayList<>());
    this.reader = reader;
  }

  /** Plans the selection. {@code project} is the name under which the state records it. */
  public static Plan plan(
      String project,
      Compilation compilation,
      Selection selection,
      PlanOptions options,
      TargetReader reader) {
    if (options.goal() == PlanOptions.Goal.REFRESH && !options.destination().isProduction()) {
      throw new UserError(
          "Nothing was refreshed: refresh works on production only. To build a branch or shadow, use deploy.");
    }
    var planner = new Planner(project, options, reader);
    compilation.targets().forEach(target -> planner.scope(compilation, target, selection));
    planner.targets.values().forEach(target -> planner.addSteps(compilation, target, selection));
    compilation.targets().stream().filter(reader::hasReached).forEach(planner::noteWhatIsLeftOver);
    planner.refuseEphemeralAlone(compilation, selection);
    planner.noteWhatIsLeftOut(compilation, selection);
    return planner.finish();
  }

  /** Plans exactly these nodes, with every schema and all partitions, for a throwaway database. */
  public static Plan local(
      CompiledTarget target, Naming naming, Set<NodeId> nodes, TargetState state) {
    var planner =
        new Planner(
            "",
            PlanOptions.usual().as(PlanOptions.Goal.TEST).computing(PartitionChoice.ALL_TIME),
            TargetReader.OFFLINE);
    var planned =
        new Plan.Target(new SqlRenderer(target, target.dialect(), naming), state, Map.of());
    var ownership = new Ownership(planner.request, target, state, naming, TargetReader.OFFLINE);
    DeployScope scope = DeployScope.of(target, nodes, Set.of(), Map.of());
    var settings = new ProjectSettings.Run(false, Duration.ZERO, false);
    var sources = new SourceVersions(target, settings, state.live(), TargetReader.OFFLINE);
    Map<NodeId, Decision> decisions =
        new ActionPlanner(planner.request, planned, scope, ownership, sources, Set.of())
            .decide(id -> false);
    planner.targets.put(target.adapter().name(), planned);
    // On an empty database everything is built because it is missing, so no reason is shown.
    decisions.replaceAll(
        (id, each) -> each.action().is(Action.Kind.APPLY) ? new Decision(each.action(), "") : each);
    planner.steps.addAll(
        new Steps(planned, List.of(), node -> true).link(scope, decisions, id -> Optional.empty()));
    return planner.finish();
  }

  /** How things are named on a target where the selection builds nothing. */
  static Plan.Target idle(
      CompiledTarget target, Selection selection, PlanOptions options, TargetReader reader) {
    TargetState state = reader.state(target);
    var layout = new DestinationLayout(target, options, state, Set.of());
    if (options.defer() && !options.destination().isProduction()) {
      layout.borrowFunctions(selection, reader.production(target));
    }
    return new Plan.Target(new SqlRenderer(target, target.dialect(), layout), state, Map.of());
  }

  private void scope(Compilation compilation, CompiledTarget target, Selection selection) {
    Set<NodeId> wanted = DeployScope.wanted(compilation, target, selection);
    if (wanted.isEmpty()) {
      return;
    }
    // A target on which nothing can be built is not worth a connection.
    boolean idle = DeployScope.of(target, wanted, Set.of(), Map.of()).valid().isEmpty();
    TargetState state = (idle ? TargetReader.OFFLINE : reader).state(target);
    PlanOptions options = request.options();
    var layout = new DestinationLayout(target, options, state, wanted);
    var ownership = new Ownership(request, target, state, layout, reader);
    var callers = new StrandedCallers(request.owner(), target, state, options.destination());
    if (options.goal() == PlanOptions.Goal.DEPLOY) {
      noteAddedCallers(layout.addCallers(callers, selection));
    }
    Supplier<Map<NodeId, String>> production =
        () ->
            productions.computeIfAbsent(target.adapter().name(), name -> reader.production(target));
    boolean defers = !idle && options.defer() && !options.destination().isProduction();
    if (defers) {
      layout.addChangedInputs(selection, production.get());
    }
    layout.chooseSeeds(
        new SeedChoice(request, target, state, ownership, selection),
        production,
        seed -> elsewhere(target, seed).isPresent());
    if (defers) {
      layout.borrowFunctions(selection, production.get());
    }
    if (options.goal() == PlanOptions.Goal.REFRESH) {
      layout.refreshOnly();
    } else {
      layout.excludeFunctions(selection, reader.hasReached(target), production);
    }
    selection.errors().forEach(layout::refuse);
    if (!idle) {
      var removed = new RemovedNodes(target, reader.leftOver(target));
      target.nodes().values().forEach(node -> removed.inspect(node).forEach(layout::refuse));
      var drift = new Drift(request.owner().project(), target, state);
      new LeftHistories(drift, options, ownership.rows(), compilation.project().disabled())
          .objections(wanted)
          .forEach(layout::refuse);
    }
    ownerships.put(target.adapter().name(), ownership);
    scopes.put(target.adapter().name(), layout.scope(reader, ownership, callers));
    ownership
        .explanation()
        .ifPresent(text -> request.notices().add(new Plan.Notice(Severity.ERROR, text)));
    targets.put(
        target.adapter().name(),
        new Plan.Target(
            new SqlRenderer(target, target.dialect(), layout), state, ownership.takeovers()));
  }

  private void addSteps(Compilation compilation, Plan.Target planned, Selection selection) {
    CompiledTarget target = planned.compiled();
    DeployScope scope = Optional.ofNullable(scopes.get(target.adapter().name())).orElseThrow();
    // A branch or shadow never skips a node, so it needs no versions of the sources.
    TargetReader versions =
        request.options().destination().isProduction() ? reader : TargetReader.OFFLINE;
    var sources =
        new SourceVersions(
            target, compilation.project().settings().run(), planned.state().live(), versions);
    Ownership ownership = Objects.requireNonNull(ownerships.get(target.adapter().name()));
    Map<NodeId, Decision> decisions =
        new ActionPlanner(request, planned, scope, ownership, sources, selection.forMetadata())
            .decide(id -> elsewhere(target, id).isPresent());
    units.addAll(Units.tie(planned, decisions));
    if (request.options().destination().isProduction()
        && target.dialect().can(Capability.FUNCTIONS)) {
      new GrantReach(planned, reader)
          .warnings(id -> decisions.getOrDefault(id, Decision.PASS).action().is(Action.Kind.APPLY))
          .forEach(request::warn);
    }
    steps.addAll(
        new Steps(planned, compilation.project().pipelines(), node -> createsSchema(target, node))
            .link(scope, decisions, id -> elsewhere(target, id)));
  }

  /** Two adapters may reach one database, so a reader waits for the other adapter's build. */
  private Optional<StepId> elsewhere(CompiledTarget target, NodeId model) {
    if (model.isSeed()) {
      return loadedElsewhere(target, model);
    }
    if (target.covers(model) || DeployScope.comesAlong(target.node(model))) {
      return Optional.empty();
    }
    return scopes.entrySet().stream()
        .filter(other -> other.getValue().includes(model))
        .findFirst()
        .map(other -> StepId.of(other.getKey(), model));
  }

  /** Of several adapters that reach one database, the first loads a seed. */
  private Optional<StepId> loadedElsewhere(CompiledTarget target, NodeId seed) {
    String address = SavedPlan.addressOf(target.adapter());
    return targets.values().stream()
        .map(other -> other.compiled().adapter())
        .filter(
            other ->
                !other.name().equals(target.adapter().name())
                    && SavedPlan.addressOf(other).equals(address))
        .filter(other -> Objects.requireNonNull(scopes.get(other.name())).includes(seed))
        .findFirst()
        .map(other -> StepId.of(other.name(), seed));
  }

  private boolean createsSchema(CompiledTarget target, CompiledNode node) {
    return node.id().isSeed()
        || !request.options().destination().schema().isEmpty()
        || target.pipelines().stream()
            .filter(
                each ->
                    !(node instanceof CompiledModel model)
                        || model.pipelines().contains(each.name()))
            .anyMatch(Pipeline::autoCreateSchemas);
  }

  private void refuseEphemeralAlone(Compilation compilation, Selection selection) {
    boolean onlyEphemeral =
        selection.nodes().stream()
            .allMatch(
                id ->
                    id.isModel()
                        && compilation
                            .targetOf(id)
                            .filter(each -> each.model(id).isEphemeral())
                            .isPresent());
    if (selection.kind() == Selection.Kind.NAMED && onlyEphemeral && !selection.nodes().isEmpty()) {
      NodeId first = selection.nodes().first();
      throw new UserError(
          "E038 %s is ephemeral, so there is nothing to build alone. Select its readers too, as in %s+"
              .formatted(first, first.name()));
    }
  }

  private void noteWhatIsLeftOut(Compilation compilation, Selection selection) {
    List<String> uncalled =
        compilation.functions().stream()
            .filter(
                function ->
                    function.error().isEmpty()
                        && !function.isExternal()
                        && function.definition().library().isEmpty())
            .filter(
                function ->
                    compilation.targets().stream()
                        .noneMatch(each -> each.neededFunctions().contains(function.id())))
            .map(CompiledFunction::name)
            .toList();
    if (selection.kind() != Selection.Kind.NAMED
        && request.options().goal() == PlanOptions.Goal.DEPLOY
        && !uncalled.isEmpty()) {
      String text =
          "Left out, since no model of this deploy calls them: %s. To deploy one, set publish = true or select it";
      request.inform(text.formatted(String.join(", ", uncalled)));
    }
  }

  private void noteAddedCallers(Set<NodeId> added) {
    if (!added.isEmpty()) {
      request.inform(
          "Added, since they must change together with a function's signature: "
              + added.stream().map(NodeId::toString).collect(Collectors.joining(", ")));
    }
  }

  /**
   * Runs even if nothing is selected, since that is what the selection is after a file was only
   * deleted.
   */
  private void noteWhatIsLeftOver(CompiledTarget target) {
    if (request.options().goal() == PlanOptions.Goal.SEED) {
      return;
    }
    TargetState state = reader.state(target);
    new Drift(request.owner().project(), target, state)
        .leftOverDifferences().stream()
            .filter(Drift.Difference::fails)
            .forEach(each -> request.warn(each.line()));
    if (!targets.containsKey(target.adapter().name())) {
      RowLogic.of(target, state).warning().ifPresent(request.notices()::add);
    }
  }

  private Plan finish() {
    steps.sort(Comparator.comparing((Step step) -> step.id().kind()).thenComparingInt(Step::stage));
    return new Plan(
        request.id(),
        List.copyOf(steps),
        List.copyOf(units),
        Collections.unmodifiableMap(targets),
        List.copyOf(request.notices()));
  }
}
