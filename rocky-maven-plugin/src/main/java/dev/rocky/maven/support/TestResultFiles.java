package dev.rocky.maven.support;

import dev.rocky.output.JunitXml;
import dev.rocky.output.RepositoryPath;
import dev.rocky.output.TestJson;
import dev.rocky.testing.result.TestReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The files in which one execution of the {@code test} goal leaves its results. */
public record TestResultFiles(Path buildDirectory, Path outputDirectory, Path projectDirectory) {
  public void write(TestReport report) throws IOException {
    TestJson.write(report, outputDirectory);
    JunitXml.write(
        report,
        buildDirectory.resolve("failsafe-reports"),
        buildDirectory.relativize(outputDirectory).toString().replaceAll("[/\\\\]", "."),
        RepositoryPath.of(projectDirectory));
  }

  /** A build that ends early must not leave the last one's results to be read as its own. */
  public void empty() throws IOException {
    write(new TestReport(List.of(), List.of()));
  }

  public boolean exist() {
    return Files.exists(outputDirectory.resolve("test.json"));
  }
}
