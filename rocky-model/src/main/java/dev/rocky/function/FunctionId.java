package dev.rocky.function;

import dev.rocky.graph.NodeId;
import java.util.Optional;

/**
 * The name by which the graph, selectors and the state table know a function.
 *
 * @param schema present only if the project has a function of this name in another schema too
 */
public record FunctionId(Optional<String> schema, String name) {

  public NodeId node() {
    return NodeId.function(schema.map(each -> each + ".").orElse("") + name);
  }
}
