package dev.rocky.warehouse.catalog;

import dev.rocky.warehouse.name.Relation;
import java.util.List;
import java.util.Map;

/**
 * A view that keeps the warehouse from dropping what it uses. It may be in any schema.
 *
 * @param query its live definition, where a change needs that in order to restore it
 * @param columns those that it uses of each relation that cannot be dropped from under it
 */
public record BoundView(
    Relation name,
    List<Relation> reads,
    List<Relation> calls,
    String query,
    Map<Relation, List<String>> columns) {
  public BoundView(Relation name, List<Relation> reads, List<Relation> calls, String query) {
    this(name, reads, calls, query, Map.of());
  }
}
