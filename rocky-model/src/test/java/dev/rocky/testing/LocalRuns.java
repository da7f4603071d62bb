package dev.rocky.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.select.Selection;
import dev.rocky.diagnostic.Progress;
import dev.rocky.fixture.TestProject;
import dev.rocky.testing.engine.EngineSettings;
import dev.rocky.testing.local.LocalTesting;
import dev.rocky.testing.local.TestFilter;
import dev.rocky.testing.result.TestReport;
import dev.rocky.testing.result.TestResult;
import dev.rocky.warehouse.session.Drivers;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Runs the {@code test} goal's engine on a test's project. */
public final class LocalRuns {
  private LocalRuns() {}

  public static TestReport report(TestProject project) {
    return report(project, TestFilter.ALL, Duration.ofSeconds(60));
  }

  public static TestReport report(TestProject project, TestFilter filter, Duration timeout) {
    return report(project, filter, settings(EngineSettings.Choice.DUCKDB, timeout));
  }

  /** As a build does by default. The other methods keep to DuckDB, which starts at once. */
  public static TestReport onOwnEngine(TestProject project) {
    return report(
        project,
        TestFilter.ALL,
        settings(EngineSettings.Choice.AUTO, EngineSettings.USUAL_TIMEOUT));
  }

  public static EngineSettings settings(EngineSettings.Choice choice, Duration timeout) {
    return new EngineSettings(Drivers.CLASS_PATH, choice, timeout, Optional.empty());
  }

  private static TestReport report(
      TestProject project, TestFilter filter, EngineSettings settings) {
    return report(project.compile(), filter, settings);
  }

  static TestReport report(Compilation compilation) {
    return report(
        compilation,
        TestFilter.ALL,
        settings(EngineSettings.Choice.DUCKDB, EngineSettings.USUAL_TIMEOUT));
  }

  private static TestReport report(
      Compilation compilation, TestFilter filter, EngineSettings settings) {
    return new LocalTesting(settings, 2, filter, Progress.SILENT)
        .run(compilation, Selection.everything(compilation));
  }

  /** Each result that did not pass, as its status, name and message. */
  public static List<String> unpassed(TestProject project) {
    return unpassed(report(project));
  }

  public static List<String> unpassed(TestReport report) {
    assertThat(report.results()).isNotEmpty();
    return report.results().stream()
        .filter(result -> result.status() != TestResult.Status.PASSED)
        .map(result -> result.status().label() + " " + result.fullName() + ": " + result.message())
        .toList();
  }

  /** The one result that did not pass. */
  public static String soleUnpassed(TestProject project) {
    List<String> unpassed = unpassed(project);
    assertThat(unpassed).hasSize(1);
    return unpassed.get(0);
  }
}
