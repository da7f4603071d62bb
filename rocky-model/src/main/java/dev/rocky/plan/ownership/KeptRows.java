package dev.rocky.plan.ownership;

import dev.rocky.compile.result.CompiledModel;
import dev.rocky.compile.result.CompiledNode;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.project.Strategy;
import dev.rocky.state.Details;
import dev.rocky.state.TargetState;
import dev.rocky.warehouse.catalog.LiveRelation;
import dev.rocky.warehouse.change.Change;
import dev.rocky.warehouse.name.Relation;
import java.util.Optional;

/**
 * Guards a table that a row-keeping strategy built. Its sources may no longer have those rows, and
 * a lost or misspelt sidecar is enough to turn its model into one that is rebuilt whole.
 */
public record KeptRows(TargetState state, PlanOptions options, LiveRows rows) {
  /** Why the node may not be built in this place. */
  public Optional<String> objection(CompiledNode node, Relation place) {
    boolean leavesRows =
        hasRowKeepingStrategy(node) && options.refreshOf(node) == Change.Refresh.AS_DECLARED;
    if (node.id().isFunction() || !options.destination().isProduction() || leavesRows) {
      return Optional.empty();
    }
    return state
        .title(state.key(node, place))
        .filter(last -> last.node().isModel() && state.live().is(place, LiveRelation.Kind.TABLE))
        .flatMap(last -> objection(node, place, last.strategyOf(node), last.details()))
        .filter(why -> !rows.isEmptyTable(place));
  }

  private static boolean hasRowKeepingStrategy(CompiledNode node) {
    return node instanceof CompiledModel model && Strategy.keepsRows(model.strategy().type());
  }

  private Optional<String> objection(
      CompiledNode node, Relation place, String strategy, Details last) {

    String becomes =
        node instanceof CompiledModel model
            ? "its strategy is now " + model.strategy().type()
            : "it is now a seed";
    if (last.neverRebuilt() && !hasRowKeepingStrategy(node)) {
      return Optional.of(
          "%s was built with full_refresh = false, and %s, which would lose the rows that it has kept. Restore its sidecar, or drop the table yourself"
              .formatted(place, becomes));
    }
    if (options.refresh() == Change.Refresh.FULL
        || !(strategy.isEmpty() || Strategy.keepsRows(strategy))) {
      return Optional.empty();
    }
    String built =
        strategy.isEmpty()
            ? "with other settings, which may have kept rows"
            : "by the strategy " + strategy;
    return Optional.of(
        "%s was built %s, and %s, which would lose the rows that it has kept. Restore the model's [strategy], or replace the table with -Drocky.fullRefresh -Drocky.select=%s"
            .formatted(place, built, becomes, node.name()));
  }
}
