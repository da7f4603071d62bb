package dev.rocky.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.plan.step.PlanOptions;
import dev.rocky.state.Destination;
import dev.rocky.warehouse.change.Change;
import org.junit.jupiter.api.Test;

/** A model that keeps rows does not leave them behind when its table gets another name. */
class RenamedHistoryTest extends OnBothEngines {
  private static final String QUERY = "SELECT id, grams FROM raw.parcels";
  private static final String INCREMENTAL =
      "[strategy]\ntype = 'incremental'\ntimestamp_column = 'id'\n";
  private static final String SNAPSHOT =
      "[strategy]\ntype = 'snapshot'\nunique_key = 'id'\ncheck_cols = 'all'\n";

  private void deployAndRename(String strategy) {
    project.model("seen", QUERY, strategy);
    stage.deploy();
    stage.execute("DELETE FROM raw.parcels WHERE id = 1");
    project.delete("models/seen.sql", "models/seen.toml").model("known", QUERY, strategy);
  }

  @Test
  void theOldTableCanStayInUse() {
    deployAndRename(INCREMENTAL);
    assertThat(Stage.statuses(stage.attempt())).contains("known failed", "other built");
    assertThat(stage.said("known")).contains("marts.seen", "[target]", "-Drocky.fullRefresh");
    assertThat(stage.tablesIn("marts")).doesNotContain("known");

    project.model("known", QUERY, INCREMENTAL + "[target]\ntable = 'seen'");
    stage.deploy();
    assertThat(stage.rows("SELECT count(*) FROM marts.seen")).containsExactly("2");
  }

  @Test
  void theOldTableCanBeRenamed() {
    deployAndRename(SNAPSHOT);
    assertThat(Stage.statuses(stage.attempt("", PlanOptions.usual().refreshingFully())))
        .contains("known failed");

    stage.execute("ALTER TABLE marts.seen RENAME TO known");
    stage.deploy("", stage.adopting("known"));
    assertThat(stage.rows("SELECT count(*) FROM marts.known")).containsExactly("2");
  }

  @Test
  void aNewStartCanBeAskedFor() {
    deployAndRename(INCREMENTAL);
    stage.deploy("known", PlanOptions.usual().to(Destination.branch("pr")));
    stage.deploy("known", PlanOptions.usual().refreshingFully());
    stage.execute("DROP TABLE marts.known");
    stage.deploy();
  }

  @Test
  void aSnapshotStartsAnewOnceTheOldOneIsDropped() {
    deployAndRename(SNAPSHOT);
    stage.drop("seen", Change.Refresh.FULL);
    stage.deploy();
  }

  @Test
  void aMoveToAnotherSchemaIsARenameToo() {
    project.model("seen", QUERY, INCREMENTAL);
    stage.deploy();
    project.model("seen", QUERY, INCREMENTAL + "[target]\nschema = 'archive'");
    assertThat(Stage.statuses(stage.attempt())).contains("seen failed");
  }

  @Test
  void anotherQueryOrACopyIsANewModel() {
    deployAndRename(INCREMENTAL);
    project.model("known", QUERY + " WHERE grams > 0", INCREMENTAL);
    stage.deploy();
    project.model("copy", QUERY + " WHERE grams > 0", INCREMENTAL);
    stage.deploy();
  }

  @Test
  void aModelThatIsSwitchedOffWasNotRenamed() {
    deployAndRename(SNAPSHOT);
    project.model("seen", QUERY, "enabled = false\n" + SNAPSHOT);
    stage.deploy();
  }
}
