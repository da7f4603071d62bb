package dev.rocky.testing;

import dev.rocky.compile.CompiledModel;
import dev.rocky.compile.CompiledTarget;
import dev.rocky.compile.Reach;
import dev.rocky.diagnostic.NodeId;
import dev.rocky.plan.CheckScope;
import dev.rocky.project.Assertion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * When each assertion of a deploy runs. One that reads another model makes its own model wait for
 * that one; where that would close a cycle, it runs after the other model instead.
 */
final class AssertionOrder {
  record Due(CompiledModel model, Assertion assertion) {}

  private final CompiledTarget target;
  private final Map<NodeId, List<NodeId>> waits = new HashMap<>();
  private final Map<NodeId, List<Due>> due = new HashMap<>();

  private final Map<NodeId, String> unbuilt = new LinkedHashMap<>();

  /**
   * Takes all assertions of the deploy's own models, and of other models those that it concerns.
   */
  AssertionOrder(CheckScope scope, DeployChecks.Asserted asserted) {
    this.target = scope.target();
    for (CompiledModel model : target.models()) {
      for (Assertion assertion : model.definition().assertions()) {
        var each = new Due(model, assertion);
        if (scope.includes(model.id())) {
          place(each, scope);
          continue;
        }
        Optional<String> reason =
            concern(each, scope, asserted).filter(why -> scope.mayCheck(model));
        if (reason.isPresent()) {
          unbuilt.putIfAbsent(
              model.id(),
              "only checked, since its assertion " + assertion.name() + " " + reason.get());
          place(each, scope);
        }
      }
    }
  }

  /** The models that have assertions due and are not built, each with the reason. */
  Map<NodeId, String> unbuilt() {
    return unbuilt;
  }

  List<NodeId> waitsFor(NodeId model) {
    return waits.getOrDefault(model, List.of());
  }

  List<Due> dueAfter(NodeId model) {
    return due.getOrDefault(model, List.of());
  }

  private Optional<String> concern(Due each, CheckScope scope, DeployChecks.Asserted asserted) {
    return needs(each).stream()
        .filter(scope::changes)
        .findFirst()
        .map(changed -> "uses " + changed + ", which this deploy builds")
        .or(
            () ->
                Optional.of("is new")
                    .filter(
                        why ->
                            asserted == DeployChecks.Asserted.AFFECTED_AND_NEW
                                && scope.isNew(each.model(), each.assertion())));
  }

  private List<NodeId> needs(Due each) {
    return Stream.concat(
            TestNeeds.of(each.assertion(), target).stream(),
            TestNeeds.tablesOf(each.assertion(), target).stream())
        .distinct()
        .toList();
  }

  private void place(Due assertion, CheckScope scope) {
    NodeId own = assertion.model().id();
    NodeId last = own;
    for (NodeId needed : needs(assertion)) {
      if (!Reach.from(List.of(needed), this::before).contains(own)) {
        waits.computeIfAbsent(own, id -> new ArrayList<>()).add(needed);
      } else if (needed.isModel() && scope.includes(needed)) {
        last = needed;
      }
    }
    due.computeIfAbsent(last, id -> new ArrayList<>()).add(assertion);
  }

  private List<NodeId> before(NodeId node) {
    return Stream.concat(target.graph().upstream(node).stream(), waitsFor(node).stream()).toList();
  }
}
