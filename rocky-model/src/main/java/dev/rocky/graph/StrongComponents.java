package dev.rocky.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Tarjan's algorithm, on a stack of its own. */
public final class StrongComponents {
  private static final class Visit {
    final NodeId node;
    final Iterator<NodeId> edges;
    final int index;
    int lowest;
    boolean placed;

    Visit(NodeId node, Iterator<NodeId> edges, int index) {
      this.node = node;
      this.edges = edges;
      this.index = index;
      this.lowest = index;
    }
  }

  private final Function<NodeId, List<NodeId>> needs;
  private final Map<NodeId, Visit> visits = new HashMap<>();
  private final Deque<Visit> path = new ArrayDeque<>();
  private final Deque<Visit> unplaced = new ArrayDeque<>();
  private final List<List<NodeId>> components = new ArrayList<>();

  private StrongComponents(Function<NodeId, List<NodeId>> needs) {
    this.needs = needs;
  }

  /** The groups of nodes that can reach each other, each after the groups that it needs. */
  public static List<List<NodeId>> of(List<NodeId> nodes, Function<NodeId, List<NodeId>> needs) {
    var search = new StrongComponents(needs);
    for (NodeId node : nodes) {
      if (!search.visits.containsKey(node)) {
        search.explore(node);
      }
    }
    return search.components;
  }

  private void explore(NodeId root) {
    enter(root);
    while (!path.isEmpty()) {
      Visit visit = path.element();
      if (!visit.edges.hasNext()) {
        leave();
        continue;
      }
      NodeId next = visit.edges.next();
      Visit known = visits.get(next);
      if (known == null) {
        enter(next);
      } else if (!known.placed) {
        visit.lowest = Math.min(visit.lowest, known.index);
      }
    }
  }

  private void enter(NodeId node) {
    var visit = new Visit(node, needs.apply(node).iterator(), visits.size());
    visits.put(node, visit);
    path.push(visit);
    unplaced.push(visit);
  }

  private void leave() {
    Visit visit = path.pop();
    if (visit.lowest < visit.index) {
      path.element().lowest = Math.min(path.element().lowest, visit.lowest);
      return;
    }
    List<NodeId> component = new ArrayList<>();
    while (!visit.placed) {
      Visit member = unplaced.pop();
      member.placed = true;
      component.add(member.node);
    }
    components.add(component);
  }
}
