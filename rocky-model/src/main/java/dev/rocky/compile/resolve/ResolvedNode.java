package dev.rocky.compile.resolve;

import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.graph.NodeId;
import java.util.List;
import java.util.stream.Stream;

/**
 * What one model's or function's own files show, before anything upstream is known.
 *
 * @param diagnostics those of the loader too
 * @param testFindings about the SQL in its tests. An error there says nothing against its callers.
 */
public record ResolvedNode(
    NodeId id,
    BoundSql sql,
    List<NodeId> upstream,
    List<Diagnostic> diagnostics,
    List<Diagnostic> testFindings) {
  public ResolvedNode with(Diagnostic diagnostic) {
    return new ResolvedNode(
        id,
        sql,
        upstream,
        Stream.concat(diagnostics.stream(), Stream.of(diagnostic)).toList(),
        testFindings);
  }
}
