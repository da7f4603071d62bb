package dev.rocky.output;

import dev.rocky.compile.Compilation;
import dev.rocky.compile.CompileRequest;
import dev.rocky.compile.CompiledTarget;
import dev.rocky.compile.Compiler;
import dev.rocky.diagnostic.NodeId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Some nodes and all that they need, compiled as if the rest of the project were not there.
 *
 * @param entries the new entry of each
 * @param redone those whose results replace the ledger's
 */
record Part(Compilation compilation, Map<NodeId, LedgerEntry> entries, Set<NodeId> redone) {
  /** Past this share of a large project, the whole compile is quicker: it parses nothing twice. */
  private static final double LARGEST_SHARE = 0.25;

  private static final int ALWAYS_WORTHWHILE = 50;

  /**
   * Grows until it holds all that the edited nodes name, and all that can tell they have changed.
   * Empty unless the results are sure to be those that the whole project would give.
   */
  static Optional<Part> around(
      Set<NodeId> edited, Ledger ledger, Compiler compiler, CompileRequest request) {
    LedgerGraph graph = ledger.graph();
    Set<NodeId> redone = graph.withUsers(edited, LedgerEntry::inlined);
    Set<NodeId> members = graph.withUpstream(redone);
    while (members.size() <= Math.max(ALWAYS_WORTHWHILE, LARGEST_SHARE * graph.entries().size())
        && redone.stream().allMatch(id -> graph.entry(id).selfContained())) {
      Compilation compilation =
          compiler.compileWithout(graph.filesBeside(members), ledger.neededFunctions(), request);
      // A node may have been renamed, or a file may have taken the name of a hidden one.
      if (compilation.targets().size() != 1
          || !Ledger.sourcesOf(compilation).equals(ledger.sources())
          || !compilation.targets().get(0).nodes().keySet().equals(members)) {
        return Optional.empty();
      }
      var part = new Part(compilation, LedgerEntry.allOf(compilation.targets().get(0)), redone);
      // Until all that it names is there, a node seems to have changed more than it has.
      if (members.containsAll(part.named(graph))) {
        part = part.withAllConcerned(graph);
      }
      if (!members.addAll(graph.withUpstream(part.named(graph)))) {
        return part.fits(graph) ? Optional.of(part) : Optional.empty();
      }
      redone = part.redone;
    }
    return Optional.empty();
  }

  CompiledTarget target() {
    return compilation.targets().get(0);
  }

  /** The nodes to redo, and any that a name in one of them could mean. */
  private List<NodeId> named(LedgerGraph graph) {
    Set<String> keys = new HashSet<>();
    for (NodeId id : redone) {
      if (entries.containsKey(id)) {
        keys.addAll(new Mentions(target().node(id), target()).keys());
      }
    }
    List<NodeId> named = new ArrayList<>(redone);
    for (LedgerEntry entry : graph.entries()) {
      if (entry.answersTo(keys)) {
        named.add(entry.id());
      }
    }
    return named;
  }

  /** Also redoes the nodes that look different now, and those that see them. */
  private Part withAllConcerned(LedgerGraph graph) {
    List<NodeId> changed =
        entries.values().stream()
            .filter(now -> !now.face().equals(graph.entry(now.id()).face()))
            .map(LedgerEntry::id)
            .toList();
    // A changed column may travel far, and each step would take another compile.
    boolean travels = changed.stream().anyMatch(NodeId::isModel);
    Set<NodeId> concerned = graph.withUsers(changed, entry -> travels || entry.isDrawnIn());
    concerned.addAll(redone);
    return new Part(compilation, entries, concerned);
  }

  private boolean fits(LedgerGraph graph) {
    return entries.values().stream()
        .allMatch(
            now ->
                redone.contains(now.id())
                    ? now.mayReplace(graph.entry(now.id()))
                    : now.upstream().equals(graph.entry(now.id()).upstream()));
  }
}
