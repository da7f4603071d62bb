package dev.rocky.compile.analysis.result;

import dev.rocky.diagnostic.Diagnostic;
import java.util.List;

/**
 * What checking a model found.
 *
 * @param shape with the surrogate keys last
 * @param full whether the query parsed, so that more than its tokens was checked
 * @param determinism that of the functions that it calls included
 */
public record ModelAnalysis(
    TableShape shape, List<Diagnostic> diagnostics, boolean full, Determinism determinism) {}
