package dev.rocky.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocky.compile.select.SelectionRequest;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.state.DeployIdentity;
import dev.rocky.state.Destination;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;

class RefreshTest extends OnBothEngines {
  private static final PlanOptions REFRESH = PlanOptions.usual().as(PlanOptions.Goal.REFRESH);

  @Test
  void buildsRowsAndLeavesCodeAlone() {
    stage.deploy();
    stage.execute("INSERT INTO raw.parcels VALUES (3, 20000)");
    project.model("heavy", "SELECT id, kg FROM weights WHERE kg > 100", Stage.VIEW);
    var spy = new Spy();
    stage.wrapper = spy::around;

    assertThat(stage.deploy("", REFRESH)).containsExactlyInAnyOrder("weights", "other");
    assertThat(stage.rows("SELECT kg FROM marts.heavy ORDER BY 1")).containsExactly("10", "21");
    assertThat(spy.executed)
        .noneMatch(sql -> sql.matches("(?s)CREATE (OR REPLACE )?(FUNCTION|MACRO|VIEW).*"));
    assertThat(stage.drift()).containsExactly("outdated heavy");
  }

  @Test
  void buildsNothingIfCodeThatItNeedsIsNotLive() {
    project.model("top", "SELECT count(*) AS n FROM heavy");
    stage.deploy();
    stage.execute("INSERT INTO raw.parcels VALUES (3, 20000); DELETE FROM marts.other");
    stage.kg("grams / 10");
    assertThatThrownBy(() -> stage.attempt("", REFRESH))
        .hasMessageContainingAll(
            "Nothing was refreshed", "function kg was deployed from other code");
    assertThat(stage.rows("SELECT * FROM marts.other")).isEmpty();
    assertThat(stage.deploy("other top", REFRESH))
        .as("these run none of the changed code")
        .hasSize(2);

    stage.kg("grams / 1000").handWrite("util.kg", "0");
    project.model("heavy", "SELECT id FROM weights", Stage.VIEW).model("fresh", "SELECT 1 AS n");
    assertThatThrownBy(() -> stage.attempt("", REFRESH))
        .hasMessageContainingAll(
            "function kg was edited",
            "model heavy was deployed from other code",
            "model fresh is not on the target");
    assertThatThrownBy(() -> stage.attempt("other", REFRESH.to(Destination.branch("pr"))))
        .hasMessageContaining("production only");
  }

  @Test
  void anExcludedFunctionStaysAsItIs() {
    stage.deploy();
    SelectionRequest request = SelectionRequest.select("weights").excluding("kind:function");
    assertThat(Stage.statuses(stage.attempt(request, PlanOptions.usual())))
        .containsExactly("weights built");
    assertThat(
            Stage.statuses(
                stage.attempt(request, PlanOptions.usual().to(Destination.branch("pr")))))
        .containsExactly("weights built");

    stage.kg("grams / 10");
    assertThat(stage.attempt(request, PlanOptions.usual()).firstFailure())
        .contains("calls billed, which is excluded");
    assertThat(stage.rows("SELECT util.billed(1000)")).containsExactly("2");
  }

  @Test
  void aDeployOfAnOlderVersionSaysSo() {
    stage.release = DeployIdentity.of("shop", "1.1");
    stage.deploy();
    assertThat(warningsAt("1.2")).isEmpty();
    assertThat(warningsAt("1.0"))
        .singleElement()
        .asString()
        .contains("version 1.0", "older than the version 1.1");
  }

  private List<String> warningsAt(String version) {
    stage.release = DeployIdentity.of("shop", version);
    try (Targets targets = stage.targets(Destination.PRODUCTION, Targets.Access.READ)) {
      targets.warnOfNewerVersions(Comparator.naturalOrder());
      targets.state(stage.compile().targets().get(0));
    }
    return stage.log;
  }
}
