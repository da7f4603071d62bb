package dev.rocky.output;

import dev.rocky.compile.result.Compilation;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.graph.NodeId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What {@code compile.json} says of the project as a whole.
 *
 * @param nodes the valid functions and the chosen pipelines' models, each kind by name
 * @param dependents the listed nodes that use a node, sorted
 * @param kept a node's place in the file that is replaced, or null if the node is written anew
 */
public record Listing(
    List<NodeId> nodes,
    int modelLayers,
    List<Diagnostic> diagnostics,
    Function<NodeId, List<NodeId>> dependents,
    Function<NodeId, @Nullable JsonEntry> kept) {

  static Listing of(Compilation compilation, List<Diagnostic> diagnostics) {
    List<NodeId> nodes = new ArrayList<>();
    compilation.functions().stream()
        .filter(function -> function.error().isEmpty())
        .forEach(function -> nodes.add(function.id()));
    compilation.models().forEach(model -> nodes.add(model.id()));
    return new Listing(
        nodes,
        compilation.targets().stream().mapToInt(each -> each.graph().modelLayers()).max().orElse(0),
        diagnostics,
        compilation::dependents,
        id -> null);
  }
}
