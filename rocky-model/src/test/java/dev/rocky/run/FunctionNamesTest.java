package dev.rocky.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rocky.compile.Compiler;
import dev.rocky.compile.result.EarlierProject;
import dev.rocky.compile.select.Baseline;
import dev.rocky.compile.select.SelectionRequest;
import dev.rocky.graph.NodeId;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.state.Destination;
import dev.rocky.testing.gate.DeployChecks;
import dev.rocky.warehouse.session.Drivers;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Functions that share a name with each other, or with a built-in. */
class FunctionNamesTest extends OnBothEngines {
  private static final String BOTH = "SELECT util.kg(4000) AS a, uk.kg(4000) AS b";

  private void function(String schema, String name, String body, long ofFourThousand) {
    String stem = "functions/" + schema + "/" + name;
    project
        .file(stem + ".sql", body)
        .file(
            stem + ".toml",
            """
            returns = "BIGINT"
            arguments = [{ name = "grams", type = "BIGINT" }]
            target = { schema = "%s" }
            test = [{ args = [4000], expect = %d }]
            """
                .formatted(schema, ofFourThousand));
  }

  private void addNamesake() {
    function("uk", "kg", "util.kg(grams) * 2", 8);
    stage.function("billed(grams BIGINT) RETURNS BIGINT", "util.kg(grams) + 1");
    project.model("pair", BOTH, Stage.VIEW);
  }

  private List<String> selected(String select, Baseline baseline) {
    return SelectionRequest.select(select)
        .resolve(stage.compile(), baseline, stage.console)
        .nodes()
        .stream()
        .sorted()
        .map(NodeId::name)
        .toList();
  }

  @Test
  void namesakesAreGatedDeployedSelectedAndDroppedApart() {
    stage.checks = DeployChecks.gate(stage.console);
    addNamesake();
    assertThat(stage.deploy()).contains("util.kg", "uk.kg", "billed");
    assertThat(stage.rows("SELECT * FROM marts.pair")).containsExactly("4|8");
    assertThat(selected("kg", Baseline.NONE)).containsExactly("uk.kg", "util.kg");
    assertThat(selected("uk.kg+ util.billed", Baseline.NONE))
        .containsExactly("billed", "uk.kg", "pair");

    stage.kg("grams / 2000");
    assertThat(Stage.statuses(stage.attempt())).contains("util.kg failed");
    stage.kg("grams / 1000");

    project
        .delete("functions/uk/kg.sql", "functions/uk/kg.toml")
        .model("pair", "SELECT util.kg(4000) AS a", Stage.VIEW);
    stage.deploy();
    assertThat(stage.drift()).containsExactly("left_over uk.kg");
    assertThat(stage.drop("uk.kg")).isOne();
    assertThat(stage.functionsIn("uk")).isEmpty();
    assertThat(stage.drift()).isEmpty();
  }

  @Test
  void gainingANamesakeChangesNothingOfAFunctionOrItsCallers() {
    stage.function("billed(grams BIGINT) RETURNS BIGINT", "util.kg(grams) + 1");
    stage.function("less(grams BIGINT) RETURNS BIGINT", "grams - 1");
    project.model("other", "SELECT util.kg(2000) + less(1) AS n");
    stage.deploy();
    EarlierProject earlier =
        new Compiler(Drivers.CLASS_PATH, Optional.empty())
            .asEarlier(project.request(), stage.compile().targets().get(0));

    addNamesake();

    assertThat(selected("state:modified", target -> earlier)).containsExactly("uk.kg", "pair");
    assertThat(stage.drift()).containsExactly("missing uk.kg", "missing pair");
    assertThat(stage.deploy("state:modified", PlanOptions.usual().skippingUnchanged()))
        .containsExactly("uk.kg", "pair");
  }

  @Test
  void aCallerThatGainedANamesakeStillFollowsAChangeOfSignature() {
    project.model("weights", "SELECT id, util.billed(grams) AS kg FROM raw.parcels");
    stage.deploy();
    function("uk", "billed", "grams", 4000);
    stage.function("kg(grams BIGINT, per BIGINT) RETURNS BIGINT", "grams / per");
    stage.function("billed(grams BIGINT) RETURNS BIGINT", "kg(grams, 100)");

    assertThat(stage.deploy("kg")).containsExactly("kg", "util.billed");
  }

