package dev.rocky.testing;

import static dev.rocky.testing.Verdicts.assertVerdicts;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.compile.request.WarningPolicy;
import dev.rocky.compile.result.Compilation;
import dev.rocky.diagnostic.Code;
import dev.rocky.fixture.TestProject;
import dev.rocky.testing.result.TestReport;
import dev.rocky.testing.result.TestResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A test whose name starts with "wrong" must fail, and every other must pass. */
class ExactVerdictsTest {
  private static final String SAMPLE =
      """
      CREATE SCHEMA raw;
      CREATE TABLE raw.o (id INT, amt DECIMAL(10,2), note TEXT, d DATE, ts TIMESTAMP, parent INT);
      INSERT INTO raw.o VALUES (1, 10, 'a', '2025-03-01', NULL, NULL), (2, 0.13, NULL, '2025-03-02', NULL, 9);
      """;

  @TempDir private Path directory;

  private TestProject project(String type) {
    var project = new TestProject(directory).sampleData(SAMPLE);
    return type.equals("postgres")
        ? project.adapter("type = 'postgres'\ndatabase = 'shop'\n")
        : project;
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "postgres"})
  void comparesTheRowsOfUnitTestsAsWritten(String type) {
    assertVerdicts(
        project(type)
            .model(
                "copied",
                "SELECT * FROM raw.o",
                """
                test = [
                  { name = "null", given = [{ ref = "raw.o", rows = [{ id = 1 }] }], expect.rows = [{ parent = { sql = "NULL" }, d = { sql = "null" } }] },
                  { name = "case", given = [{ ref = "raw.o", rows = [{ ID = 1 }] }], expect.rows = [{ ID = 1 }] },
                  { name = "offset", given = [{ ref = "raw.o", rows = [{ ts = 2025-03-01T10:00:00+02:00 }] }], expect.rows = [{ ts = 2025-03-01T08:00:00 }] },
                  { name = "wrong offset", given = [{ ref = "raw.o", rows = [{ ts = 2025-03-01T10:00:00 }] }], expect.rows = [{ ts = 2025-03-01T10:00:00+02:00 }] }]
                """)
            .model(
                "totals",
                "SELECT sum(amt) AS total, CAST(min(id) AS DOUBLE PRECISION) / 11 AS share FROM raw.o",
                """
                test = [
                  { name = "double", given = [{ ref = "raw.o", rows = [{ id = 10, amt = 10 }] }], expect.rows = [{ total = 10.000, share = 0.9090909090909091 }] },
                  { name = "wrong sum", given = [{ ref = "raw.o", rows = [{ amt = 10 }] }], expect.rows = [{ total = 10.004 }] }]
                """)
            .model(
                "filtered",
                "SELECT id FROM raw.o WHERE note = 'gone'",
                """
                test = [
                  { name = "spare", given = [{ ref = "raw.o", rows = [{ id = 1, comment = "gone" }] }], expect.rows = [] },
                  { name = "wrong key", given = [{ ref = "raw.o", rows = [{ id = 1, noet = "gone" }] }], expect.rows = [] }]
                """),
        3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "postgres"})
  void typesAFixtureThatHasNoSampleData(String type) {
    TestReport report =
        LocalRuns.onOwnEngine(
            project(type)
                .model(
                    "m",
                    "SELECT sum(qty) AS n, max(\"OrderId\") AS latest FROM raw.unsampled",
                    """
                    [[test]]
                    name = "nulls"
                    given = [{ ref = "raw.unsampled", rows = [{ OrderId = 1 }, { OrderId = 2 }, { OrderId = 3, QTY = 4 }] }]
                    expect.rows = [{ n = 4, latest = 3 }]
                    """));
    assertThat(LocalRuns.unpassed(report)).noneMatch(line -> line.contains("#nulls"));
    assertThat(report.count(TestResult.Status.PASSED)).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "postgres"})
  void comparesTheResultsOfFunctionsAsWritten(String type) {
    String array = type.equals("postgres") ? "{%s}" : "[%s]";
    assertVerdicts(
        project(type)
            .function(
                "share(x DOUBLE PRECISION) RETURNS DOUBLE PRECISION",
                "x / 11",
                "test = [{ args = [10], expect = 0.9090909090909091 }]")
            .function(
                "seconds(t TIMESTAMP) RETURNS TIMESTAMP(0)",
                "CAST(t AS TIMESTAMP(0))",
                """
                test = [
                  { args = [2025-03-01T10:00:00+02:00], expect = 2025-03-01T08:00:00 },
                  { name = "wrong", args = [2025-03-01T10:00:00], expect = 2025-03-01T10:00:00.4 }]
                """)
            .function(
                "days(d DATE) RETURNS DATE[]",
                "ARRAY[d]",
                """
                test = [
                  { args = [2025-03-01], expect = [2025-03-01] },
                  { name = "wrong", args = [2025-03-01], expect = [2025-03-01T10:00:00] }]
                """)
            .function(
                "prices(x INTEGER) RETURNS DECIMAL(10,2)[]",
                "ARRAY[CAST(x AS DECIMAL(10,2))]",
                "test = [{ cases = 'prices.csv' }]")
            .file(
                "functions/prices.csv",
                "x,name,expect\n3,same,%s\n3,wrong,%s\n"
                    .formatted(array.formatted("3.0"), array.formatted("3.004")))
            .function(
                "wide(x INTEGER) RETURNS TABLE(v DECIMAL(38,2))",
                "SELECT CAST(x AS DECIMAL(38,2)) AS v",
                """
                kind = "table"
                test = [
                  { args = [3], expect_rows = [3.000] },
                  { args = [3], expect_rows = [3.004], tolerance = 0.005 },
                  { name = "wrong", args = [3], expect_rows = [3.004] }]
                """),
        4);
  }

  @Test
  void comparesTheResultsOfMacrosByValue() {
    assertVerdicts(
        project("duckdb")
            .file(
                "functions/macros.sql",
                """
                CREATE MACRO halves(x) AS [x / 2];
                CREATE MACRO share(x) AS x / 11;
                CREATE MACRO width(x) AS length(x);
                """)
            .file(
                "functions/macros.toml",
                """
                test = [
                  { function = "halves", args = [4], expect = [2] },
                  { function = "halves", name = "wrong", args = [5], expect = [2] },
                  { function = "share", args = [10], expect = 0.9090909090909091 },
                  { function = "width", cases = "width.csv" }]
                """)
            .file("functions/width.csv", "x,expect\n2025-03-01,10\n")
            .function(
                "doc(x INTEGER) RETURNS JSON",
                "json_object('b', x, 'a', 2)",
                """
                test = [
                  { args = [1], expect = { a = 2, b = 1 } },
                  { args = [1], expect = '{"b": 1, "a": 2}' },
                  { name = "wrong", args = [1], expect = { a = 2, b = "1" } }]
                """),
        2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "postgres"})
  void usesEveryKeyOfAnAssertion(String type) {
    assertVerdicts(
        project(type)
            .file(
                "models/test_definitions.toml",
                "[noted]\ntype = 'not_null'\ncolumn = 'note'\nfilter = 'id = 1'\n")
            .model("parents", "SELECT id FROM raw.o", "strategy.type = 'ephemeral'")
            .model(
                "m",
                "SELECT * FROM raw.o",
                """
                use_test = [{ name = "noted" }]
                tests = [
                  { type = "aggregate", op = "count", column = "note", cmp = "eq", value = 1 },
                  { type = "aggregate", op = "count", cmp = "eq", value = 2 },
                  { type = "relationships", column = "id", to_table = "parents", to_column = "id" },
                  { name = "wrong parent", type = "relationships", column = "parent", to_table = "parents", to_column = "id" },
                  { type = "accepted_values", column = "amt", values = [10, 0.13, 0.125] },
                  { name = "wrong value", type = "accepted_values", column = "amt", values = [10, 0.125] },
                  { type = "accepted_values", column = "d", values = [2025-03-01T00:00:00, 2025-03-02] },
                  { name = "wrong day", type = "accepted_values", column = "d", values = [2025-03-01T10:00:00, 2025-03-02] }]
                """),
        3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "postgres"})
  void comparesAFloatWithABoundAsItIsWritten(String type) {
    assertVerdicts(
        project(type)
            .model(
                "m",
                """
                SELECT CAST('0.1' AS REAL) AS up, CAST('0.7' AS REAL) AS down, CAST('1.6777315' AS REAL) AS fine,
                  CAST('16777216' AS REAL) AS big, CAST('0.9090909090909091' AS DOUBLE PRECISION) AS share, 1 AS one
                """,
                """
                tests = [
                  { name = "up", type = "in_range", column = "up", min = 0.1, max = 0.1 },
                  { name = "down", type = "in_range", column = "down", min = 0.7, max = 0.7 },
                  { name = "fine", type = "in_range", column = "fine", min = 1.6777315, max = 1.6777315 },
                  { name = "share", type = "in_range", column = "share", min = 0.9090909090909091, max = 0.9090909090909091 },
                  { name = "far", type = "in_range", column = "up", min = 1e-60, max = 1e60 },
                  { name = "integer", type = "in_range", column = "one", min = 0.9, max = 1.1 },
                  { name = "max", type = "aggregate", op = "max", column = "up", cmp = "eq", value = 0.1 },
                  { name = "min", type = "aggregate", op = "min", column = "down", cmp = "gte", value = 0.7 },
                  { name = "listed", type = "accepted_values", column = "up", values = [0.1, 0.7] },
                  { name = "only", type = "accepted_values", column = "fine", values = [1.6777315] },
                  { name = "wrong gt", type = "aggregate", op = "max", column = "up", cmp = "gt", value = 0.1 },
                  { name = "wrong ne", type = "aggregate", op = "min", column = "down", cmp = "ne", value = 0.7 },
                  { name = "wrong max", type = "in_range", column = "up", max = 0.09999999 },
                  { name = "wrong min", type = "in_range", column = "big", min = 16777217 },
                  { name = "wrong integer", type = "in_range", column = "one", min = 1.1 }]
                """),
        5);
  }

  @Test
  void readsATableWithItsDescendants() {
    assertVerdicts(
        project("postgres")
            .model("passing", "SELECT id FROM raw.o", "strategy.type = 'ephemeral'")
            .model("aliased", "SELECT p.id FROM passing * p")
            .model("whole", "TABLE passing *")
            .model(
                "m",
                "SELECT passing.id FROM passing /* all */ * JOIN raw.o * ON o.id = passing.id",
                """
                test = [{ name = "given", given = [{ ref = "raw.o", rows = [{ id = 5 }] }], expect.rows = [{ id = 5 }] }]
                tests = [
                  { name = "named", type = "expression", expression = "id IN (SELECT passing.id FROM passing *)" },
                  { name = "aliased", type = "expression", expression = "id IN (SELECT p.id FROM passing * AS p)" }]
                """),
        0);
  }

  @Test
  void skipsAFileThatIsNoQueryThoughItsWarningIsSilenced() throws IOException {
    TestProject project =
        project("duckdb").model("m", "SELECT 1 AS id").file("tests/slip.sql", "SELCT id FROM m");
    Files.writeString(directory.resolve("tests/latin.sql"), "SELECT 'größe'", ISO_8859_1);
    assertThat(project.compile().diagnostics())
        .filteredOn(each -> each.code() == Code.STRAY_FILE)
        .hasSize(2);
    Compilation silenced =
        project.compile(
            project.request().withWarnings(WarningPolicy.of(List.of(), List.of("W507"))));
    assertThat(silenced.diagnostics()).noneMatch(each -> each.code() == Code.STRAY_FILE);
    assertThat(LocalRuns.unpassed(LocalRuns.report(silenced)))
        .satisfiesExactly(
            first -> assertThat(first).startsWith("skipped tests#latin").contains("UTF-8"),
            second -> assertThat(second).startsWith("skipped tests#slip").contains("no query"));
  }

  @Test
  void skipsAFileThatIsNoQuery() {
    TestProject project =
        project("duckdb")
            .model("m", "SELECT 1 AS id")
            .file("tests/ids/slip.sql", "SELCT id FROM m");
    assertThat(LocalRuns.soleUnpassed(project))
        .startsWith("skipped tests/ids#slip: this is not run as a test");
  }

  @Test
  void undoesWhatAFunctionWrites() {
    assertVerdicts(
        project("postgres")
            .file(
                "functions/purge.sql",
                """
                CREATE FUNCTION purge() RETURNS bigint LANGUAGE sql AS $$
                  WITH gone AS (DELETE FROM raw.o WHERE note IS NULL RETURNING 1) SELECT count(*) FROM gone $$;
                """)
            .file("functions/purge.toml", "test = [{ expect = 1 }, { expect = 1 }]")
            .model(
                "m",
                "SELECT note FROM raw.o",
                "strategy.type = 'view'\ntests = [{ name = 'wrong', type = 'not_null', column = 'note' }]"),
        1);
  }
}
