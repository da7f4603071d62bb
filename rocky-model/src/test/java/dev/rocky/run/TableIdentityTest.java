package dev.rocky.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocky.plan.step.PlanOptions;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** PostgreSQL tells the table that a deploy left from another of the same name. */
class TableIdentityTest {
  private static final String THEIRS =
      "DROP TABLE marts.other; CREATE TABLE marts.other AS SELECT 99 AS n";

  private Stage stage;

  @BeforeEach
  void deploy(@TempDir Path directory) {
    stage = new Stage(Stage.Engine.POSTGRES, directory).withShop();
    stage.deploy();
  }

  @AfterEach
  void close() {
    stage.close();
  }

  @Test
  void aTableMadeInThePlaceOfAModelsStaysUntilItIsAdopted() {
    stage.execute(THEIRS);
    assertThat(stage.drift()).containsExactly("edited other");
    assertThat(Stage.statuses(stage.attempt())).contains("other failed", "weights built");
    assertThat(stage.said("other")).contains("has been replaced", "-Drocky.adopt=other");
    assertThat(Stage.statuses(stage.attempt("", PlanOptions.usual().as(PlanOptions.Goal.REFRESH))))
        .contains("other failed", "weights built");
    assertThat(stage.rows("SELECT n FROM marts.other")).containsExactly("99");

    stage.deploy("other", stage.adopting("other").skippingUnchanged());
    stage.deploy();
    assertThat(stage.rows("SELECT n FROM marts.other")).containsExactly("7");
  }

  @Test
  void norIsItDropped() {
    stage.project.model("other", "SELECT 'swapped' AS n");
    stage.deploy();
    stage.execute(THEIRS);
    stage.project.delete("models/other.sql");
    assertThatThrownBy(() -> stage.drop("other")).hasMessageContaining("has replaced it");
  }

  @Test
  void aRestoredDatabaseIsStillTheProjects() {
    stage.execute("DROP VIEW marts.heavy");
    Stream.of("marts.other", "marts.weights", Stage.STATE).forEach(this::restore);
    stage.deploy();

    stage.execute(THEIRS);
    assertThat(Stage.statuses(stage.attempt())).contains("other failed");
  }

  @Test
  void upkeepMakesNoOtherTable() {
    stage.execute(
        "GRANT ALL ON marts.other TO PUBLIC; REVOKE ALL ON marts.other FROM PUBLIC; ALTER TABLE marts.other OWNER TO pg_monitor; ALTER TABLE marts.other ALTER n TYPE BIGINT; TRUNCATE marts.other; INSERT INTO marts.other VALUES (1)");
    stage.execute("VACUUM (FULL, FREEZE)");
    assertThat(stage.drift()).isEmpty();
    stage.deploy();
  }

  @Test
  void aSwapThatNoStateRowRecordsIsStillTheProjects() {
    stage.execute("CREATE TABLE earlier AS TABLE " + Stage.STATE);
    stage.project.model("other", "SELECT 'swapped' AS n");
    stage.deploy();
    stage.execute("DELETE FROM %1$s; INSERT INTO %1$s TABLE earlier".formatted(Stage.STATE));
    stage.deploy();
  }

  @Test
  void aHookMayMakeTheTableAnew() {
    stage
        .project
        .model("other", "SELECT 7 AS n", "post_hook = ['" + restoring("marts.other") + "']")
        .file("seeds/vat.csv", "rate\n19\n")
        .file("seeds/vat.toml", "post_hook = ['" + restoring("seeds.vat") + "']")
        .model("rates", "SELECT rate FROM seeds.vat");
    stage.deploy();
    stage.project.file("seeds/vat.csv", "rate\n21\n");
    assertThat(stage.deploy()).contains("other", "vat");
  }

  private void restore(String table) {
    stage.execute(restoring(table));
  }

  private static String restoring(String table) {
    return "CREATE TEMP TABLE dump AS TABLE %1$s; DROP TABLE %1$s; CREATE TABLE %1$s AS TABLE dump; DROP TABLE dump"
        .formatted(table);
  }
}
