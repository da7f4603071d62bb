package dev.rocky.plan.destination;

import dev.rocky.compile.render.Naming;
import dev.rocky.compile.result.CompiledFunction;
import dev.rocky.compile.result.CompiledModel;
import dev.rocky.compile.result.CompiledNode;
import dev.rocky.compile.result.CompiledSeed;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.compile.select.Selection;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.graph.NodeId;
import dev.rocky.plan.ownership.KeptRows;
import dev.rocky.plan.ownership.Ownership;
import dev.rocky.plan.step.DeployScope;
import dev.rocky.plan.step.ExternalFunctions;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.plan.step.TargetReader;
import dev.rocky.state.TargetState;
import dev.rocky.warehouse.name.Relation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Decides which nodes are a destination's own, and which it reads from production. */
public final class DestinationLayout implements Naming {
  private final CompiledTarget target;
  private final PlanOptions options;
  private final TargetState state;
  private final Copies copies;
  private final Set<NodeId> wanted;
  private final Set<NodeId> borrowed = new HashSet<>();

  // The functions that the plan leaves as they are, wherever they are called.
  private final Set<NodeId> untouched = new HashSet<>();
  private final Map<NodeId, String> objections = new HashMap<>();

  public DestinationLayout(
      CompiledTarget target, PlanOptions options, TargetState state, Set<NodeId> wanted) {
    this.target = target;
    this.options = options;
    this.state = state;
    this.copies = new Copies(target, options.destination(), state);
    this.wanted = new HashSet<>(wanted);
  }

  /** Adds the live callers of each function whose signature changes, and says which. */
  public Set<NodeId> addCallers(StrandedCallers callers, Selection selection) {
    Set<NodeId> added = callers.toAdd(wanted, selection.excluded());
    wanted.addAll(added);
    return added;
  }

  /** Adds the changed models that the selection reads, so that the branch builds them too. */
  public void addChangedInputs(Selection selection, Map<NodeId, String> production) {
    List<CompiledNode> readersFirst = new ArrayList<>(target.nodes().values());
    Collections.reverse(readersFirst);
    Set<NodeId> read = new HashSet<>();
    for (CompiledNode node : readersFirst) {
      NodeId id = node.id();
      boolean mayBeAdded =
          read.contains(id) && target.covers(id) && !selection.excluded().contains(id);
      if (mayBeAdded
          && id.isModel()
          && !DeployScope.comesAlong(node)
          && isChanged(node, production)) {
        wanted.add(id);
      }
      if (wanted.contains(id) || (read.contains(id) && DeployScope.comesAlong(node))) {
        read.addAll(node.usesOnTarget());
      }
    }
  }

  /** {@code elsewhere} holds the seeds that another adapter loads into the same database. */
  public void chooseSeeds(
      SeedChoice choice, Supplier<Map<NodeId, String>> production, Predicate<NodeId> elsewhere) {
    wanted.removeIf(NodeId::isSeed);
    choice.choose(wanted, copies, production).stream()
        .filter(elsewhere.negate())
        .forEach(wanted::add);
  }

  /**
   * A branch calls production's function if it is unchanged and uses nothing that the branch
   * builds.
   */
  public void borrowFunctions(Selection selection, Map<NodeId, String> production) {
    for (CompiledFunction function : target.functions()) {
      boolean usesProductionOnly =
          function.upstream().stream()
                  .allMatch(id -> id.isFunction() ? borrowed.contains(id) : !wanted.contains(id))
              // Functions that call each other are copied together.
              && function.sql().mentioned().stream()
                  .allMatch(id -> id.equals(function.id()) || function.upstream().contains(id));
      boolean same = function.fingerprint().value().equals(production.get(function.id()));
      if (function.isExternal()
          || (same
              && usesProductionOnly
              && isInProduction(function)
              && !selection.contains(function.id()))) {
        borrowed.add(function.id());
      }
    }
  }

  /**
   * Narrows the plan to the rows of tables, or throws a {@code UserError} if their code is not
   * live.
   */
  public void refreshOnly() {
    var code = new LiveCode(target, state);
    wanted.removeIf(id -> !code.isRefreshed(id));
    code.require(wanted);
    target.functions().forEach(function -> untouched.add(function.id()));
  }

