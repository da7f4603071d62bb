package dev.rocky.compile.resolve;

import dev.rocky.graph.NodeId;
import dev.rocky.project.ModelDefinition;
import dev.rocky.project.Strategy;
import dev.rocky.warehouse.name.Relation;
import java.util.List;

/**
 * A model and its place on one warehouse.
 *
 * @param pipelines the chosen pipelines that load it
 */
public record PlacedModel(ModelDefinition definition, Relation relation, List<String> pipelines) {
  public NodeId id() {
    return definition.id();
  }

  public String name() {
    return definition.name().value();
  }

  public boolean isEphemeral() {
    return definition.strategy().value() instanceof Strategy.Ephemeral;
  }
}
