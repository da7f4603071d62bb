package dev.rocky.output;

import dev.rocky.diagnostic.NodeId;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A part, and what follows from it for the rest of the project.
 *
 * @param entries all that replace the ledger's
 * @param graph the whole project as it is now, but for the restamped fingerprints
 * @param restamped the new fingerprint of each listed node in which nothing else is new
 */
record Revision(
    Part part,
    Map<NodeId, LedgerEntry> entries,
    LedgerGraph graph,
    SortedMap<NodeId, String> restamped,
    int modelLayers) {

  /** Empty if a deploy would now create other functions, as only those must suit the warehouse. */
  static Optional<Revision> of(Part part, Ledger ledger, int oldLayers) {
    Map<NodeId, LedgerEntry> redone = new HashMap<>(part.entries());
    redone.keySet().retainAll(part.redone());
    LedgerGraph graph = ledger.graph().with(redone);
    boolean rewired = ledger.graph().isRewiredBy(redone, any -> true);
    if (ledger.graph().isRewiredBy(redone, LedgerEntry::isDrawnIn)
        && !graph.neededFunctions().equals(ledger.neededFunctions())) {
      return Optional.empty();
    }
    Map<NodeId, LedgerEntry> renewed = graph.restampedAfter(part.redone());
    SortedMap<NodeId, String> restamped = new TreeMap<>();
    renewed.forEach(
        (id, now) -> {
          if (now.isListed()) {
            restamped.put(id, now.stamp().value());
          }
        });
    renewed.putAll(redone);
    return Optional.of(
        new Revision(
            part,
            renewed,
            graph,
            restamped,
            rewired ? graph.modelLayers(part.redone(), ledger.graph(), oldLayers) : oldLayers));
  }

  /** Whether the part has the node's new description. A function's names its callers. */
  boolean describes(NodeId id) {
    return part.redone().contains(id) || (id.isFunction() && part.entries().containsKey(id));
  }
}
