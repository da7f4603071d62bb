package dev.rocky.plan;

import dev.rocky.compile.result.CompiledModel;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.graph.NodeId;
import dev.rocky.plan.drift.Drift;
import dev.rocky.plan.ownership.LiveRows;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.project.ModelDefinition;
import dev.rocky.project.Strategy;
import dev.rocky.state.Deployment;
import dev.rocky.state.ObjectKey;
import dev.rocky.state.TargetState;
import dev.rocky.warehouse.catalog.LiveRelation;
import dev.rocky.warehouse.change.Change;
import dev.rocky.warehouse.name.Relation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps a renamed or moved model from starting an empty history, while its old table has rows that
 * the sources may have lost. A new model counts as renamed if a left-over one had its very query.
 *
 * @param disabled the models that are switched off, and so were not renamed
 */
record LeftHistories(
    Drift drift, PlanOptions options, LiveRows rows, List<ModelDefinition> disabled) {
  private static final String QUERY = "query";

  /** Why some of the wanted models may not be built. */
  Map<NodeId, String> objections(Set<NodeId> wanted) {
    CompiledTarget target = drift.target();
    List<CompiledModel> starting =
        wanted.stream().filter(NodeId::isModel).map(target::model).filter(this::starts).toList();
    if (starting.isEmpty()
        || options.goal() != PlanOptions.Goal.DEPLOY
        || !options.destination().isProduction()) {
      return Map.of();
    }
    Map<String, Deployment> byQuery = new HashMap<>();
    drift.leftOver().stream()
        .filter(this::hasHistory)
        .forEach(old -> byQuery.put(old.details().parts().getOrDefault(QUERY, ""), old));
    Map<NodeId, String> objections = new HashMap<>();
    for (CompiledModel model : starting) {
      Optional.ofNullable(model.fingerprint().parts().get(QUERY))
          .map(byQuery::get)
          .filter(old -> isProtected(old) || options.refresh() != Change.Refresh.FULL)
          .filter(old -> !rows.isEmptyTable(old.key().relation()))
          .ifPresent(old -> objections.put(model.id(), explain(model, old)));
    }
    return objections;
  }

  private boolean starts(CompiledModel model) {
    if (model.error().isPresent() || !Strategy.keepsRows(model.strategy().type())) {
      return false;
    }
    TargetState state = drift.state();
    ObjectKey key = state.key(model, model.relation());
    return !state.holds(key) && state.title(key).isEmpty();
  }

  /** Format 1 names no strategy, so such a table may have kept rows. */
  private boolean hasHistory(Deployment old) {
    String strategy = old.details().strategy();
    return old.node().isModel()
        && (strategy.isEmpty() || Strategy.keepsRows(strategy))
        && drift.state().live().is(old.key().relation(), LiveRelation.Kind.TABLE)
        && !drift.state().isAnotherTable(old)
        && disabled.stream().noneMatch(model -> model.id().equals(old.node()));
  }

  /** A pipeline may give fullRefresh to every deploy, which never costs such a table its rows. */
  private static boolean isProtected(Deployment old) {
    return old.details().neverRebuilt();
  }

  private static String explain(CompiledModel model, Deployment old) {
    Relation table = old.key().relation();
    String anew =
        isProtected(old)
            ? "To give the rows up, run rocky:drop -Drocky.fullRefresh -Drocky.select=" + old.name()
            : "To start anew, deploy with -Drocky.fullRefresh -Drocky.select=" + model.name();
    return "it would start %1$s without the rows that %2$s has kept from the same query, as the model %3$s. To go on with that table, name it in the model's [target], or rename it to %1$s and deploy with -Drocky.adopt=%4$s. %5$s"
        .formatted(model.relation(), table, old.name(), model.name(), anew);
  }
}
