package dev.rocky.plan.step;

import dev.rocky.compile.result.CompiledModel;
import dev.rocky.compile.result.CompiledNode;
import dev.rocky.graph.NodeId;
import dev.rocky.state.Destination;
import dev.rocky.warehouse.change.Change;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.SortedSet;

/**
 * How to deploy what is selected. A saved plan stores these, so the names are a format.
 *
 * @param deferTo the schema to read unselected models from, or empty for their own
 * @param now in UTC; it decides which partition is the latest
 * @param adopted the nodes whose live objects become the project's, whoever made them
 */
public record PlanOptions(
    Goal goal,
    Destination destination,
    boolean defer,
    String deferTo,
    boolean skipUnchanged,
    Change.Refresh refresh,
    PartitionChoice partitions,
    LocalDateTime now,
    SortedSet<NodeId> adopted,
    Assertions assertions) {

  /** What the plan is for. */
  public enum Goal {
    DEPLOY,
    /** Loads the selected seeds, changed or not. */
    SEED,
    /** Builds rows with the code that is live. */
    REFRESH,
    /** Builds on a throwaway database. */
    TEST
  }

  /** Which data assertions the deploy runs. Each includes those before it. */
  public enum Assertions {
    NONE,
    AFFECTED,
    /** For a selection that follows the state, and so finds no model whose assertions are new. */
    AFFECTED_AND_NEW
  }

  /** A plain deploy to production. */
  public static PlanOptions usual() {
    return new PlanOptions(
        Goal.DEPLOY,
        Destination.PRODUCTION,
        false,
        "",
        false,
        Change.Refresh.AS_DECLARED,
        PartitionChoice.USUAL,
        LocalDateTime.now(ZoneOffset.UTC).withNano(0),
        Collections.emptySortedSet(),
        Assertions.NONE);
  }

  public PlanOptions as(Goal other) {
    return new PlanOptions(
        other,
        destination,
        defer,
        deferTo,
        skipUnchanged,
        refresh,
        partitions,
        now,
        adopted,
        assertions);
  }

  public PlanOptions to(Destination other) {
    return new PlanOptions(
        goal, other, defer, deferTo, skipUnchanged, refresh, partitions, now, adopted, assertions);
  }

  public PlanOptions deferring() {
    return deferringTo("");
  }

  public PlanOptions deferringTo(String schema) {
    return new PlanOptions(
        goal,
        destination,
        true,
        schema,
        skipUnchanged,
        refresh,
        partitions,
        now,
        adopted,
        assertions);
  }

  public PlanOptions skippingUnchanged() {
    return new PlanOptions(
        goal, destination, defer, deferTo, true, refresh, partitions, now, adopted, assertions);
  }

  public PlanOptions refreshingFully() {
    return new PlanOptions(
        goal,
        destination,
        defer,
        deferTo,
        skipUnchanged,
        Change.Refresh.FULL,
        partitions,
        now,
        adopted,
        assertions);
  }

  public PlanOptions computing(PartitionChoice choice) {
    return new PlanOptions(
        goal,
        destination,
        defer,
        deferTo,
        skipUnchanged,
        refresh,
        choice,
        now,
        adopted,
        assertions);
  }

  public PlanOptions at(LocalDateTime time) {
    return new PlanOptions(
        goal,
        destination,
        defer,
        deferTo,
        skipUnchanged,
        refresh,
        partitions,
        time,
        adopted,
        assertions);
  }

  public PlanOptions adopting(SortedSet<NodeId> nodes) {
    return new PlanOptions(
        goal,
        destination,
        defer,
        deferTo,
        skipUnchanged,
        refresh,
        partitions,
        now,
        nodes,
        assertions);
  }

  public PlanOptions asserting(Assertions which) {
    return new PlanOptions(
        goal, destination, defer, deferTo, skipUnchanged, refresh, partitions, now, adopted, which);
  }

  /** A model with {@code full_refresh = false} is built as declared, whatever was asked for. */
  public Change.Refresh refreshOf(CompiledNode node) {
    return node instanceof CompiledModel model && !model.definition().allowsFullRefresh()
        ? Change.Refresh.AS_DECLARED
        : refresh;
  }
}