  @Test
  void aBuiltInKeepsItsBareCallsInProductionAndOnABranch() {
    addNamesake();
    function("util", "abs", "abs(grams) + 1", 4001);
    project.model("pair", BOTH + ", util.abs(-1) AS c, abs(-1) AS d", Stage.VIEW);
    stage.checks = DeployChecks.gate(stage.console);

    stage.deploy("", PlanOptions.usual().to(Destination.branch("x")));
    stage.deploy();

    assertThat(stage.rows("SELECT * FROM branch__x.pair")).containsExactly("4|8|2|1");
    assertThat(stage.rows("SELECT * FROM marts.pair")).containsExactly("4|8|2|1");
    assertThat(stage.functionsIn("branch__x"))
        .containsExactlyInAnyOrder("billed", "uk__kg", "util__abs", "util__kg");
  }

  @Test
  void aBodyThatQualifiesAnArgumentFollowsItsCopysName() {
    assumeTrue(engine == Stage.Engine.POSTGRES);
    addNamesake();
    function("uk", "kg", "(SELECT kg.grams / grams FROM (SELECT 500 AS grams) AS t)", 8);
    stage.checks = DeployChecks.gate(stage.console);

    stage.deploy("", PlanOptions.usual().to(Destination.branch("x")));

    assertThat(stage.rows("SELECT * FROM branch__x.pair")).containsExactly("4|8");
  }

  @Test
  void callsOfTheBuiltInDoNotKeepALeftOverFunctionOfItsName() {
    function("util", "abs", "grams + 1", 4001);
    project.model("other", "SELECT util.abs(-1) AS n");
    stage.deploy();
    stage.handWrite("util.size", "abs(grams)");
    project
        .delete("functions/util/abs.sql", "functions/util/abs.toml")
        .model("other", "SELECT abs(-1) AS n");
    stage.deploy();

    assertThat(stage.drop("abs")).isOne();
  }

  @Test
  void aViewBesideSuchAFunctionGetsTheBuiltInOrAnError() {
    function("marts", "abs", "grams + 1", 4001);
    stage.kg("abs(grams) / 1000");
    project.model("pair", "SELECT kg(-4000) AS a, marts.abs(1) AS b", Stage.VIEW);

    if (engine == Stage.Engine.DUCKDB) {
      assertThat(project.findings())
          .anyMatch(line -> line.contains("in place of the built-in abs at functions/kg.sql"));
    } else {
      stage.deploy();
      assertThat(stage.rows("SELECT * FROM marts.pair")).containsExactly("4|2");
    }
  }

  @Test
  void aBareCallThatCouldMeanTwoIsOneError() {
    addNamesake();
    project.model("pair", "SELECT kg('text') AS a");

    assertThat(project.findings())
        .filteredOn(line -> line.contains("pair.sql"))
        .singleElement()
        .asString()
        .contains("E051 kg could be uk.kg or util.kg");
  }

  @Test
  void noSchemaAndTheDefaultSchemaAreOnePlace() {
    project.delete("functions/_defaults.toml");
    function(engine == Stage.Engine.DUCKDB ? "main" : "public", "kg", "grams", 4000);

    assertThat(project.findings()).filteredOn(line -> line.contains("E036")).hasSize(2);
  }

  @Test
  void onlyPostgresReadsAScalarFunctionAsATable() {
    project.model("pair", "SELECT a FROM kg(4000) AS t(a), unnest(ARRAY[billed(1)]) AS u(b)");

    if (engine == Stage.Engine.DUCKDB) {
      assertThat(project.findings())
          .filteredOn(line -> line.contains("pair.sql"))
          .singleElement()
          .asString()
          .contains("E051 kg returns one value");
    } else {
      stage.deploy();
      assertThat(stage.rows("SELECT a FROM marts.pair")).containsExactly("4");
    }
  }
}
