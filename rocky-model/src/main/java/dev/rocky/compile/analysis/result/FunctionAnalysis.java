package dev.rocky.compile.analysis.result;

import dev.rocky.compile.analysis.type.Origin;
import dev.rocky.diagnostic.Diagnostic;
import java.util.List;

/**
 * What checking a function's body found.
 *
 * @param full whether the body parsed
 * @param determinism that of its callees included
 * @param lineage the tables' columns that the body reads into its result, through its callees too
 * @param classification the labels that the result has from those columns
 */
public record FunctionAnalysis(
    List<Diagnostic> diagnostics,
    boolean full,
    Determinism determinism,
    List<Origin> lineage,
    List<String> classification) {}
