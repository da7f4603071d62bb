package dev.rocky.testing;

import dev.rocky.compile.CompiledFunction;
import dev.rocky.compile.CompiledTarget;
import dev.rocky.diagnostic.NodeId;
import dev.rocky.diagnostic.Progress;
import dev.rocky.warehouse.LiveCatalog;
import dev.rocky.warehouse.Relation;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Works out whose tests gate one function, and what must be copied to run them. */
final class GateScope {
  private final CompiledFunction gated;
  private final TestSite live;
  private final CompiledTarget target;
  private final Progress console;

  GateScope(CompiledFunction gated, TestSite live, Progress console) {
    this.gated = gated;
    this.live = live;
    this.target = live.target();
    this.console = console;
  }

  /** The function and those that call it at any depth, callees first. */
  List<CompiledFunction> withCallers() {
    return reach(List.of(gated.id()), target.graph()::downstream);
  }

  /** The tested functions and their callees, but for those that this deploy has already made. */
  List<CompiledFunction> copiesFor(List<CompiledFunction> tested) {
    Set<NodeId> deployed =
        new HashSet<>(target.graph().withUpstream(gated.upstream(), Integer.MAX_VALUE));
    return reach(tested.stream().map(CompiledFunction::id).toList(), this::needs).stream()
        .filter(function -> !deployed.contains(function.id()) && isSound(function))
        .toList();
  }

  private List<NodeId> needs(NodeId function) {
    return Stream.concat(
            target.graph().upstream(function).stream(),
            TestNeeds.of(target.function(function), target).stream())
        .toList();
  }

  /** A caller may read a model that a first deploy has yet to build. Its own turn tests it. */
  boolean canBeTried(CompiledFunction caller) {
    if (!isSound(caller)) {
      console.warn(
          "The tests of %s do not gate %s, because %1$s cannot be created here"
              .formatted(caller.name(), gated.name()));
      return false;
    }
    List<Relation> read =
        copiesFor(List.of(caller)).stream()
            .filter(function -> !function.id().equals(gated.id()))
            .flatMap(function -> function.upstream().stream().filter(id -> !id.isFunction()))
            .map(table -> live.renderer().naming().of(target.node(table)))
            .toList();
    if (read.isEmpty()) {
      return true;
    }
    LiveCatalog catalog =
        target
            .warehouse()
            .snapshot(live.session(), read.stream().map(Relation::schemaName).distinct().toList());
    Optional<Relation> missing =
        read.stream().filter(table -> catalog.relation(table).isEmpty()).findFirst();
    missing.ifPresent(
        table ->
            console.info(
                "The tests of %s do not gate %s, because %s is not built yet"
                    .formatted(caller.name(), gated.name(), table)));
    return missing.isEmpty();
  }

  private static boolean isSound(CompiledFunction function) {
    return function.error().isEmpty() && function.refusal().isEmpty();
  }

  /** The functions that these lead to through functions alone, callees first. */
  private List<CompiledFunction> reach(List<NodeId> from, Function<NodeId, List<NodeId>> next) {
    Set<NodeId> reached =
        Reach.from(from, id -> next.apply(id).stream().filter(NodeId::isFunction).toList());
    return target.functions().stream().filter(function -> reached.contains(function.id())).toList();
  }
}
