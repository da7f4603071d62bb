package dev.rocky.testing.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.fixture.TestProject;
import dev.rocky.testing.LocalRuns;
import dev.rocky.testing.local.TestFilter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

public class FunctionCaseTest {
  /** Functions and cases that must give the same verdict on every warehouse. */
  static final String CASES =
      """
      passed | INTEGER       | v + 1       | args = [1], expect = 2
      passed | INTEGER       | v           | args = {}, expect = { sql = "NULL" }
      passed | INTEGER       | v           | args = { v = { sql = "1 + 1 -- two" } }, expect = { sql = "4 - 2" }
      passed | REAL          | v           | args = [0.1], expect = 0.1
      passed | FLOAT8        | v / 3       | args = [1], expect = 0.333, tolerance = 1e-3
      passed | FLOAT8        | v           | args = [nan], expect = nan
      passed | DECIMAL(20,2) | v           | args = [123456789012345678.10], expect = "123456789012345678.1"
      passed | VARCHAR       | upper(v)    | args = ["o'k\\\\?"], expect = "O'K\\\\?"
      passed | BOOLEAN       | NOT v       | args = [true], expect = false
      passed | DATE          | v + 1       | args = [2025-02-28], expect = "2025-03-01"
      passed | TIMESTAMPTZ   | v           | args = [2025-03-01T09:00:00+02:00], expect = 2025-03-01T07:00:00Z
      passed | DATE[]        | v           | args = [[2025-03-01, { sql = "NULL" }]], expect = [2025-03-01, { sql = "NULL" }]
      passed | INTEGER[]     | v           | args = [[]], expect = []
      passed | VARCHAR       | v::INT::TEXT | args = ["abc"], expect_error = "ABC"
      failed | INTEGER       | v           | args = [3], expect = 2.5
      failed | INTEGER       | v           | args = [3], expect = "3.4e0"
      failed | DECIMAL(5,2)[] | v          | args = [[1.5]], expect = [1.504]
      failed | DATE          | v           | args = [2025-03-01], expect = "2025-03-01 10:00:00"
      failed | INTEGER[]     | v           | args = [[3]], expect = [2.5]
      failed | INTEGER       | v           | args = [1], expect = { sql = "NULL" }
      failed | INTEGER       | v           | args = {}, expect = 0, tolerance = 1
      failed | FLOAT8        | v / 3       | args = [1], expect = 0.3, tolerance = 1e-3
      failed | VARCHAR(3)    | v           | args = ["abc"], expect = "abcd"
      failed | VARCHAR       | v           | args = ["1.0"], expect = 1
      failed | VARCHAR       | v           | args = ["007"], expect = "7", tolerance = 0
      failed | DATE          | v           | args = [2025-03-01], expect = 2025-03-01T10:00:00
      failed | INTEGER       | v           | args = [1], expect_error = "1"
      failed | VARCHAR       | v::INT::TEXT | args = ["abc"], expect_error = "SELECT"
      """;

  private TestProject project;

  /**
   * Declares one function for each of {@link #CASES}, and gives the names of those that must fail.
   */
  public static List<String> declareCases(TestProject project) {
    List<String> failing = new ArrayList<>();
    List<String> lines = CASES.lines().toList();
    for (String line : lines) {
      String[] cells = line.split("\\s*\\|\\s*");
      String name = "f" + (10 + lines.indexOf(line));
      project.function(
          "%s(v %s) RETURNS %2$s".formatted(name, cells[1]),
          cells[2],
          "test = [{ " + cells[3] + " }]");
      if (cells[0].equals("failed")) {
        failing.add(name);
      }
    }
    return failing;
  }

  @BeforeEach
  void start(@TempDir Path directory) {
    project = new TestProject(directory);
  }

  @Test
  void judgesEachKindOfValue() {
    List<String> failing = declareCases(project);
    assertThat(LocalRuns.unpassed(project))
        .extracting(line -> line.substring(0, line.indexOf(':')))
        .containsExactlyElementsOf(
            failing.stream().map(name -> "failed " + name + "#case 1").toList());
  }

  @Test
  void showsTheCallWithBothValues() {
    project.function(
        "f(n BIGINT, unit VARCHAR DEFAULT 'kg') RETURNS DOUBLE",
        "n / 2 + 0 * length(unit)",
        "[[test]]\nname = 'odd'\nargs = [5]\nexpect = 2");
    assertThat(LocalRuns.soleUnpassed(project))
        .isEqualTo(
            "failed f#odd: f(5, 'kg') expected <2.0>, but was <2.5>\nat functions/f.toml:[2,1]");
  }

  @Test
  void passesTablesAsStructs() {
    project.function(
        "f(p STRUCT(a INT,b TEXT)) RETURNS STRUCT(a INT,b TEXT)",
        "p",
        "test = [{ args = [{ b = 'x', a = 1 }], expect = { a = 1, b = 'x' } }]");
    assertThat(LocalRuns.unpassed(project)).isEmpty();
  }

  @Test
  void leavesATargetOnlyCaseToTheDeploy() {
    project.function("f() RETURNS INT", "1", "test = [{ expect = 2, on = 'target' }]");
    assertThat(LocalRuns.soleUnpassed(project))
        .startsWith("skipped f#case 1: it runs only on the target");
  }

  @Test
  void cancelsARunawayAndGoesOn() {
    project.function(
        "f(n BIGINT) RETURNS BIGINT",
        "(WITH RECURSIVE r(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM r WHERE i <> n) SELECT max(i) FROM r)",
        "test = [{ args = [0], expect_error = 'cancel' }, { args = [3], expect = 3 }]");
    assertThat(LocalRuns.unpassed(LocalRuns.report(project, TestFilter.ALL, Duration.ofSeconds(2))))
        .singleElement()
        .asString()
        .startsWith("failed f#case 1: f(0) failed: timed out");
  }

  @Test
  void refusesSqlThatWouldLeaveItsParentheses() {
    project.function(
        "f(n INT) RETURNS INT",
        "n",
        "test = [{ args = [{ sql = '1); COMMIT; SELECT (1' }], expect = 1 }]");
    assertThat(project.findings())
        .singleElement()
        .asString()
        .contains("E510 SQL in this test is not one expression");
  }
}
