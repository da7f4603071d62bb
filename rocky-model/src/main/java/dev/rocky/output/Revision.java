package dev.rocky.output;

import dev.rocky.diagnostic.NodeId;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A part, and what follows from it for the rest of the project.
 *
 * @param graph the whole project as it is now
 * @param restamped the listed nodes in which only the fingerprint is new
 * @param modelLayers absent if every node needs what it did before
 */
record Revision(
    Part part, LedgerGraph graph, SortedMap<NodeId, Restamp> restamped, OptionalInt modelLayers) {

  /** A node's last fingerprint, and its new one. */
  record Restamp(String before, String now) {}

  /** Empty if a deploy would now create other functions, as only those must suit the warehouse. */
  static Optional<Revision> of(Part part, Ledger ledger) {
    Map<NodeId, LedgerEntry> redone = new HashMap<>(part.entries());
    redone.keySet().retainAll(part.redone());
    LedgerGraph graph = ledger.graph().with(redone);
    boolean rewired = ledger.graph().isRewiredBy(redone);
    if (rewired && !graph.neededFunctions().equals(ledger.neededFunctions())) {
      return Optional.empty();
    }
    Map<NodeId, LedgerEntry> renewed = graph.restampedAfter(part.redone());
    SortedMap<NodeId, Restamp> restamped = new TreeMap<>();
    renewed.forEach(
        (id, now) -> {
          if (now.isListed()) {
            restamped.put(id, new Restamp(graph.entry(id).stamp().value(), now.stamp().value()));
          }
        });
    return Optional.of(
        new Revision(
            part,
            graph.with(renewed),
            restamped,
            rewired ? OptionalInt.of(graph.modelLayers()) : OptionalInt.empty()));
  }

  /** Whether the part has the node's new description. A function's names its callers. */
  boolean describes(NodeId id) {
    return part.redone().contains(id) || (id.isFunction() && part.entries().containsKey(id));
  }
}
