package dev.rocky.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.fixture.TestProject;
import dev.rocky.testing.result.TestReport;
import dev.rocky.testing.result.TestResult;

/** Holds a project's tests to their names, on its own engine. */
final class Verdicts {
  private Verdicts() {}

  /** The tests whose names start with "wrong" must fail, and every other must pass. */
  static void assertVerdicts(TestProject project, int wrong) {
    assertThat(project.compile().diagnostics()).noneMatch(each -> each.isError());
    TestReport report = LocalRuns.onOwnEngine(project);
    assertThat(report.results())
        .filteredOn(
            each ->
                each.status()
                    != (each.name().startsWith("wrong")
                        ? TestResult.Status.FAILED
                        : TestResult.Status.PASSED))
        .map(each -> each.status() + " " + each.fullName() + ": " + each.message())
        .isEmpty();
    assertThat(report.count(TestResult.Status.FAILED)).isEqualTo(wrong);
  }
}
