package dev.rocky.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocky.diagnostic.UserError;
import dev.rocky.warehouse.change.Change;
import java.util.List;
import org.junit.jupiter.api.Test;

class DropModelsTest extends OnBothEngines {
  private static final Change.Refresh FULL = Change.Refresh.FULL;

  @Test
  void leftOverModelsGoWithTheFunctionsThatOnlyTheyCalled() {
    project.model("called", "SELECT kg(1) AS kg", Stage.VIEW).file("seeds/rates.csv", "n\n1\n");
    stage.seed();
    stage.deploy();
    assertThatThrownBy(() -> stage.drop("other")).hasMessageContaining("still has every model");
    project.delete(
        "models/weights.sql",
        "models/heavy.sql",
        "models/heavy.toml",
        "models/called.sql",
        "models/called.toml",
        "seeds/rates.csv");

    assertThat(stage.drop("kind:seed")).isEqualTo(1);
    assertThat(stage.drop("*")).isEqualTo(5);

    assertThat(stage.tablesIn("marts")).containsExactly("other");
    assertThat(stage.tablesIn("seeds")).isEmpty();
    assertThat(stage.drift()).isEmpty();
  }

  @Test
  void whatIsStillReadStays() {
    stage.deploy();
    project.delete("models/weights.sql");
    assertRefused("weights", "still read by model heavy");

    project.model("heavy", "SELECT 1 AS id");
    assertRefused("weights", "still read by the deployed view marts.heavy");

    stage.deploy("heavy");
    stage.execute("CREATE VIEW raw.theirs AS SELECT id FROM marts.weights");
    assertRefused("weights", "still read by the deployed view raw.theirs");

    stage.execute("DROP VIEW raw.theirs");
    assertThat(stage.drop("weights")).isEqualTo(1);
  }

  @Test
  void rowsThatCannotBeRebuiltNeedFullRefreshAndAHistoryItsName() {
    project
        .model("kept", "SELECT 1 AS id", "[strategy]\ntype = 'merge'\nunique_key = 'id'")
        .model(
            "history",
            "SELECT 1 AS id, 2 AS n",
            "[strategy]\ntype = 'snapshot'\nunique_key = 'id'\ncheck_cols = 'all'")
        .file("seeds/rates.csv", "n\n1\n");
    stage.seed();
    stage.deploy();
    stage.execute("INSERT INTO seeds.rates VALUES (2)");
    project.delete(
        "models/kept.sql",
        "models/kept.toml",
        "models/history.sql",
        "models/history.toml",
        "models/other.sql",
        "seeds/rates.csv");

    assertRefused("other kept", "built by the strategy merge");
    assertRefused("rates", "other rows than were loaded");
    assertThatThrownBy(() -> stage.drop("kind:model", FULL))
        .hasMessageContaining("-Drocky.select=history");
    assertThat(stage.drop("kep* history rates", FULL)).isEqualTo(3);
  }

  @Test
  void aDropThatTheWarehouseRefusesLeavesEverything() {
    project.model("first", "SELECT 1 AS n").model("last", "SELECT 1 AS n");
    List.of("first", "other", "last").forEach(stage::deploy);
    stage.execute("ALTER TABLE marts.other ADD PRIMARY KEY (n)");
    stage.execute("CREATE TABLE marts.theirs (n INT REFERENCES marts.other (n))");
    project.delete("models/first.sql", "models/other.sql", "models/last.sql");

    assertRefused("first other last", "model marts.other: ");
    assertThat(stage.log).noneMatch(line -> line.startsWith("Dropped"));

    stage.execute("DROP TABLE marts.theirs");
    assertThat(stage.drop("first other last")).isEqualTo(3);
  }

  @Test
  void aTableGoesAfterAnOlderOneWhoseForeignKeyNamesIt() {
    project.model("child", "SELECT 1 AS n");
    List.of("child", "other").forEach(stage::deploy);
    stage.execute("ALTER TABLE marts.other ADD PRIMARY KEY (n)");
    stage.execute(
        engine == Stage.Engine.DUCKDB
            ? "DROP TABLE marts.child; CREATE TABLE marts.child (n INT REFERENCES marts.other (n))"
            : "ALTER TABLE marts.child ADD FOREIGN KEY (n) REFERENCES marts.other (n) NOT VALID");
    project.delete("models/child.sql", "models/other.sql");

    assertThat(stage.drop("child other")).isEqualTo(2);
    assertThat(stage.tablesIn("marts")).isEmpty();
  }

  @Test
  void whatMayStillBeWantedStays() {
    stage.deploy();
    project.file("models/other.toml", "enabled = false");
    assertRefused("kind:model", "select it by its name");

    project.file("models/weights.toml", "name = ");
    assertRefused("other", "settings have errors");

    project.delete("models/weights.toml");
    stage.execute("DROP TABLE marts.other; CREATE VIEW marts.other AS SELECT 1 AS theirs");
    assertRefused("other", "someone has replaced it");
  }

  private void assertRefused(String select, String why) {
    List<String> before = stage.tablesIn("marts");
    assertThatThrownBy(() -> stage.drop(select))
        .isInstanceOf(UserError.class)
        .hasMessageContaining(why);
    assertThat(stage.tablesIn("marts")).isEqualTo(before);
  }
}
