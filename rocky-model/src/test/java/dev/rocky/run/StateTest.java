package dev.rocky.run;

import static dev.rocky.run.Stage.STATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocky.diagnostic.UserError;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.state.DeployIdentity;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StateTest extends OnBothEngines {
  @Test
  void modifiedMeansChangedSinceTheLastDeploy() {
    stage.function("uncalled(n BIGINT) RETURNS BIGINT", "n");
    assertThat(stage.deploy("state:modified")).hasSize(5);
    assertThat(stage.deploy("state:modified")).isEmpty();
    assertThat(stage.kg("grams / 500").deploy("state:modified"))
        .containsExactly("kg", "billed", "weights");
  }

  @Test
  void whatAFailedDeployOwedStaysModified() {
    project.model("top", "SELECT count(*) AS n FROM weights, raw.extra");
    stage.execute("CREATE TABLE raw.extra AS SELECT 1 AS one");
    stage.deploy();
    stage.execute("ALTER TABLE raw.extra RENAME TO away");
    project.model("weights", "SELECT id, billed(grams) AS kg FROM raw.parcels WHERE id = 2");
    assertThat(stage.attempt("state:modified+", PlanOptions.usual()).succeeded()).isFalse();
    stage.execute("ALTER TABLE raw.away RENAME TO extra");
    assertThat(stage.deploy("state:modified+")).containsExactly("top");
  }

  @Test
  void recordsWhatWasDeployedByWhomAndStaysSmall() {
    stage.release = DeployIdentity.of("it's \\ a \"shop\"", "2.0");
    for (int deploys = 0; deploys < 4; deploys++) {
      stage.deploy("other");
    }
    assertThat(
            stage.rows(
                "SELECT DISTINCT project_name, project_version, object_schema, object_name, fingerprint FROM "
                    + STATE))
        .containsExactly(
            "it's \\ a \"shop\"|2.0|marts|other|"
                + stage.compile().models().get(1).fingerprint().value());
    assertThat(stage.rows("SELECT recorded_at FROM " + STATE))
        .hasSize(3)
        .allMatch(time -> time.endsWith("Z"));
  }

  @Test
  void theVersionBeforeTheLiveOneOutlastsLaterDeploys() {
    for (String version : List.of("1", "2", "3", "3", "3", "3")) {
      stage.release = DeployIdentity.of("shop", version);
      project.model("other", "SELECT " + version + " AS n");
      stage.deploy("other");
    }

    assertThat(stage.rows("SELECT DISTINCT project_version FROM " + STATE + " ORDER BY 1"))
        .containsExactly("2", "3");
  }

  @Test
  void whatACompileErrorHeldBackStaysModified() {
    project.model("top", "SELECT count(*) AS n FROM weights, other");
    stage.deploy();
    project.model("weights", "SELECT id, billed(grams) AS kg FROM raw.parcels WHERE id = 2");
    project.model("other", "SELECT kg() AS n");
    assertThat(stage.attempt("state:modified+", PlanOptions.usual()).succeeded()).isFalse();

    project.model("other", "SELECT 7 AS n");
    stage.deploy("state:modified+");

    assertThat(stage.rows("SELECT n FROM marts.top")).containsExactly("1");
  }

  @Test
  void projectsShareAWarehouse() {
    stage.deploy();
    stage.release = DeployIdentity.of("finance", "1");
    project.delete(
        "models/weights.sql",
        "models/heavy.sql",
        "models/heavy.toml",
        "functions/billed.sql",
        "functions/billed.toml");
    project.model("other", "SELECT 8 AS n");
    stage.deploy("", stage.adopting("other"));
    assertThat(stage.drift()).isEmpty();
    assertThatThrownBy(() -> stage.drop("kg")).isInstanceOf(UserError.class);
    assertThat(stage.functionsIn("util")).containsExactly("billed", "kg");
  }

  @Test
  void aCorruptOrNewerStateIsRefusedAndKept() {
    stage.deploy("other");
    stage.execute("CREATE TABLE raw.sound AS SELECT * FROM " + STATE);
    Map.of(
            "UPDATE %s SET format_version = 3", "format version 3",
            "UPDATE %s SET format_version = NULL", "no valid format_version",
            "UPDATE %s SET details = '{\"parts\": 3'", "no valid details",
            "UPDATE %s SET fingerprint = NULL", "no valid fingerprint",
            "UPDATE %s SET event_type = 'other'", "no valid event_type",
            "ALTER TABLE %s DROP COLUMN deploy_id", "its columns are not")
        .forEach(
            (damage, cause) -> {
              stage.execute(
                  "DROP TABLE %1$s; CREATE TABLE %1$s AS SELECT * FROM raw.sound; ".formatted(STATE)
                      + damage.formatted(STATE));
              List<String> damaged = stage.rows("SELECT * FROM " + STATE);
              assertThatThrownBy(stage::deploy)
                  .isInstanceOf(UserError.class)
                  .hasMessageContainingAll(STATE, cause);
              assertThat(stage.rows("SELECT * FROM " + STATE)).isEqualTo(damaged);
            });
    assertThat(stage.tablesIn("marts")).containsExactly("other");
  }
}
