package dev.rocky.testing.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocky.fixture.TestProject;
import dev.rocky.testing.LocalRuns;
import dev.rocky.testing.result.TestReport;
import dev.rocky.testing.result.TestResult;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalBuildTest {
  private TestProject project;

  @BeforeEach
  void start(@TempDir Path directory) {
    project =
        new TestProject(directory)
            .sampleData("CREATE SCHEMA raw;\nCREATE TABLE raw.parcels AS SELECT 2500 AS grams;")
            .function("kg(grams BIGINT) RETURNS DOUBLE", "grams / 1000.0", "target.schema = 'util'")
            .model(
                "shipments",
                "SELECT kg(grams) AS kg FROM raw.parcels",
                "target = { catalog = 'test', schema = 'marts' }");
  }

  @Test
  void buildsEverythingAndLeavesTheTargetAlone() {
    project
        .function("uncalled() RETURNS INT", "1")
        .model(
            "heavy",
            "FROM shipments",
            "target = { catalog = 'main', schema = 's' }\ntests = [{ type = 'expression', expression = 'kg = kg(2500)' }]");
    TestReport report = LocalRuns.report(project);
    assertThat(report.results())
        .extracting(TestResult::fullName)
        .containsExactly("heavy", "kg", "shipments", "uncalled", "heavy#expression(kg = kg(2500))");
    assertThat(report.summary()).isEqualTo("Tests run: 5, Failures: 0, Errors: 0, Skipped: 0");
    assertThat(report.untestedFunctions()).containsExactly("kg", "uncalled");
    assertThat(project.directory().resolve("test.duckdb")).doesNotExist();
  }

  @Test
  void aFailureTakesDownOnlyItsReaders() {
    project.model("bad", "SELECT error('boom') AS a").model("reader", "FROM bad");
    assertThat(LocalRuns.unpassed(project))
        .containsExactly(
            "failed bad: Invalid Input Error: boom\nin models/bad.sql",
            "skipped reader: model bad failed");
  }

  @Test
  void skipsWhatReadsASourceWithNoSampleData() {
    project.model("a", "FROM crm.leads").model("b", "FROM a");
    assertThat(LocalRuns.unpassed(project))
        .hasSize(2)
        .allMatch(line -> line.matches("skipped .: crm.leads has no sample data.*"));
  }

  @Test
  void checksAnEphemeralModelThatNothingReads() {
    project.model("a", "SELECT nope(1) AS a", "strategy.type = 'ephemeral'");
    assertThat(LocalRuns.soleUnpassed(project)).startsWith("failed a: Catalog Error");
  }

  @Test
  void buildsWithStrategiesAsADeployDoes() {
    project
        .model(
            "days",
            "SELECT d FROM (SELECT DATE '1999-01-01' AS d) WHERE d >= @start_date AND d < @end_date",
            "strategy = { type = 'time_interval', time_column = 'd', granularity = 'day' }\ntests = [{ type = 'row_count_range', min = 1 }]")
        .model(
            "twice",
            "SELECT 1 AS id UNION ALL SELECT 1",
            "strategy = { type = 'merge', unique_key = ['id'] }");
    assertThat(LocalRuns.soleUnpassed(project)).startsWith("failed twice:");
  }

  @Test
  void namesTheStatementOfTheSampleDataThatFails() {
    project.append("data/seed.sql", "\n-- ; \nINSERT INTO raw.nope VALUES (';');");
    assertThat(LocalRuns.soleUnpassed(project))
        .startsWith("failed data/seed.sql: data/seed.sql:[4,1] Catalog Error");
  }

  @Test
  void readsSampleDataThatNamesItsCatalog() {
    project.sampleData("CREATE SCHEMA raw; CREATE TABLE test.raw.parcels AS SELECT 1 AS grams");
    assertThat(LocalRuns.unpassed(project)).isEmpty();
  }

  @Test
  void loadsSeeds() {
    project
        .file("seeds/zips.csv", "zip;Town Name\n00123;\"a\nb\"\n")
        .file(
            "seeds/zips.toml",
            "post_hook = [\"INSERT INTO seeds.zips VALUES ('9', 'c')\", \"GRANT ALL TO x\"]")
        .model(
            "towns",
            "FROM seeds.zips",
            "tests = [{ type = 'accepted_values', column = 'zip', values = ['00123', '9'] }, { type = 'row_count_range', min = 2 }]");
    assertThat(LocalRuns.unpassed(project)).isEmpty();
    project.file("seeds/zips.csv", "zip\n1,2");
    assertThat(LocalRuns.unpassed(project))
        .anyMatch(line -> line.startsWith("failed zips: seeds/zips.csv:[2,1]"));
  }

  @Test
  void checksAContractOnTheBuiltColumns() {
    project
        .function("whole(n BIGINT) RETURNS INTEGER", "n")
        .model("a", "SELECT whole(1) AS n")
        .file("models/a.contract.toml", "columns = [{ name = 'n', type = 'Int32' }]");
    assertThat(LocalRuns.unpassed(project)).isEmpty();
    project.file("models/a.contract.toml", "columns = [{ name = 'n', type = 'Int64' }]");
    assertThat(LocalRuns.soleUnpassed(project))
        .startsWith("failed a#contract")
        .contains("E011", "Int32");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      SHIP*        | shipments shipments#not_null(kg) shipments#unique(kg)
      not_null*,kg | kg shipments#not_null(kg)
      shipments#u* | shipments#unique(kg)
      !shipments   | kg
      """)
  void runsWhatAPatternMatches(String pattern, String names) {
    project.append(
        "models/shipments.toml",
        "\ntests = [{ type = 'not_null', column = 'kg' }, { type = 'unique', column = 'kg' }]");
    TestReport report = LocalRuns.report(project, new TestFilter(pattern), Duration.ofSeconds(60));
    assertThat(report.results()).extracting(TestResult::fullName).containsExactly(names.split(" "));
    assertThat(LocalRuns.unpassed(report)).isEmpty();
  }

  @Test
  void refusesAPatternThatMatchesNothing() {
    assertThatThrownBy(
            () -> LocalRuns.report(project, new TestFilter("nope"), Duration.ofSeconds(60)))
        .hasMessageStartingWith("No test matches nope");
  }
}
