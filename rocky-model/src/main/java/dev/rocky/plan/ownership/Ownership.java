package dev.rocky.plan.ownership;

import dev.rocky.compile.render.Naming;
import dev.rocky.compile.render.SqlRenderer;
import dev.rocky.compile.result.CompiledFunction;
import dev.rocky.compile.result.CompiledNode;
import dev.rocky.compile.result.CompiledSeed;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.graph.NodeId;
import dev.rocky.plan.ownership.Strangers.Stranger;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.plan.step.PlanRequest;
import dev.rocky.plan.step.Takeover;
import dev.rocky.plan.step.TargetReader;
import dev.rocky.state.Deployment;
import dev.rocky.state.ObjectKey;
import dev.rocky.state.TargetState;
import dev.rocky.warehouse.catalog.BoundFunction;
import dev.rocky.warehouse.catalog.LiveRelation;
import dev.rocky.warehouse.change.ProjectViews;
import dev.rocky.warehouse.dialect.Capability;
import dev.rocky.warehouse.name.Relation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a deploy may replace what a target has in a node's place. It may if the state
 * records the object as this project's, if the user adopts it, or if nothing can be lost.
 */
public final class Ownership {

  private final PlanRequest request;
  private final CompiledTarget target;
  private final TargetState state;
  private final LiveRows rows;
  private final Naming naming;
  private final FunctionOwnership functions;
  private final SharedFunctions sharedFunctions;
  private @Nullable Set<Relation> views;
  private final Set<NodeId> shared = new HashSet<>();
  private final Map<NodeId, Takeover> takeovers = new HashMap<>();
  private final Strangers strangers = new Strangers();

  public Ownership(
      PlanRequest request,
      CompiledTarget target,
      TargetState state,
      Naming naming,
      TargetReader reader) {
    this.naming = naming;
    this.functions =
        new FunctionOwnership(new SqlRenderer(target, target.dialect(), naming), state, reader);
    this.request = request;
    this.sharedFunctions = new SharedFunctions(request.owner(), state);
    this.target = target;
    this.state = state;
    this.rows = new LiveRows(target, state.live(), reader);
  }

  /** Why the node may not be built in this place. Ask once, and only of what is to be built. */
  public Optional<String> objection(CompiledNode node, Relation place) {
    if (node instanceof CompiledFunction function) {
      return objectionTo(function, place);
    }
    ObjectKey key = state.key(node, place);
    Optional<String> obstacle = state.live().obstacleAt(place);
    if (obstacle.isPresent()) {
      return obstacle;
    }
    if (node instanceof CompiledSeed seed && wasRefilled(seed, place)) {
      return Optional.of(
          "the table %s no longer has the rows that this project loaded, so somebody else may be filling it. To replace it all the same, run rocky:seed -Drocky.select=%s"
              .formatted(place, node.name()));
    }
    if (!state.holds(key) || isOurs(key) || isAdopted(node)) {
      return Optional.empty();
    }
    Optional<Deployment> title = title(key);
    if (title.isPresent() ? isShared(node, place) : losesNothing(node, place)) {
      return Optional.empty();
    }
    String kind = state.live().is(place, LiveRelation.Kind.TABLE) ? "table" : "view";
    String replaced =
        state.title(key).filter(state::isAnotherTable).isPresent()
            ? ", which has been replaced since it was deployed,"
            : "";
    return strangers.refuse(
        node, new Stranger("the " + kind + " " + place + replaced, title.map(Deployment::owner)));
  }

  /** A name has one row in the state table, so two projects cannot each own an overload of it. */
  private Optional<String> objectionTo(CompiledFunction function, Relation place) {
    ObjectKey key = state.key(function, place);
    Optional<String> otherVersion = sharedFunctions.objection(function, key);
    if (otherVersion.isPresent() && !isAdopted(function)) {
      return otherVersion;
    }
    Optional<Stranger> stranger;
    if (isAdopted(function)) {
      stranger = Optional.empty();
    } else if (!isOurs(key) && !functions.recorded(function).isEmpty()) {
      if (isShared(function, place)) {
        return Optional.empty();
      }
      stranger =
          Optional.of(new Stranger("the function " + place, title(key).map(Deployment::owner)));
    } else {
      stranger =
          functions
              .inTheWay(function)
              .map(live -> new Stranger("the function " + live.label(), Optional.empty()));
    }
    return stranger
        .flatMap(each -> strangers.refuse(function, each))
        .or(() -> functions.foreseenRefusal(function, new ProjectViews(views(), Set.of())));
  }

