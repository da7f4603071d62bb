package dev.rocky.project;

import dev.rocky.diagnostic.SourceText;
import dev.rocky.project.file.ReadScope;
import java.nio.file.Path;
import java.util.List;

/**
 * The files that give the project in a directory its rows.
 *
 * @param seeds those that may be opened, and whose sidecar has no error
 * @param sampleData each {@code data/seed.sql}; most projects have one or none
 */
public record ProjectData(
    Path directory, ReadScope readScope, List<SeedDefinition> seeds, List<SourceText> sampleData) {}
