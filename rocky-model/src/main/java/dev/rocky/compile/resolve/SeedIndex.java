package dev.rocky.compile.resolve;

import dev.rocky.graph.NodeId;
import dev.rocky.project.SeedDefinition;
import dev.rocky.sql.SqlName;
import dev.rocky.warehouse.name.Relation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Finds the seed that a table name means. */
public final class SeedIndex {
  private final Placement placement;
  private final Map<String, List<SeedDefinition>> byTable =
      new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> names = new HashSet<>();

  public SeedIndex(List<SeedDefinition> seeds, Placement placement) {
    this.placement = placement;
    for (SeedDefinition seed : seeds) {
      byTable.computeIfAbsent(seed.target().name().value(), table -> new ArrayList<>()).add(seed);
      names.add(seed.name());
    }
  }

  public Optional<NodeId> named(String name) {
    return Optional.of(name).filter(names::contains).map(NodeId::seed);
  }

  /** The seeds whose table has a name that ends in these dotted parts. */
  List<NodeId> building(String table) {
    return byTable.getOrDefault(table.substring(table.lastIndexOf('.') + 1), List.of()).stream()
        .filter(seed -> placement.endsWith(seed.target(), table))
        .map(SeedDefinition::id)
        .toList();
  }

  Optional<NodeId> meantBy(SqlName name) {
    List<SeedDefinition> namesakes = byTable.getOrDefault(name.last().text(), List.of());
    if (namesakes.isEmpty() || name.parts().size() > 3) {
      return Optional.empty();
    }
    Relation read = placement.identity(name.texts());
    return namesakes.stream()
        .filter(seed -> placement.mayBeSame(read, placement.identity(placement.of(seed.target()))))
        .map(SeedDefinition::id)
        .findFirst();
  }
}
