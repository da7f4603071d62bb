package dev.rocky.incremental;

import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.select.Selection;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.graph.NodeId;
import java.util.List;

/** How many nodes a compile covered, and what it found in them. */
public record CompileTotals(int models, int functions, List<Diagnostic> diagnostics) {
  public static CompileTotals of(Compilation compilation, Selection selection) {
    int models = (int) selection.nodes().stream().filter(NodeId::isModel).count();
    int functions = (int) selection.nodes().stream().filter(NodeId::isFunction).count();
    return new CompileTotals(models, functions, selection.diagnostics(compilation));
  }
}
