package dev.rocky.plan.destination;

import dev.rocky.compile.result.CompiledNode;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.diagnostic.UserError;
import dev.rocky.diagnostic.Wording;
import dev.rocky.graph.NodeId;
import dev.rocky.state.TargetState;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Checks that a refresh runs only the code that is live, so that a scheduled run neither releases a
 * change nor undoes one.
 */
record LiveCode(CompiledTarget target, TargetState state) {
  private static final int MOST_NAMED = 20;

  /** Of the selected nodes, the tables, and the views whose assertions can be run as they are. */
  boolean isRefreshed(NodeId id) {
    CompiledNode node = target.node(id);
    return node.isTable() || (id.isModel() && !node.isEphemeral() && difference(node).isEmpty());
  }

  /**
   * Throws a {@link UserError} unless the tables, and all the code that they run, are as deployed.
   */
  void require(Set<NodeId> refreshed) {
    List<String> differences =
        target.tablesAndTheirCode(refreshed).stream()
            .filter(target::covers)
            .sorted()
            .flatMap(id -> difference(target.node(id)).map(how -> id + " " + how).stream())
            .toList();
    if (!differences.isEmpty()) {

      throw new UserError(
          "Nothing was refreshed, because the project's code is not what is live on %s: %s. Run refresh from the version that was deployed, or deploy this one."
              .formatted(target, Wording.firstOf(differences, MOST_NAMED, "; ")));
    }
  }

  private Optional<String> difference(CompiledNode node) {
    if (node.error().isPresent()) {
      return Optional.of("has an error");
    }
    if (node.isEphemeral() || node.isExternal()) {
      return Optional.empty();
    }
    if (node.isView() && state.live().isFrozen(node.relation())) {
      return Optional.of("still reads an old version of its input, until a deploy builds it");
    }
    boolean sameCode =
        state
            .deployment(state.key(node, node.relation()))
            .filter(last -> last.fingerprint().equals(node.fingerprint().value()))
            .isPresent();
    return switch (state.status(node, node.relation())) {
      case CURRENT, UNVERIFIED -> Optional.empty();
      case MISSING ->
          Optional.of("is not on the target").filter(how -> !(sameCode && node.isTable()));
      case UNRECORDED ->
          Optional.of("is not recorded as deployed, and refresh needs the state table")
              .filter(how -> !node.id().isSeed());
      case OTHER_KIND -> Optional.of("was edited on the target");
      // A table that somebody has replaced fails by itself, and need not stop the others.
      case EDITED ->
          Optional.of("was edited on the target").filter(how -> !(sameCode && node.isTable()));
      case OUTDATED ->
          Optional.of(
                  node.id().isSeed()
                      ? "has changed since rocky:seed last loaded it"
                      : "was deployed from other code")
              .filter(how -> !state.differsInMetadataOnly(node, node.relation()));
    };
  }
}
