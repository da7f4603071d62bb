package dev.rocky.run;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocky.diagnostic.UserError;
import dev.rocky.plan.preview.SavedPlan;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.state.Destination;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SeedTest extends OnBothEngines {
  private static final String PRICES =
      "sku,Net Price,since,active\n00123,4.5,2025-03-01,TRUE\no'k\\,,,\n";
  private static final PlanOptions ON_BRANCH = PlanOptions.usual().to(Destination.branch("pr"));

  @BeforeEach
  void addASeedAndItsReader() {
    project.file("seeds/vat.csv", "rate\n19\n").model("rates", "SELECT rate FROM seeds.vat");
  }

  @Test
  void aFailedLoadKeepsTheOldTableAndTheOthersLoad() {
    String query =
        "SELECT sku, \"Net Price\" * 3, CAST(since AS DATE), CAST(active AS INT) FROM seeds.prices ORDER BY 1";
    project.file("seeds/prices.csv", PRICES);
    stage.seed();
    stage.seed();
    assertThat(stage.log).anyMatch(line -> line.contains("Loaded 2 rows into seeds.prices"));
    List<String> loaded = stage.rows(query);
    assertThat(loaded).containsExactly("00123|13.5|2025-03-01|1", "o'k\\|NULL|NULL|NULL");

    project
        .file("seeds/prices.toml", "column_types.sku = 'UUID'")
        .file("seeds/geo/zones.tsv", "a\tb\n1\t2");
    assertThatThrownBy(stage::seed).hasMessageContaining("Not every seed was loaded");
    assertThat(stage.said("prices")).contains("seeds/prices.csv");
    assertThat(stage.rows(query)).isEqualTo(loaded);
    assertThat(stage.rows("SELECT a + b FROM seeds.zones")).containsExactly("3");
    assertThat(stage.tablesIn("seeds")).containsExactly("prices", "vat", "zones");
  }

  @Test
  void aDeployLoadsAMissingSeedOnlyForASelectedReader() {
    project.file("seeds/unread.csv", "n\n1\n");
    assertThat(stage.deploy("other vat")).containsExactly("other");
    assertThat(stage.drift()).contains("missing vat").doesNotContain("missing unread");
    assertThat(stage.deploy("rates")).containsExactly("vat", "rates");
    assertThat(stage.deploy()).doesNotContain("vat", "unread");
    assertThat(stage.rows("SELECT node_kind FROM " + Stage.STATE + " WHERE node_name = 'vat'"))
        .containsOnly("seed");
    assertThat(stage.drift()).isEmpty();
  }

  @Test
  void aChangedSeedIsDriftAndReachesItsReaders() {
    stage.deploy();
    project.file("seeds/vat.csv", "rate\n21\n");
    assertThat(stage.drift()).containsExactly("outdated vat");
    assertThat(stage.deploy("rates")).as("it is not selected").containsExactly("rates");
    assertThat(stage.deploy("state:modified+")).containsExactly("vat", "rates");
    assertThat(stage.rows("SELECT rate FROM marts.rates")).containsExactly("21");
    assertThat(stage.deploySkipping()).doesNotContain("vat", "rates");

    project.file("seeds/vat.csv", "\uFEFFrate\r\n21\r\n");
    assertThat(stage.deploy("state:modified+")).as("the same rows, saved otherwise").isEmpty();
  }

  @Test
  void readersStayModifiedAfterTheSeedGoal() {
    stage.deploy();
    stage.seed();
    assertThat(stage.deploy("state:modified+")).isEmpty();
    project.file("seeds/vat.csv", "rate\n21\n");
    stage.seed("state:modified+", PlanOptions.usual());
    assertThat(stage.deploy("state:modified+")).containsExactly("rates");
    assertThat(stage.rows("SELECT rate FROM marts.rates")).containsExactly("21");
  }

  @Test
  void anotherTableInASeedsPlaceIsLeftAloneUntilItIsAdopted() {
    stage.execute("CREATE SCHEMA seeds; CREATE TABLE seeds.vat AS SELECT 7 AS rate");
    stage.deploy("", stage.adopting("*"));
    assertThat(stage.log)
        .anyMatch(line -> line.contains("left as they are") && line.contains("vat"));
    assertThat(stage.drift()).isEmpty();
    assertThatThrownBy(stage::seed).isInstanceOf(UserError.class);
    assertThat(stage.said("vat")).contains("-Drocky.adopt=vat");
    assertThat(stage.rows("SELECT * FROM seeds.vat, marts.rates")).containsExactly("7|7");

    stage.seed("", stage.adopting("vat"));
    assertThat(stage.deploy("state:modified+")).containsExactly("rates");
    assertThat(stage.rows("SELECT * FROM seeds.vat, marts.rates")).containsExactly("19|19");
  }

  @Test
  void aDeployLeavesASamplesTableOnceSomebodyElseFillsIt() {
    stage.deploy();
    stage.execute("INSERT INTO seeds.vat VALUES (7), (5)");
    project.file("seeds/vat.csv", "rate\n21\n");
    assertThat(stage.attempt().firstFailure())
        .contains("no longer has the rows that this project loaded");

    project.file("seeds/vat.csv", "rate\n19\n");
    assertThat(stage.deploy()).doesNotContain("vat");
    assertThat(stage.rows("SELECT count(*) FROM seeds.vat")).containsExactly("3");
  }

  @Test
  void anUpdatedRowIsNeitherReloadedNorDropped() {
    project.file("seeds/vat.csv", "rate,low\n19,\n7,5\n");
    stage.deploy();
    stage.execute("UPDATE seeds.vat SET rate = NULL, low = 19 WHERE rate = 19");
    project.file("seeds/vat.csv", "rate\n21\n");
    assertThat(stage.attempt().succeeded()).isFalse();
    assertThat(stage.said("vat")).contains("no longer has the rows");

    project.delete("seeds/vat.csv", "models/rates.sql");
    assertThatThrownBy(() -> stage.drop("vat")).hasMessageContaining("other rows than were loaded");
    stage.execute("UPDATE seeds.vat SET rate = 19, low = NULL WHERE low = 19");
    assertThat(stage.drop("vat")).isEqualTo(1);
  }

  @Test
  void theUpdatesOfTheProjectsHooksAreNotSomebodyElses() {
    project.file("seeds/vat.toml", "post_hook = ['UPDATE seeds.vat SET rate = rate + 1']");
    stage.deploy();
    project
        .file("seeds/vat.csv", "rate\n21\n")
        .model("rates", "SELECT rate FROM seeds.vat", "post_hook = 'UPDATE @this SET rate = 1'");
    assertThat(stage.deploy()).contains("vat");
    stage.execute("UPDATE seeds.vat SET rate = 0");
    project.file("seeds/vat.csv", "rate\n22\n");
    assertThat(stage.attempt().succeeded()).isFalse();

    stage.seed();
    project.model(
        "rates", "SELECT rate FROM seeds.vat", "post_hook = 'UPDATE seeds.vat SET rate = 1'");
    stage.deploy();
    project.file("seeds/vat.csv", "rate\n23\n");
    assertThat(stage.deploy()).contains("vat");
  }

  @Test
  void aFailedLoadIsNotRepeatedOverRowsThatSomebodyHasAddedSince() {
    stage.deploy();
    project.file("seeds/vat.toml", "pre_hook = ['SELECT * FROM raw.absent']");
    assertThat(stage.attempt().succeeded()).isFalse();
    stage.execute("INSERT INTO seeds.vat VALUES (7)");
    project.delete("seeds/vat.toml");
    assertThat(stage.attempt().firstFailure()).contains("no longer has the rows");
    assertThat(stage.rows("SELECT rate FROM seeds.vat ORDER BY 1")).containsExactly("7", "19");
  }

  @Test
  void theRowsOfAHookAreToldFromSomebodyElses() {
    project.file("seeds/vat.toml", "post_hook = ['INSERT INTO seeds.vat VALUES (0)']");
    stage.deploy();
    project.file("seeds/vat.csv", "rate\n21\n");
    assertThat(stage.deploy()).contains("vat");

    stage.execute("INSERT INTO seeds.vat VALUES (7)");
    project.file("seeds/vat.csv", "rate\n22\n");
    assertThat(stage.attempt().firstFailure()).contains("no longer has the rows");
    assertThat(stage.rows("SELECT rate FROM seeds.vat ORDER BY 1")).containsExactly("0", "7", "21");
  }

  @Test
  void aTableThatHasTheFilesRowsNeedsNoFlag() {
    project.file("seeds/prices.csv", PRICES + "x,1e21,2025-03-01T10:00:00.50,false\n");
    stage.seed();
    stage.deploy();
    stage.execute("DELETE FROM " + Stage.STATE + " WHERE node_kind = 'seed'");
    stage.seed();
    assertThat(stage.deploy("state:modified+")).isEmpty();

    stage.execute(
        "DELETE FROM "
            + Stage.STATE
            + " WHERE node_kind = 'seed'; UPDATE seeds.prices SET sku = '123' WHERE active");
    assertThatThrownBy(stage::seed).isInstanceOf(UserError.class);
    assertThat(stage.rows("SELECT sku FROM seeds.prices WHERE active")).containsExactly("123");
  }

  @Test
  void aRenamedColumnGoesThroughUnderAView() {
    project
        .model("shown", "SELECT rate FROM seeds.vat", Stage.VIEW)
        .model("outermost", "SELECT * FROM shown", Stage.VIEW);
    stage.deploy();
    project
        .file("seeds/vat.csv", "percent\n21\n")
        .model("shown", "SELECT percent FROM seeds.vat", Stage.VIEW)
        .model("rates", "SELECT percent FROM seeds.vat");
    stage.seed();
    assertThat(stage.log).anyMatch(line -> line.contains("Deploy next") && line.contains("shown"));
    stage.deploy("state:modified+");
    assertThat(stage.rows("SELECT percent FROM marts.outermost")).containsExactly("21");
    assertThat(stage.tablesIn("seeds")).containsExactly("vat");
  }

  @Test
  void aBranchCopiesOnlyAChangedSeed() {
    stage.deploy();
    assertThat(stage.deploy("", ON_BRANCH)).doesNotContain("vat");
    project
        .file("seeds/vat.csv", "rate\n21\n")
        .file("seeds/vat.toml", "post_hook = ['DELETE FROM seeds.vat']");
    assertThat(stage.deploy("state:modified+", ON_BRANCH.deferring()))
        .containsExactly("vat", "rates");
    assertThat(stage.rows("SELECT * FROM branch__pr.rates, marts.rates, seeds.vat"))
        .containsExactly("21|19|19");

    project.file("seeds/vat.csv", "rate\n22\n");
    stage.seed("", ON_BRANCH);
    stage.deploy("rates", ON_BRANCH);
    assertThat(stage.rows("SELECT * FROM branch__pr.rates, seeds.vat")).containsExactly("22|19");
    stage.drop(ON_BRANCH.destination());
    assertThat(stage.tablesIn("branch__pr")).isEmpty();
  }

  @Test
  void theSeedGoalWaitsForTheDeployLock() {
    stage.deploy();
    project.file("seeds/vat.csv", "rate\n21\n");
    try (Targets deploying = stage.targets(Destination.PRODUCTION, Targets.Access.CHANGE)) {
      deploying.state(stage.compile().targets().get(0));
      assertThatThrownBy(stage::seed).hasMessageContaining("Another deploy holds the lock");
    }
    assertThat(stage.rows("SELECT rate FROM seeds.vat")).containsExactly("19");
  }

  @Test
  void hooksRunAroundTheLoadAndAFailedOneIsRepeated() {
    project.file(
        "seeds/vat.toml",
        "pre_hook = ['DROP TABLE IF EXISTS seeds.vat']\npost_hook = ['INSERT INTO seeds.vat SELECT * FROM raw.more']");
    assertThat(stage.attempt().succeeded()).isFalse();
    assertThat(stage.said("vat"))
        .contains("seeds/vat.toml:[2,", "was loaded, but its post_hook failed");
    stage.execute("CREATE TABLE raw.more AS SELECT 7 AS rate");
    assertThat(stage.deploy("state:modified+")).containsExactly("vat", "rates");

    project
        .file("seeds/vat.csv", "rate\n21\n")
        .file("seeds/vat.toml", "pre_hook = ['SELECT * FROM raw.absent']");
    assertThatThrownBy(stage::seed).isInstanceOf(UserError.class);
    assertThat(stage.rows("SELECT rate FROM seeds.vat ORDER BY 1")).containsExactly("7", "19");
  }

  @Test
  void aSpreadsheetsValuesLoadAsWritten() {
    project
        .file(
            "seeds/sheet.csv",
            "Stock list\r\nnote;version;price;seen\r\n\"\";1.1;1.250,5;2025-03-01 10:00 +0200\r\n\" x \";1.10;0,0006;\r\n")
        .file("seeds/sheet.toml", "column_types = { price = 'DECIMAL(8,4)', seen = 'TIMESTAMP' }");
    stage.seed();
    assertThat(
            stage.rows(
                "SELECT note, version, price, CAST(seen AS TEXT) FROM seeds.sheet ORDER BY 2"))
        .containsExactly("|1.1|1250.5000|2025-03-01 08:00:00", " x |1.10|0.0006|NULL");
  }

  @Test
  void aBareDecimalIsRefusedOnlyWhereItWouldRound() {
    project
        .file("seeds/vat.csv", "rate\n0.0006\n")
        .file("seeds/vat.toml", "column_types.rate = 'DECIMAL'");
    if (engine == Stage.Engine.POSTGRES) {
      stage.seed();
      assertThat(stage.rows("SELECT rate FROM seeds.vat")).containsExactly("0.0006");
    } else {
      assertThatThrownBy(stage::seed).hasMessageContaining("Not every seed was loaded");
      assertThat(stage.said("vat")).contains("0.0006 in column rate would be rounded");
    }
  }

  @Test
  void aPlanShowsHooksAsWrittenAndFewRowsAndIsApplied() {
    project
        .file(
            "seeds/vat.csv",
            IntStream.range(0, 3000)
                .mapToObj(String::valueOf)
                .collect(joining("\n", "rate\n", "\n")))
        .file(
            "seeds/vat.toml",
            "post_hook = [\"INSERT INTO seeds.vat VALUES (${ROCKY_TEST_RATE:-5000})\"]");
    SavedPlan plan = stage.plan("rates", PlanOptions.usual());
    assertThat(directory.resolve("plan.sql"))
        .content()
        .contains("2980 more rows", "${ROCKY_TEST_RATE:-5000}")
        .doesNotContain("2999");
    assertThat(stage.apply(plan).succeeded()).isTrue();
    assertThat(stage.rows("SELECT count(*), max(rate) FROM marts.rates"))
        .containsExactly("3001|5000");
  }

  @Test
  void aBrokenSidecarFailsTheSeedGoal() {
    project.file("seeds/vat.toml", "[target");
    assertThatThrownBy(stage::seed).hasMessageContaining("Not every seed was loaded");
  }

  @Test
  void sampleDataRunsWholeOrNotAtAllAndOnlyOnDuckDb() {
    project.sampleData("CREATE OR REPLACE TABLE t AS SELECT 1 AS n");
    if (engine == Stage.Engine.POSTGRES) {
      assertThatThrownBy(this::runSampleData)
          .hasMessageStartingWith("Sample data is only for DuckDB");
      return;
    }
    runSampleData();
    project.sampleData("CREATE OR REPLACE TABLE t AS SELECT 2 AS n;\nSELECT nope;");
    assertThatThrownBy(this::runSampleData).hasMessageStartingWith("data/seed.sql:[2,1]");
    assertThat(stage.rows("FROM t")).containsExactly("1");
  }

  private void runSampleData() {
    try (Targets targets = stage.targets(Destination.PRODUCTION, Targets.Access.CHANGE)) {
      new Seeding(targets, stage.compile(), 1).startWithSampleData();
    }
  }
}
