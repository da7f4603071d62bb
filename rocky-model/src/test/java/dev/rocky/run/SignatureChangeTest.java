package dev.rocky.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.plan.step.PlanOptions;
import dev.rocky.testing.gate.DeployChecks;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A function whose signature changes, its live callers and the views over them are one unit. */
class SignatureChangeTest extends OnBothEngines {
  private static final String WIDER = "kg(grams BIGINT, per BIGINT) RETURNS BIGINT";

  @BeforeEach
  void deployAndEdit() {
    project
        .model("live", "SELECT billed(2000) AS kg", Stage.VIEW)
        .model("top", "SELECT kg FROM live", Stage.VIEW);
    stage.checks = DeployChecks.gate(stage.console);
    stage.deploy();
    stage
        .function(WIDER, "grams / per")
        .function("billed(grams BIGINT) RETURNS BIGINT", "kg(grams, 100) + 1");
  }

  @Test
  void aCallerThatFailsLeavesTheOldReleaseWhole() {
    project.model("top", "SELECT kg FROM live, elsewhere.absent", Stage.VIEW);

    assertThat(Stage.statuses(stage.attempt()))
        .containsExactlyInAnyOrder(
            "kg blocked",
            "billed blocked",
            "live blocked",
            "top failed",
            "weights blocked",
            "heavy blocked",
            "other built");
    assertThat(stage.said("kg"))
        .isEqualTo("depends on a change of signature, which is not made because model top failed");
    assertThat(stage.rows("SELECT kg, util.kg(5000) FROM marts.top")).containsExactly("3|5");

    project.model("top", "SELECT kg FROM live", Stage.VIEW);
    stage.deploySkipping();
    assertThat(stage.rows("SELECT kg FROM marts.top")).containsExactly("21");
    assertThat(stage.drift()).isEmpty();
  }

  @Test
  void aTableThatFailsDoesNotHoldTheUnitBack() {
    project.model("weights", "SELECT id, billed(grams) AS kg FROM elsewhere.absent");

    assertThat(Stage.statuses(stage.attempt())).contains("kg built", "top built", "weights failed");
    assertThat(stage.rows("SELECT kg FROM marts.top")).containsExactly("21");
  }

  @Test
  void aSelectionIsWidenedToTheLiveCallers() {
    assertThat(stage.deploy("kg")).containsExactly("kg", "billed");
    assertThat(stage.log.get(0)).contains("function billed");
    assertThat(stage.rows("SELECT kg FROM marts.top")).containsExactly("21");

    stage.function("billed(grams BIGINT, fee BIGINT) RETURNS BIGINT", "kg(grams, 100) + fee");
    project
        .model("live", "SELECT billed(2000, 5) AS kilos", Stage.VIEW)
        .model("top", "SELECT kilos AS kg FROM live", Stage.VIEW);
    assertThat(stage.deploy("billed")).containsExactly("kg", "billed", "live", "top");
    assertThat(stage.rows("SELECT kg FROM marts.top")).containsExactly("25");
  }

  @Test
  void aCallerThatCannotBeBuiltRefusesTheChange() {
    stage
        .function("billed(grams BIGINT) RETURNS BIGINT", "kg(grams) + 1")
        .attempt("kg", PlanOptions.usual());
    assertThat(stage.log)
        .anyMatch(line -> line.contains("util.billed, which this deploy does not build"));

    project.delete("functions/billed.sql", "functions/billed.toml");
    stage.attempt("kg", PlanOptions.usual());
    assertThat(stage.log)
        .anyMatch(line -> line.contains("util.billed, which the project no longer has"));

    assertThat(stage.rows("SELECT kg FROM marts.top")).containsExactly("3");
  }

  @Test
  void aTableBetweenTwoMembersIsBuiltWithThem() {
    project
        .model("weights", "SELECT id, billed(grams) AS kilos FROM raw.parcels")
        .model("heavy", "SELECT id, kilos AS kg FROM weights", Stage.VIEW)
        .model("live", "SELECT max(kilos) + kg(10, 5) AS kg FROM weights", Stage.VIEW);

    assertThat(stage.apply(stage.plan("", PlanOptions.usual())).succeeded())
        .as("%s", stage.log)
        .isTrue();

    assertThat(stage.rows("SELECT kg FROM marts.top")).containsExactly("93");
  }

  @Test
  void aFunctionThatReadsAViewOfTheUnitIsTestedOnTheNewView() {
    String most = "most() RETURNS BIGINT";
    project.function(most, "(SELECT max(kg) FROM top)", "publish = true\ntest = [{ expect = 21 }]");
    stage.deploy();
    stage.kg("grams").function("billed(grams BIGINT) RETURNS BIGINT", "kg(grams)");

    assertThat(Stage.statuses(stage.attempt())).contains("most failed", "kg blocked");
    assertThat(stage.rows("SELECT util.most()")).containsExactly("21");

    project.function(
        most, "(SELECT max(kg) FROM top)", "publish = true\ntest = [{ expect = 2000 }]");
    stage.deploy();
    assertThat(stage.rows("SELECT util.most()")).containsExactly("2000");
  }
}
