package dev.rocky.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.compile.select.SelectionRequest;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.state.Destination;
import dev.rocky.testing.gate.DeployChecks;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Assertions of models that a change concerns, and that the deploy does not build. */
class PullRequestAssertionsTest extends OnBothEngines {
  private static final String CHANGED = "state:modified+";
  private static final PlanOptions PULL_REQUEST =
      PlanOptions.usual().to(Destination.branch("pr")).deferring().refreshingFully();
  private static final String RELATED =
      "[[tests]]\ntype = 'relationships'\ncolumn = 'depot_id'\nto_table = 'marts.depots'\nto_column = 'id'\n";

  @BeforeEach
  void addDepots() {
    project.model("depots", "SELECT 1 AS id UNION ALL SELECT 2");
    stage.checks =
        DeployChecks.gateAndAssertions(DeployChecks.Asserted.AFFECTED_AND_NEW, stage.console);
  }

  @Test
  void aNewOrEditedAssertionRunsOnProductionsTable() {
    vans(holds("depot_id > 0"));
    stage.deploy();
    assertThat(stage.attempt(CHANGED, PULL_REQUEST).results()).isEmpty();

    vans(holds("depot_id > 2"));
    assertThat(stage.attempt(CHANGED, PULL_REQUEST).results().get(0).message())
        .contains("left as it is", "1 row breaks it");
    assertThat(stage.tablesIn("branch__pr")).doesNotContain("vans");

    vans(holds("depot_id > 1"));
    assertThat(Stage.statuses(stage.attempt(CHANGED, PULL_REQUEST)))
        .containsExactly("vans unchanged");
    assertThat(stage.said("vans")).startsWith("only checked").endsWith("is new");
  }

  @Test
  void aChangedParentFailsThePullRequestAndEachRelease() {
    vans(RELATED);
    stage.deploy();
    project.model("depots", "SELECT 1 AS id");

    assertThat(Stage.statuses(stage.attempt(CHANGED, PULL_REQUEST)))
        .containsExactly("depots built", "vans failed");
    assertThat(Stage.statuses(stage.attempt(CHANGED, PlanOptions.usual())))
        .containsExactly("depots built", "vans failed");
    assertThat(Stage.statuses(stage.attempt(CHANGED, PlanOptions.usual())))
        .containsExactly("vans failed");
  }

  @Test
  void aSubqueryReadsTheShadowWhoseFailureLeavesProductionsStateAlone() {
    vans(holds("depot_id IN (SELECT depots.id FROM marts.depots)"));
    stage.deploy();
    project.model("depots", "SELECT 1 AS id");

    assertThat(
            stage
                .attempt(
                    CHANGED,
                    PlanOptions.usual()
                        .to(new Destination.Parameters(null, true, null, null).destination()))
                .results()
                .get(1)
                .message())
        .contains("1 row breaks it");
    project.model("depots", "SELECT 1 AS id UNION ALL SELECT 2");
    assertThat(stage.attempt(CHANGED, PlanOptions.usual()).results()).isEmpty();
  }

  @Test
  void aChangedFunctionRunsTheAssertionsThatCallIt() {
    vans(holds("kg(depot_id * 1000) = 2"));
    stage.deploy();

    assertThat(Stage.statuses(stage.kg("grams / 500").attempt(CHANGED, PULL_REQUEST)))
        .contains("kg built", "vans failed");
  }

  @Test
  void aModelThatIsExcludedOrNotYetBuiltIsNotChecked() {
    vans(RELATED);
    assertThat(Stage.statuses(stage.attempt("depots", PlanOptions.usual())))
        .containsExactly("depots built");
    stage.deploy();
    project.model("depots", "SELECT 1 AS id");

    assertThat(
            Stage.statuses(
                stage.attempt(SelectionRequest.select(CHANGED).excluding("vans"), PULL_REQUEST)))
        .containsExactly("depots built");
  }

  @Test
  void aChangedSeedIsCheckedByTheAssertionsThatNameIt() {
    project.file("seeds/zones.csv", "id\n1\n2\n");
    vans(RELATED.replace("marts.depots", "seeds.zones"));
    stage.seed();
    stage.deploy();

    project.file("seeds/zones.csv", "id\n1\n");
    assertThat(Stage.statuses(stage.attempt(CHANGED, PULL_REQUEST)))
        .containsExactly("zones built", "vans failed");
    assertThat(stage.rows("SELECT count(*) FROM seeds.zones")).containsExactly("2");

    project.file("seeds/zones.csv", "id\n1\n2\n3\n");
    assertThat(stage.deploy(CHANGED, PULL_REQUEST)).containsExactly("zones");
  }

  @Test
  void aChangedSeedReachesTheAssertionsOfAPartitionedReader() {
    project
        .file("seeds/rates.csv", "rate\n1\n")
        .model(
            "fees",
            "SELECT current_date AS dt, rate FROM seeds.rates WHERE current_date >= @start_date AND current_date < @end_date",
            "[strategy]\ntype = 'time_interval'\ntime_column = 'dt'\ngranularity = 'year'\n"
                + holds("rate > 0"));
    stage.deploy();

    project.file("seeds/rates.csv", "rate\n-1\n");
    assertThat(Stage.statuses(stage.attempt(CHANGED, PULL_REQUEST)))
        .containsExactly("rates built", "fees failed");
    assertThat(stage.rows("SELECT rate FROM marts.fees")).containsExactly("1");
  }

  private void vans(String tests) {
    project.model("vans", "SELECT 10 AS id, 2 AS depot_id", tests);
  }

  private static String holds(String expression) {
    return "[[tests]]\ntype = 'expression'\nexpression = '" + expression + "'\n";
  }
}
