package dev.rocky.plan;

import dev.rocky.compile.CompiledModel;
import dev.rocky.compile.CompiledNode;
import dev.rocky.compile.CompiledTarget;
import dev.rocky.diagnostic.NodeId;
import dev.rocky.project.Strategy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Passes on what one {@code time_interval} model computes to those downstream of it, which would
 * otherwise keep what they made of the earlier rows.
 */
final class LateRows {
  private final Plan.Target planned;
  private final CompiledTarget target;
  private final Map<NodeId, List<Window>> rewritten = new HashMap<>();

  LateRows(Plan.Target planned) {
    this.planned = planned;
    this.target = planned.renderer().target();
  }

  /** Notes what this deploy computes; call it in dependency order. */
  void rewrites(CompiledModel model, List<Window> windows) {
    rewritten.put(model.id(), windows);
  }

  /** What this deploy computes of the model's inputs. */
  Coverage inThisDeploy(CompiledModel model) {
    return Coverage.of(
        nearest(model, target.graph()::upstream).stream()
            .flatMap(input -> rewritten.getOrDefault(input.id(), List.of()).stream())
            .toList());
  }

  /** What earlier deploys have computed of its inputs since its own last build. */
  Coverage earlier(CompiledModel model) {
    return Coverage.of(
        nearest(model, target.graph()::upstream).stream()
            .flatMap(input -> lastBuild(model).map(build -> unread(input, build)).stream())
            .flatMap(coverage -> coverage.windows().stream())
            .toList());
  }

  /** What each of the model's readers has yet to read, as in {@link PartitionRecord#unread}. */
  Map<String, Coverage> unread(CompiledModel model) {
    Map<String, Coverage> unread = new TreeMap<>();
    for (CompiledNode reader : nearest(model, target.graph()::downstream)) {
      lastBuild(reader).ifPresent(build -> unread.put(build, unread(model, build)));
    }
    return unread;
  }

  private Coverage unread(CompiledNode input, String build) {
    return last(input)
        .map(each -> each.details().partitions().unread().get(build))
        .orElse(Coverage.NONE);
  }

  /** Readers that one deploy built share an entry, since they have the same to read. */
  private Optional<String> lastBuild(CompiledNode reader) {
    return last(reader).map(Deployment::build);
  }

  private Optional<Deployment> last(CompiledNode node) {
    return planned.state().deployment(planned.keyOf(node));
  }

  /** The first {@code time_interval} model on each path. */
  private List<CompiledNode> nearest(CompiledModel model, Function<NodeId, List<NodeId>> next) {
    List<CompiledNode> found = new ArrayList<>();
    Set<NodeId> seen = new HashSet<>(Set.of(model.id()));
    Deque<NodeId> open = new ArrayDeque<>(seen);
    while (!open.isEmpty()) {
      for (NodeId id : next.apply(open.remove()).stream().filter(seen::add).toList()) {
        if (target.node(id) instanceof CompiledModel other
            && other.strategy() instanceof Strategy.TimeInterval) {
          found.add(other);
        } else {
          open.add(id);
        }
      }
    }
    return found;
  }
}
