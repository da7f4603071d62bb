package dev.rocky.project;

import dev.rocky.diagnostic.SourceText;
import java.nio.file.Path;
import java.util.List;

/** The seeds and the sample data of the project in a directory. */
public record ProjectData(
    Path directory, ReadScope readScope, List<SeedDefinition> seeds, List<SourceText> sampleData) {}
