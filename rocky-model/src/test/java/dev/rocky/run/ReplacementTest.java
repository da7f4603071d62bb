package dev.rocky.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rocky.plan.step.PlanOptions;
import org.junit.jupiter.api.Test;

/** What a plan, the log and the views over a table make of its replacement. */
class ReplacementTest extends OnBothEngines {
  private static final String RATES = "SELECT CAST(hits AS DECIMAL) / visits AS rate FROM ";

  @Test
  void anIndexThatGoesWithItsColumnIsNamedInThePlanAndTheLog() {
    project.model("sales", "SELECT 1 AS id, 2 * 3 AS qty");
    stage.deploy("sales");
    stage.execute(
        "CREATE INDEX by_qty ON marts.sales (qty); CREATE INDEX by_id ON marts.sales (id)");
    project.model("sales", "SELECT 1 AS id");

    assertThat(stage.plan("sales", PlanOptions.usual()).statements().get(0).reason())
        .endsWith("; loses its index by_qty");
    stage.deploy("sales");

    assertThat(stage.said("sales")).endsWith("; loses its index by_qty");
  }

  @Test
  void aPlanRefusesWhatItsDeployWould() {
    assumeTrue(engine == Stage.Engine.POSTGRES);
    project.model("other", "SELECT 1 AS id").model("sales", "SELECT 1 AS id");
    stage.deploy();
    stage.execute(
        "CREATE PUBLICATION feed FOR TABLE marts.other; CREATE VIEW theirs AS TABLE marts.sales");
    project
        .model("other", "SELECT 1 AS n")
        .model("sales", "SELECT 1 AS n")
        .model("weights", "SELECT id FROM raw.parcels");
    project.model("heavy", "SELECT id FROM weights");

    assertThat(stage.plan("other sales weights", PlanOptions.usual()).statements())
        .noneMatch(each -> each.kind().equals("model"));
    assertThat(project.read("plan.md"))
        .contains("publication feed", "public.theirs", "marts.heavy uses the column kg");
    assertThat(Stage.statuses(stage.attempt("other sales weights", PlanOptions.usual())))
        .containsExactlyInAnyOrder("other failed", "sales failed", "weights failed");
  }

  @Test
  void aSeedKeepsAnIndexAndItsHookMayMakeAnother() {
    project.file("seeds/vat.csv", "land,rate\nde,19\n");
    if (engine == Stage.Engine.DUCKDB) {
      project.file("seeds/vat.toml", "post_hook = ['CREATE INDEX by_rate ON seeds.vat (rate)']");
    }
    stage.seed();
    stage.execute("CREATE UNIQUE INDEX by_land ON seeds.vat (land)");
    project.file("seeds/vat.csv", "rate,land\n21,nl\n");

    stage.seed();

    assertThat(stage.rows("SELECT indexname FROM pg_indexes WHERE tablename = 'vat'"))
        .contains("by_land")
        .hasSize(engine == Stage.Engine.DUCKDB ? 2 : 1);
  }

  @Test
  void aRestoredViewMeansWhatItsDeployedSqlSays() {
    project
        .model("traffic", "SELECT CAST(7 AS DECIMAL) AS hits, CAST(2 AS DECIMAL) AS visits")
        .model("rates", RATES + "traffic", Stage.VIEW);
    stage.deploy("traffic rates");
    project
        .model("traffic", "SELECT 7 AS hits, 2 AS visits")
        .model("rates", "SELECT 0 AS rate FROM traffic");

    stage.deploy("traffic");

    assertThat(stage.rows("SELECT CAST(rate * 10 AS INT) FROM marts.rates")).containsExactly("35");
  }

  @Test
  void aViewIsNotSkippedAfterItsTableGainedAColumn() {
    stage.execute("CREATE TABLE raw.s AS SELECT 1 AS a");
    project
        .model("copy", "SELECT * FROM raw.s")
        .model("whole", "SELECT * FROM copy", Stage.VIEW)
        .model("direct", "SELECT * FROM raw.s", Stage.VIEW);
    stage.deploy("copy whole direct");
    PlanOptions skipping = PlanOptions.usual().skippingUnchanged();
    assertThat(stage.deploy("whole", skipping)).isEmpty();
    stage.execute("ALTER TABLE raw.s ADD COLUMN b INT DEFAULT 2");
    stage.deploy("copy");

    assertThat(stage.deploy("whole direct", skipping)).containsExactlyInAnyOrder("whole", "direct");

    assertThat(stage.rows("SELECT * FROM marts.whole, marts.direct")).containsExactly("1|2|1|2");
    assertThat(stage.deploy("whole", skipping)).isEmpty();
  }
}
