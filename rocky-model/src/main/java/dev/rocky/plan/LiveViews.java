package dev.rocky.plan;

import dev.rocky.compile.CompiledModel;
import dev.rocky.compile.CompiledNode;
import dev.rocky.compile.CompiledTarget;
import dev.rocky.compile.SqlRenderer;
import dev.rocky.diagnostic.NodeId;
import dev.rocky.project.Strategy;
import dev.rocky.sql.Marker;
import dev.rocky.warehouse.Capability;
import dev.rocky.warehouse.Relation;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the state and the project tell of the views that a target has. */
final class LiveViews {
  private final Plan.Target planned;
  private final CompiledTarget target;
  private final TargetState state;
  private final Map<Relation, CompiledModel> models = new HashMap<>();
  private final Map<ObjectKey, Integer> order = new HashMap<>();

  LiveViews(Plan.Target planned) {
    this.planned = planned;
    this.target = planned.renderer().target();
    this.state = planned.state();
    for (CompiledNode node : target.nodes().values()) {
      if (node instanceof CompiledModel model
          && model.strategy() instanceof Strategy.View
          && model.error().isEmpty()) {
        models.put(state.live().key(planned.placeOf(model)), model);
      }
    }
    state.deployments().keySet().forEach(key -> order.put(key, order.size()));
  }

  /** What the state keeps of a model's query: nothing, unless its view may have to be restored. */
  static String toRecord(CompiledModel model, SqlRenderer renderer) {
    int longest = renderer.dialect().longestRecordedView();
    if (!(model.strategy() instanceof Strategy.View) || longest == 0) {
      return "";
    }
    String query =
        renderer.query(
            model, Map.of(Marker.Kind.INCREMENTAL_FILTER, renderer.dialect().alwaysTrue()));
    return query.getBytes(StandardCharsets.UTF_8).length > longest ? "" : query;
  }

  /**
   * See {@link ProjectViews#query}. A record without SQL is good for a model that has not changed.
   */
  String queryOf(Relation view) {
    return state
        .deployment(ObjectKey.of(NodeId.Kind.MODEL, view, state.live()))
        .map(last -> last.details().sql())
        .filter(sql -> !sql.isEmpty())
        .or(
            () ->
                Optional.ofNullable(models.get(view))
                    .filter(
                        model ->
                            state.standing(model, planned.placeOf(model))
                                == TargetState.Standing.CURRENT)
                    .map(model -> toRecord(model, planned.renderer())))
        .orElse("");
  }

  /**
   * Why a view may not fit its inputs' columns, which only their build can tell. Where DDL rolls
   * back, a view that spells out its columns is bound anew as its input is replaced.
   *
   * @param built what this deploy builds before the view
   */
  Optional<String> doubt(CompiledModel view, Set<NodeId> built) {
    if (target.dialect().can(Capability.TRANSACTIONAL_DDL)
        && !Foresight.hasStar(view, target.dialect().syntax())) {
      return Optional.empty();
    }
    Set<NodeId> seen = new HashSet<>();
    Deque<CompiledModel> open = new ArrayDeque<>(List.of(view));
    while (!open.isEmpty()) {
      CompiledModel reader = open.remove();
      if (reader.sql().sourceReads().stream()
          .anyMatch(read -> reader.sql().seedOf(read).isEmpty())) {
        return Optional.of("its columns depend on those of a source");
      }
      for (NodeId id :
          reader.upstream().stream()
              .filter(each -> !each.isFunction() && seen.add(each))
              .toList()) {
        if (Scope.isEphemeral(target.node(id))) {
          open.add(target.model(id));
        } else if (built.contains(id)) {
          return Optional.of("reads " + id.name() + ", which this deploy builds");
        } else if (isNewer(planned.keyOf(target.node(id)), planned.keyOf(view))) {
          return Optional.of("reads " + id.name() + ", which was built after it");
        }
      }
    }
    return Optional.empty();
  }

  private boolean isNewer(ObjectKey input, ObjectKey view) {
    return order.getOrDefault(input, -1) > order.getOrDefault(view, -1)
        && !state
            .deployment(input)
            .map(Deployment::build)
            .equals(state.deployment(view).map(Deployment::build));
  }
}
