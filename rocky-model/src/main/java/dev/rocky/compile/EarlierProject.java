package dev.rocky.compile;

import dev.rocky.diagnostic.NodeId;
import dev.rocky.warehouse.Relation;
import java.util.HashMap;
import java.util.Map;

/**
 * A project's nodes at an earlier time.
 *
 * @param places where models and functions lived; it need only hold those that have gone since
 */
public record EarlierProject(Map<NodeId, String> fingerprints, Map<NodeId, Relation> places) {
  public static final EarlierProject EMPTY = new EarlierProject(Map.of(), Map.of());

  public EarlierProject withFingerprints(Map<NodeId, String> others) {
    Map<NodeId, String> all = new HashMap<>(fingerprints);
    all.putAll(others);
    return new EarlierProject(all, places);
  }
}
