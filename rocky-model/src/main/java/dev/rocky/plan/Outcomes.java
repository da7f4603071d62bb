package dev.rocky.plan;

import dev.rocky.compile.CompiledModel;
import dev.rocky.compile.CompiledNode;
import dev.rocky.compile.CompiledTarget;
import dev.rocky.diagnostic.NodeId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/** Drafts what the state table will say of a node once this deploy has built it. */
final class Outcomes {
  private final Decider.Request request;
  private final Plan.Target planned;
  private final Inputs inputs;
  private final Map<NodeId, List<String>> calls = new HashMap<>();

  Outcomes(Decider.Request request, Plan.Target planned, Inputs inputs) {
    this.request = request;
    this.planned = planned;
    this.inputs = inputs;
    // A table calls nothing once it is built.
    planned.renderer().target().nodes().values().stream()
        .filter(node -> !Inputs.holdsRows(node))
        .forEach(node -> calls.put(node.id(), callsOf(node)));
  }

  Deployment of(CompiledNode node) {
    var details = new Details.Draft();
    details.parts = node.fingerprint().parts();
    details.inputs = inputs.recorded(node);
    details.calls = calls.getOrDefault(node.id(), List.of());
    details.branch = request.options().destination().branch();
    if (node instanceof CompiledModel model) {
      details.strategy = model.strategy().type();
      details.assertions =
          model.definition().assertions().stream().map(CheckScope::digestOf).toList();
      details.neverRebuilt = !model.definition().allowsFullRefresh();
    }
    return new Deployment(
        planned.keyOf(node),
        node.name(),
        request.owner(),
        node.fingerprint().value(),
        request.id(),
        details.details());
  }

  /** An ephemeral model's calls become those of its reader. */
  private List<String> callsOf(CompiledNode node) {
    CompiledTarget target = planned.renderer().target();
    SortedSet<String> called = new TreeSet<>();
    for (NodeId used : node.upstream()) {
      if (used.isFunction()) {
        called.add(planned.keyOf(target.node(used)).relation().toString());
      } else if (Scope.isEphemeral(target.node(used))) {
        called.addAll(calls.getOrDefault(used, List.of()));
      }
    }
    return List.copyOf(called);
  }
}
