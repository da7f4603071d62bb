package dev.rocky.maven;

import dev.rocky.compile.select.SelectedProject;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.UserError;
import dev.rocky.maven.base.ExecutingMojo;
import dev.rocky.maven.support.TestResultFiles;
import dev.rocky.testing.engine.EngineSettings;
import dev.rocky.testing.local.LocalTesting;
import dev.rocky.testing.local.TestFilter;
import dev.rocky.testing.result.TestReport;
import dev.rocky.testing.result.TestResult;
import java.io.IOException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/**
 * Loads the sample data and the seeds into a throwaway database, creates every function, builds
 * every model and runs all tests there. It never touches a target. Results go to {@code test.json},
 * and as JUnit XML to {@code target/failsafe-reports}.
 *
 * @since 0.1.0
 */
@Mojo(
    name = "test",
    defaultPhase = LifecyclePhase.INTEGRATION_TEST,
    requiresProject = false,
    threadSafe = true)
public final class TestMojo extends ExecutingMojo {
  /**
   * The tests to run, as patterns separated by commas: a model, a function, a test's name, or
   * {@code SUBJECT#NAME}. {@code *} stands for any text, and a leading {@code !} excludes.
   */
  @Parameter(property = "rocky.test")
  private @Nullable String test;

  /**
   * Where tests run. With {@code auto}, that is the target's own engine where one can run inside a
   * build, and DuckDB otherwise. With {@code duckdb}, it is DuckDB for every target.
   */
  @Parameter(property = "rocky.testEngine", defaultValue = "auto")
  private String testEngine = "auto";

  /** The major version of the PostgreSQL server on which tests run, such as {@code 16}. */
  @Parameter(property = "rocky.postgresVersion")
  private @Nullable String postgresVersion;

  /** Fails the build if any test is skipped, as if that test had failed. */
  @Parameter(property = "rocky.failOnSkip", defaultValue = "false")
  private boolean failOnSkip;

  /** Skips the goal, as it does Surefire and Failsafe. */
  @Parameter(property = "skipTests", defaultValue = "false")
  private boolean skipTests;

  /** Skips the goal, as it does Failsafe. */
  @Parameter(property = "skipITs", defaultValue = "false")
  private boolean skipITs;

  /** Skips the goal, as it does the compiling and running of Java tests. */
  @Parameter(property = "maven.test.skip", defaultValue = "false")
  private boolean skipAllTests;

  /** Lets the build go on after a failed test. A compile error still fails it. */
  @Parameter(property = "maven.test.failure.ignore", defaultValue = "false")
  private boolean testFailureIgnore;

  @Override
  protected void run() throws IOException {
    if (skipTests || skipITs || skipAllTests) {
      console().info("Tests are skipped.");
      return;
    }
    TestResultFiles results = testResultsOf(execution());
    history().claimTestResults(outputDirectory());
    results.empty();
    TestFilter filter = test == null ? TestFilter.ALL : new TestFilter(test);
    EngineSettings engines = engines(testEngine, postgresVersion);
    SelectedProject selected = compileSelected();
    var project = new SelectedProject(selected.compilation(), selected.selection().forTesting());
    TestReport report =
        new LocalTesting(engines, threads(), filter, console())
            .run(project.compilation(), project.selection());
    results.write(report);
    report.print(console());
    if (project.diagnostics().stream().anyMatch(Diagnostic::isError)) {
      throw new UserError(
          "The project has compile errors, so not all of it was tested. See above.");
    }
    if (report.hasFailures() && !testFailureIgnore) {
      throw new UserError(
          "There are test failures. See above, or " + outputDirectory().resolve("test.json"));
    }
    if (failOnSkip && report.count(TestResult.Status.SKIPPED) > 0 && !testFailureIgnore) {
      throw new UserError(
          "Tests were skipped, and failOnSkip is set. See above, or "
              + outputDirectory().resolve("test.json"));
    }
  }
}
