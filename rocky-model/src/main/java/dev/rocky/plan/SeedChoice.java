package dev.rocky.plan;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.rocky.compile.CompiledSeed;
import dev.rocky.compile.CompiledTarget;
import dev.rocky.compile.select.Selection;
import dev.rocky.diagnostic.NodeId;
import dev.rocky.warehouse.Relation;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Decides which seeds a plan deals with. A deploy is careful: teams keep a sample of a real table
 * as a seed for their tests, so it loads none over a table that it has not loaded before.
 */
record SeedChoice(
    PlanRequest request,
    CompiledTarget target,
    TargetState state,
    Ownership ownership,
    Selection selection) {

  /**
   * The seeds to load, or to keep if they are up to date.
   *
   * @param built the models and functions of the plan
   * @param production the fingerprints of production, which only a branch or shadow asks for
   */
  Set<NodeId> choose(Set<NodeId> built, Copies copies, Supplier<Map<NodeId, String>> production) {
    Set<NodeId> read =
        Scope.withUsed(target, built, Set.of()).stream()
            .flatMap(id -> target.node(id).upstream().stream())
            .filter(NodeId::isSeed)
            .collect(toSet());
    Predicate<CompiledSeed> chosen =
        switch (request.options().goal()) {
          case SEED -> seed -> selection.contains(seed.id());
          case REFRESH -> seed -> false;
          case DEPLOY ->
              request.options().destination().isProduction()
                  ? seed -> isDeployed(seed, seed.relation(), read.contains(seed.id()))
                  : seed -> isCopied(seed, copies.of(seed), read.contains(seed.id()), production);
        };
    Set<NodeId> seeds =
        target.seeds().stream()
            .filter(seed -> !selection.excluded().contains(seed.id()))
            .filter(chosen)
            .map(CompiledSeed::id)
            .collect(toSet());
    noteTablesLeftAlone(seeds);
    return seeds;
  }

  private boolean isDeployed(CompiledSeed seed, Relation place, boolean isRead) {
    ObjectKey key = state.key(seed, place);
    Optional<Deployment> loaded =
        state
            .title(key)
            .filter(
                last ->
                    last.node().isSeed() && (ownership.isOurs(key) || ownership.isAdopted(seed)));
    if (state.holds(key)) {
      return selection.contains(seed.id()) && loaded.isPresent();
    }
    return isRead
        || (selection.contains(seed.id())
            && loaded
                .filter(last -> !last.fingerprint().equals(seed.fingerprint().value()))
                .isPresent());
  }

  /** A branch reads production's table, unless it has a reason for a copy. */
  private boolean isCopied(
      CompiledSeed seed, Relation copy, boolean isRead, Supplier<Map<NodeId, String>> production) {
    boolean selected = selection.contains(seed.id());
    if (selected && state.holds(state.key(seed, copy))) {
      return isDeployed(seed, copy, isRead);
    }
    String fingerprint = seed.fingerprint().value();
    if (!isRead) {
      // An assertion may read it, so a release's change to it is tried here too.
      return selected
          && selection.kind() == Selection.Kind.NAMED
          && !production.get().getOrDefault(seed.id(), fingerprint).equals(fingerprint);
    }
    return !state.holds(state.key(seed, seed.relation()))
        || (selected && selection.kind() == Selection.Kind.NAMED)
        || ((selected || request.options().defer())
            && !production.get().getOrDefault(seed.id(), fingerprint).equals(fingerprint));
  }

  private void noteTablesLeftAlone(Set<NodeId> chosen) {
    PlanOptions options = request.options();
    String names =
        target.seeds().stream()
            .filter(seed -> selection.contains(seed.id()) && !chosen.contains(seed.id()))
            .filter(
                seed ->
                    state.holds(state.key(seed, seed.relation()))
                        && state.standing(seed, seed.relation()) != TargetState.Standing.CURRENT)
            .map(CompiledSeed::name)
            .collect(joining(", "));
    if (!names.isEmpty()
        && options.goal() == PlanOptions.Goal.DEPLOY
        && options.destination().isProduction()) {
      request.inform(
          "The tables of these seeds are left as they are, since the state has no record that this project loaded them: %s. To load their files, now and whenever they change, run rocky:seed once"
              .formatted(names));
    }
  }
}