  /**
   * Leaves the excluded functions alone. A caller is refused unless the live one is the project's,
   * because the state would otherwise say that it was built with logic that it has never seen.
   */
  public void excludeFunctions(
      Selection selection, boolean connected, Supplier<Map<NodeId, String>> production) {
    for (CompiledFunction function : target.functions()) {
      if (!selection.excluded().contains(function.id()) || function.isExternal()) {
        continue;
      }
      untouched.add(function.id());
      TargetState.Status status = state.status(function, copies.of(function));
      boolean usable =
          status == TargetState.Status.CURRENT
              || status == TargetState.Status.UNRECORDED
              || status == TargetState.Status.UNVERIFIED;
      if (!usable && !options.destination().isProduction()) {
        borrowed.add(function.id());
        usable = isInProduction(function) && !isChanged(function, production.get());
      }
      if (connected && !usable) {
        String why =
            "it calls %s, which is excluded, and the target does not have the project's version of that function. Leave the function in, or exclude its callers too, as in -Drocky.exclude=%1$s+"
                .formatted(function.name());
        target.graph().downstream(function.id()).forEach(caller -> objections.put(caller, why));
      }
    }
  }

  public void refuse(Diagnostic error) {
    refuse(Objects.requireNonNull(error.subject()), error.headline());
  }

  public void refuse(NodeId node, String why) {
    objections.putIfAbsent(node, why);
  }

  public DeployScope scope(TargetReader reader, Ownership ownership, StrandedCallers callers) {
    boolean beside = !options.destination().isProduction();
    untouched.addAll(borrowed);
    List<CompiledNode> objects =
        target.nodes().values().stream()
            .filter(node -> !node.isEphemeral() && !node.isExternal())
            .toList();
    for (CompiledNode node : objects) {
      reader.obstacle(target, node.relation()).ifPresent(why -> objections.put(node.id(), why));
    }
    Set<NodeId> valid = DeployScope.of(target, wanted, untouched, objections).valid();
    objections.putAll(ExternalFunctions.strandedCallers(target, valid, reader));
    var keptRows = new KeptRows(state, options, ownership.rows());
    for (CompiledNode node : objects) {
      if (valid.contains(node.id())) {
        if (beside) {
          copies.requireApart(node);
        }
        Relation place = of(node);
        ownership
            .objection(node, place)
            .or(() -> keptRows.objection(node, place))
            .or(() -> frozenInput(node, valid))
            .ifPresent(why -> objections.put(node.id(), why));
      }
    }
    DeployScope scope = DeployScope.of(target, wanted, untouched, objections);
    // A refused function keeps its old body, which may in turn prevent a change to a function that
    // it calls.
    var columns = new SwappedColumns(state, options, ownership.rows());
    while (!beside
        && (callers.addObjections(scope.valid(), objections)
            || columns.addObjections(scope.valid(), objections))) {
      scope = DeployScope.of(target, wanted, untouched, objections);
    }
    return scope;
  }

  /** A table must not be filled from a view that shows old rows, and that this plan leaves so. */
  private Optional<String> frozenInput(CompiledNode node, Set<NodeId> built) {
    if (state.live().frozenViews().isEmpty()) {
      return Optional.empty();
    }
    return target.tablesAndTheirCode(List.of(node.id())).stream()
        .filter(id -> !built.contains(id))
        .sorted()
        .map(target::node)
        .filter(input -> input.isView() && state.live().isFrozen(of(input)))
        .findFirst()
        .map(
            view ->
                "it reads the view %s, which still reads an old version of its input. Deploy that view too, as in -Drocky.select=%s+"
                    .formatted(of(view), view.name()));
  }

  @Override
  public Relation model(CompiledModel model) {
    Relation production = model.relation();
    if (wanted.contains(model.id())) {
      return copies.of(model);
    }
    if (!options.deferTo().isEmpty()) {
      return new Relation(production.catalog(), options.deferTo(), production.name());
    }
    return !options.defer() && isOnBranch(model) ? copies.of(model) : production;
  }

  @Override
  public Relation function(CompiledFunction function) {
    return borrowed.contains(function.id()) ? function.relation() : copies.of(function);
  }

  @Override
  public Relation seed(CompiledSeed seed) {
    return wanted.contains(seed.id()) || (!options.defer() && isOnBranch(seed))
        ? copies.of(seed)
        : seed.relation();
  }

  /** A branch lives across deploys, so it goes on reading what it built earlier. */
  private boolean isOnBranch(CompiledNode node) {
    return options.destination().isBranch() && copies.exists(node);
  }

  /** With no record of a model, its table is taken to be production's version. */
  private boolean isChanged(CompiledNode node, Map<NodeId, String> production) {
    String fingerprint = node.fingerprint().value();
    return options.deferTo().isEmpty()
        && (!isInProduction(node)
            || !production.getOrDefault(node.id(), fingerprint).equals(fingerprint));
  }

  private boolean isInProduction(CompiledNode node) {
    return state.holds(state.key(node, node.relation()));
  }
}
