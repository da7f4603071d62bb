package dev.rocky.compile;

import dev.rocky.diagnostic.NodeId;
import dev.rocky.warehouse.Relation;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A project's nodes at an earlier time.
 *
 * @param places where models and functions lived; it need only hold those whose id has gone since
 */
public record EarlierProject(Map<NodeId, String> fingerprints, Map<NodeId, Relation> places) {
  public static final EarlierProject EMPTY = new EarlierProject(Map.of(), Map.of());

  public EarlierProject withFingerprints(Map<NodeId, String> others) {
    Map<NodeId, String> all = new HashMap<>(fingerprints);
    all.putAll(others);
    return new EarlierProject(all, places);
  }

  /**
   * The earlier fingerprint of a node. A function's node is renamed when it gains or loses a
   * namesake.
   */
  public Optional<String> fingerprintOf(CompiledNode node, Placement placement) {
    Relation place = placement.identity(node.relation());
    Optional<NodeId> samePlace =
        Stream.of(node.id().bareName(), node.relation().schema() + "." + node.id().bareName())
            .map(NodeId::function)
            .filter(id -> node.id().isFunction() && places.containsKey(id))
            .filter(
                id ->
                    placement.mayBeSame(
                        place, placement.identity(Objects.requireNonNull(places.get(id)))))
            .findFirst();
    return Optional.ofNullable(fingerprints.get(samePlace.orElse(node.id())));
  }
}
