package dev.rocky.testing.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.fixture.TestProject;
import dev.rocky.testing.LocalRuns;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnitCaseTest {
  private TestProject project;

  @BeforeEach
  void start(@TempDir Path directory) {
    project =
        new TestProject(directory)
            .sampleData(
                "CREATE SCHEMA raw; CREATE TABLE raw.sales (id INT, day DATE, tags TEXT[], net DECIMAL(8,2)); INSERT INTO raw.sales VALUES (9, NULL, NULL, 9)")
            .function("rate() RETURNS DECIMAL(4,2)", "2")
            .function("converted(net DECIMAL(8,2)) RETURNS DECIMAL(8,2)", "net * rate()");
  }

  @Test
  void typesFixturesAsTheirInput() {
    project.model(
        "m",
        "SELECT id, day + 1 AS next, len(tags) AS tags, converted(net) AS net FROM raw.sales",
        """
        [[test]]
        given = [{ ref = "raw.sales", rows = [{ id = 1, day = "2025-02-28", tags = ["a"], net = 4.5 }, { ID = 2 }] }]
        expect.rows = [{ id = 1, next = 2025-03-01, tags = 1, net = 9 }, { id = 2 }]
        [[test]]
        given = [{ ref = "sales", rows = [] }]
        expect.rows = []
        """);
    assertThat(LocalRuns.unpassed(project)).isEmpty();
  }

  @Test
  void namesAMisspeltColumnOfAFixtureWhenTheTestFails() {
    project.model(
        "m",
        "SELECT net FROM raw.sales",
        """
        [[test]]
        given = [{ ref = "raw.sales", rows = [{ nett = 4.5 }] }]
        expect.rows = [{ net = 4.5 }]
        """);

    assertThat(LocalRuns.soleUnpassed(project))
        .contains("raw.sales has no column nett. Did you mean net?");
  }

  @Test
  void neitherRoundsNorDropsAFieldOfAnExpectedStruct() {
    project.model(
        "m",
        "SELECT [{'a b': 1.5, 'n': {'i': 1::HUGEINT, 'd': 0.25::DOUBLE}}] AS s",
        """
        test = [
          { name = "same", expect.rows = [{ s = [{ "a b" = 1.50, n = { i = 1, d = 0.25 } }] }] },
          { name = "finer", expect.rows = [{ s = [{ "a b" = 1.54, n = { i = 1, d = 0.25 } }] }] },
          { name = "inner", expect.rows = [{ s = [{ "a b" = 1.5, n = { i = 1.2, d = 0.25 } }] }] },
          { name = "wider", expect.rows = [{ s = [{ "a b" = 1.5, n = { i = 1, d = 0.25 }, z = 1 }] }] }]
        """);

    assertThat(LocalRuns.unpassed(project))
        .map(line -> line.substring(0, line.indexOf(':')))
        .containsExactly("failed m#finer", "failed m#inner", "failed m#wider");
  }

  @Test
  void endsAStubWithItsTest() {
    project.model(
        "m",
        "SELECT converted(10) AS net",
        """
        [[test]]
        stub = [{ function = "RATE", body = "1.25" }]
        expect.rows = [{ net = 12.5 }]
        [[test]]
        expect.rows = [{ net = 20 }]
        """);
    assertThat(LocalRuns.unpassed(project)).isEmpty();
  }

  @Test
  void needsNoSampleDataAndNoFunctionThatIsStubbed() {
    project
        .onType("postgres")
        .function("score(t TEXT) RETURNS INT", "length(to_tsvector(t))")
        .model(
            "m",
            "SELECT score(note) + n / 2 AS v FROM crm.leads",
            """
            [[test]]
            given = [{ ref = "crm.leads", rows = [{ note = "a", n = 3 }] }]
            stub = [{ function = "score", body = "10" }]
            expect.rows = [{ v = 11 }]
            [[test]]
            given = [{ ref = "crm.leads", rows = [] }]
            stub = [{ function = "score", body = "10" }]
            expect.rows = []
            """);
    assertThat(LocalRuns.unpassed(project))
        .extracting(line -> line.substring(0, line.indexOf(':')))
        .containsExactly("skipped m", "skipped score");
  }

  @Test
  void replacesAnEphemeralModelOrWhatItReads() {
    project
        .model("e", "SELECT id + 1 AS id FROM raw.sales", "strategy.type = 'ephemeral'")
        .model(
            "m",
            "SELECT e.id FROM e",
            """
            test = [{ given = [{ ref = "e", rows = [{ id = 1 }] }], expect.rows = [{ id = 1 }] },
                    { given = [{ ref = "raw.sales", rows = [{ id = 1 }] }], expect.rows = [{ id = 2 }] }]
            """);
    assertThat(LocalRuns.unpassed(project)).isEmpty();
  }

  @Test
  void givesFixturesToFunctionsToo() {
    project
        .function("total() RETURNS INT", "(SELECT sum(id) FROM raw.sales)")
        .model(
            "m",
            "SELECT total() AS t",
            """
            test = [{ given = [{ ref = "raw.sales", rows = [{ id = 1 }, { id = 2 }] }], expect.rows = [{ t = 3 }] },
                    { expect.rows = [{ t = 9 }] }]
            """);
    assertThat(LocalRuns.unpassed(project)).isEmpty();
  }

  @Test
  void showsTheRowsThatDiffer() {
    project.model(
        "m",
        "SELECT * FROM (VALUES (1, 'a'), (1, 'a'), (3, NULL)) AS t(id, name)",
        "[[test]]\nname = 't'\nexpect.rows = [{ id = 1, name = 'a' }, { id = 2, name = 'b' }]");
    assertThat(LocalRuns.soleUnpassed(project))
        .isEqualTo(
            """
        failed m#t: these rows differ:
                   | id | name
        unexpected | 1  | a
        missing    | 2  | b
        unexpected | 3  | NULL
        at models/m.toml:[2,8]""");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      these rows differ        | given = [GIVEN], expect = { ordered = true, rows = [{ id = 1 }, { id = 2 }] }
      these rows differ        | given = [GIVEN], expect.rows = [{ id = 1.4 }, { id = 2 }]
      expected no rows         | given = [GIVEN], expect.rows = []
      Did you mean id?         | given = [GIVEN], expect.rows = [{ di = 1 }]
      no rows are given for raw.sales | expect.rows = [{ id = 9 }]
      """)
  void fails(String message, String test) {
    String given = "{ ref = 'sales', rows = [{ id = 1 }, { id = 2 }] }";
    project.model(
        "m",
        "SELECT id FROM raw.sales ORDER BY id DESC",
        "test = [{ "
            + test.replace("GIVEN", given)
            + " }, { given = ["
            + given
            + "], expect = { ordered = true, rows = [{ id = 2 }, { id = 1 }] } }]");
    assertThat(LocalRuns.soleUnpassed(project)).startsWith("failed m#case 1").contains(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"raw.sale", "other.sales", "sales"})
  void refusesARefThatFitsNoTableOrSeveral(String ref) {
    project.model(
        "m",
        "SELECT 1 AS id FROM raw.sales, crm.sales AS other",
        "[[test]]\ngiven = [{ ref = '" + ref + "', rows = [] }]\nexpect.rows = []");
    assertThat(project.findings())
        .anyMatch(
            line ->
                line.startsWith("models/m.toml:[2,18] E510 " + ref + " is not one of the tables"));
  }
}
