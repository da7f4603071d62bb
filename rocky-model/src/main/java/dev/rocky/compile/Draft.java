package dev.rocky.compile;

import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.NodeId;
import java.util.List;
import java.util.stream.Stream;

/**
 * What one model's or function's own files show, before anything upstream is known.
 *
 * @param diagnostics those of the loader too
 * @param testFindings about the SQL in its tests. An error there says nothing against its callers.
 */
record Draft(
    NodeId id,
    BoundSql sql,
    List<NodeId> upstream,
    List<Diagnostic> diagnostics,
    List<Diagnostic> testFindings) {
  Draft with(Diagnostic diagnostic) {
    return new Draft(
        id,
        sql,
        upstream,
        Stream.concat(diagnostics.stream(), Stream.of(diagnostic)).toList(),
        testFindings);
  }
}
