package dev.rocky.plan;

import dev.rocky.compile.BoundSql;
import dev.rocky.compile.CompiledNode;
import dev.rocky.compile.CompiledTarget;
import dev.rocky.diagnostic.NodeId;
import dev.rocky.sql.Call;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Lists the functions that a node calls, for its record. Those that the project does not declare
 * are included, since the project that does must see who needs them.
 */
final class Calls {
  private final Plan.Target planned;
  private final CompiledTarget target;
  private final Map<NodeId, List<String>> ofEphemerals = new HashMap<>();

  Calls(Plan.Target planned) {
    this.planned = planned;
    this.target = planned.renderer().target();
    target.nodes().values().stream()
        .filter(Scope::isEphemeral)
        .forEach(node -> ofEphemerals.put(node.id(), of(node)));
  }

  /** An ephemeral model's calls become those of its reader. */
  List<String> of(CompiledNode node) {
    SortedSet<String> called = new TreeSet<>();
    for (NodeId used : node.upstream()) {
      if (used.isFunction()) {
        called.add(planned.keyOf(target.node(used)).relation().toString());
      } else {
        called.addAll(ofEphemerals.getOrDefault(used, List.of()));
      }
    }
    Set<Call> bound =
        node.sql().calls().stream().map(BoundSql.FunctionCall::call).collect(Collectors.toSet());
    node.sql().scanned().facts().calls().stream()
        .filter(call -> !bound.contains(call))
        .map(Call::name)
        .filter(name -> !name.isBare() || !target.dialect().isBuiltIn(name.last().text()))
        .map(
            name ->
                ObjectKey.of(
                    NodeId.Kind.FUNCTION,
                    SourceVersions.relation(name.texts()),
                    planned.state().live()))
        .forEach(key -> called.add(key.relation().toString()));
    return List.copyOf(called);
  }
}
