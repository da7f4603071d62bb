package dev.rocky.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocky.output.PlanJson;
import dev.rocky.plan.preview.Preview;
import dev.rocky.plan.preview.SavedPlan;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.state.Destination;
import java.util.List;
import org.junit.jupiter.api.Test;

class SavedPlanTest extends OnBothEngines {
  @Test
  void aPlanChangesNothingAndADeploySendsExactlyItsStatements() {
    SavedPlan first = saved("");
    assertThat(stage.rows("SELECT schema_name FROM information_schema.schemata"))
        .doesNotContain("marts", "rocky_state");
    assertThat(stage.apply(first).succeeded()).isTrue();

    stage.kg("grams / 500");
    project.model("weights", "SELECT id, billed(grams) AS kg, 1 AS extra FROM raw.parcels");
    SavedPlan plan = saved("state:modified+");
    var spy = new Spy();
    stage.wrapper = spy::around;
    assertThat(Stage.statuses(stage.apply(plan)))
        .containsExactly("kg built", "billed built", "weights built", "heavy built");
    List<String> changes =
        spy.executed.stream().filter(sql -> !sql.contains("rocky_deployments")).toList();
    assertThat(changes).isEqualTo(plan.statements().stream().map(Preview.Entry::sql).toList());
    assertThat(stage.rows("SELECT kg FROM marts.heavy")).containsExactly("19");
    assertThatThrownBy(() -> stage.apply(plan))
        .hasMessageContainingAll("the target has changed", "model weights on default differs");
  }

  @Test
  void aPlanKeepsItsAssertionsAndADeployMayAddThem() {
    PlanOptions plain = PlanOptions.usual();
    PlanOptions asserting = plain.asserting(PlanOptions.Assertions.AFFECTED_AND_NEW);
    SavedPlan without = stage.plan("", plain);
    SavedPlan with = stage.plan("", asserting);

    assertThat(with.assertionsWith(plain)).isEqualTo(asserting.assertions());
    assertThat(without.assertionsWith(asserting)).isEqualTo(asserting.assertions());
    assertThat(without.assertionsWith(plain)).isEqualTo(PlanOptions.Assertions.NONE);
    assertThat(with.fingerprint()).isNotEqualTo(without.fingerprint());
  }

  @Test
  void aPlanOutlastsRefreshesButNotADeploy() {
    project.model(
        "latest",
        "SELECT id, kg FROM weights",
        "[strategy]\ntype = \"incremental\"\ntimestamp_column = \"id\"\n");
    stage.kg("grams / 1000").deploy();
    PlanOptions refresh = PlanOptions.usual().as(PlanOptions.Goal.REFRESH);
    stage.deploy("", refresh);
    SavedPlan overtaken = stage.kg("grams / 500").plan("state:modified+", PlanOptions.usual());
    stage.kg("grams / 1000").deploy("other");
    stage.deploy("", refresh);
    assertThatThrownBy(() -> stage.kg("grams / 500").apply(overtaken))
        .hasMessageContaining("since it was made: model other on default differs. ");

    SavedPlan plan = saved("state:modified+");
    stage.execute("INSERT INTO raw.parcels (id, grams) VALUES (99, 1000)");
    assertThat(stage.kg("grams / 1000").deploy("", refresh)).contains("weights", "latest");
    stage.deploy("", refresh);

    assertThat(stage.kg("grams / 500").apply(plan).succeeded()).isTrue();
    assertThat(stage.rows("SELECT kg FROM marts.heavy")).contains("19");
  }

  @Test
  void aDeployNamesTheTablesThatKeepRowsOfOlderLogic() {
    project.model(
        "latest",
        "SELECT id, kg FROM weights",
        "[strategy]\ntype = \"merge\"\nunique_key = [\"id\"]\n");
    assertThat(stage.attempt().staleRows()).isEmpty();
    project.model("latest", "SELECT id, kg + 1 AS kg FROM weights");

    assertThat(stage.attempt().staleRows()).containsExactly("latest");
  }

  @Test
  void aReviewerSeesWhatBecomesOfEachObjectAndNoneOfThePluginsRoutines() {
    project.model(
        "latest",
        "SELECT id, kg, '```' AS fence FROM weights",
        "[strategy]\ntype = \"merge\"\nunique_key = [\"id\"]\n");
    stage.deploy();
    project.model("latest", "SELECT id, kg + 1 AS kg, '```' AS fence FROM weights");

    SavedPlan plan = stage.kg("grams / 500").plan("state:modified+", PlanOptions.usual());

    assertThat(project.read("plan.md"))
        .contains("- These have new logic, and keep rows that the old logic wrote: latest.")
        .contains("| replace | function kg | util.kg | its body changed |")
        .contains(
            "| replace | model heavy | marts.heavy | reads weights, which this deploy builds |")
        .contains("| merge | model latest | marts.latest | its query changed |")
        .contains("``````sql\n", "SELECT id, util.billed(grams) AS kg FROM raw.parcels;")
        .doesNotContain("DO $");
    assertThat(project.read("plan.sql"))
        .contains(plan.statements().stream().map(each -> each.sql().strip()).toList());
  }

  @Test
  void aPlanIsRefusedWithWhatHasChanged() {
    stage.deploy();
    SavedPlan plan = saved("");
    stage.kg("grams / 500");
    project.model("fresh", "SELECT 1 AS n");
    assertThatThrownBy(() -> stage.apply(plan))
        .hasMessageContainingAll(
            "the project has changed",
            "function kg on default differs",
            "model fresh on default is new");

    project.delete("models/fresh.sql");
    stage.kg("grams / 1000 -- a remark");
    assertThatThrownBy(() -> stage.apply(plan))
        .hasMessageContainingAll("the statements have changed", "function kg");

    stage.kg("grams / 1000").handWrite("util.kg", "grams");
    stage.execute("DROP TABLE marts.other");
    assertThatThrownBy(() -> stage.apply(plan))
        .hasMessageContainingAll(
            "the target has changed",
            "function kg on default differs",
            "model other on default is gone");
    assertThatThrownBy(() -> plan.requireAgreement(PlanOptions.usual().to(Destination.branch("b"))))
        .hasMessageContaining("made for production");
  }

  private SavedPlan saved(String select) {
    PlanJson.writeConnected(stage.plan(select, PlanOptions.usual()), directory);
    return PlanJson.read(directory.resolve(PlanJson.FILE));
  }

  @Test
  void aReasonListsEachPartThatChanged() {
    stage.deploy();
    project.function("kg(g BIGINT) RETURNS BIGINT", "g / 500", "strict = true");

    stage.plan("state:modified+", PlanOptions.usual());

    assertThat(project.read("plan.md")).contains("its signature, options and body changed");
  }
}