  public boolean isOurs(ObjectKey key) {
    return title(key).filter(each -> each.owner().equals(request.owner())).isPresent();
  }

  public boolean isAdopted(CompiledNode node) {
    return request.options().adopted().contains(node.id());
  }

  /**
   * Whether another project has deployed the very same function or seed, which is then left to it.
   */
  public boolean isShared(NodeId node) {
    return shared.contains(node);
  }

  public Map<NodeId, Takeover> takeovers() {
    return takeovers;
  }

  public FunctionOwnership functions() {
    return functions;
  }

  public LiveRows rows() {
    return rows;
  }

  /**
   * The views that a change may take down and bring back: on record as the project's, or adopted.
   */
  public Set<Relation> views() {
    if (views == null) {
      views = ownViews().all();
    }
    return views;
  }

  /**
   * Those of the {@link #views} that belong to a branch or a shadow, and must not block production.
   */
  public Set<Relation> viewsBesideProduction() {
    return ownViews().besideProduction();
  }

  private OwnViews ownViews() {
    return new OwnViews(this, request, target, state, naming);
  }

  /** One message for all objections. */
  public Optional<String> explanation() {
    return strangers.explanation(target, request.owner().project());
  }

  /** The keys of the live overloads that a deploy of the function replaces. */
  public List<Relation> boundKeysOf(CompiledFunction function) {
    return functions.replaced(function).stream().map(BoundFunction::keyOf).toList();
  }

  /** A record says nothing of the object that somebody has put in its place. */
  Optional<Deployment> title(ObjectKey key) {
    boolean mayBeHalfRecorded =
        state.unfinished().contains(key) && !target.dialect().can(Capability.TRANSACTIONAL_DDL);
    return state
        .title(key)
        .filter(each -> mayBeHalfRecorded || key.isFunction() || !state.isReplaced(each, target));
  }

  /**
   * Whether somebody has put other rows into a seed's table. A deploy may have loaded a sample
   * before the real table arrived, and must not wipe the real one.
   */
  private boolean wasRefilled(CompiledSeed seed, Relation place) {
    ObjectKey key = state.key(seed, place);
    TargetState.Status status = state.status(seed, place);
    boolean isLoadedAgain =
        status == TargetState.Status.OUTDATED
            || (status == TargetState.Status.CURRENT
                && (state.unfinished().contains(key) || (isAdopted(seed) && !isOurs(key))));
    return request.options().goal() == PlanOptions.Goal.DEPLOY
        && isLoadedAgain
        && state
            .deployment(key)
            .filter(last -> rows.differFrom(last, place) && !rows.isEmptyTable(place))
            .isPresent()
        && !rows.areThoseOf(seed, place);
  }

  private boolean isShared(CompiledNode node, Relation place) {
    // The description and the grants of a library's function are those that its owner has applied.
    boolean same =
        (!node.id().isModel() && state.status(node, place) == TargetState.Status.CURRENT)
            || (node instanceof CompiledFunction function
                && function.definition().library().isPresent()
                && state.differsInMetadataOnly(node, place));
    if (same) {
      shared.add(node.id());
    }
    return same;
  }

  private boolean losesNothing(CompiledNode node, Relation place) {
    return node.match(
        function -> false,
        model -> isEmpty(node, place),
        seed ->
            isEmpty(node, place) || takes(seed, Takeover.SAME_ROWS, rows.areThoseOf(seed, place)));
  }

  private boolean takes(CompiledNode node, Takeover why, boolean applies) {
    if (applies) {
      takeovers.put(node.id(), why);
    }
    return applies;
  }

  private boolean isEmpty(CompiledNode node, Relation place) {
    return takes(node, Takeover.EMPTY, rows.isEmptyTable(place));
  }
}
