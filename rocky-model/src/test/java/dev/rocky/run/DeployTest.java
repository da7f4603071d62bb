package dev.rocky.run;

import static dev.rocky.run.Stage.statuses;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocky.compile.render.SqlRenderer;
import dev.rocky.compile.result.CompiledFunction;
import dev.rocky.compile.result.CompiledNode;
import dev.rocky.graph.NodeId;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.warehouse.session.Session;
import dev.rocky.warehouse.session.WarehouseException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DeployTest extends OnBothEngines {
  @Test
  void createsFunctionsThenModelsAndCanDoItAgain() {
    stage.function("uncalled(n BIGINT) RETURNS BIGINT", "n");
    assertThat(stage.deploy()).containsExactly("kg", "billed", "other", "weights", "heavy");
    assertThat(stage.log.get(0)).contains("Left out", "uncalled");
    assertThat(stage.log.get(1)).startsWith("Deploying to adapter default");
    assertThat(stage.log.get(6))
        .matches("\\[5/5] built model \\w+ in \\d+\\.\\d\\d s: it is not on the target yet");
    assertThat(stage.rows("SELECT * FROM marts.heavy")).containsExactly("2|10");

    stage.kg("grams / 500").deploy();
    assertThat(stage.rows("SELECT * FROM marts.heavy")).containsExactly("2|19");
    assertThat(stage.said("weights")).isEqualTo("calls kg through billed, whose body changed");
    assertThat(stage.said("billed")).isEqualTo("calls kg, whose body changed");
    assertThat(stage.functionsIn("util")).containsExactly("billed", "kg");
    assertThat(stage.tablesIn("marts")).containsExactly("heavy", "other", "weights");
  }

  @Test
  void aFailureTakesDownOnlyItsDependentsAndLeavesTheOldTable() {
    stage.deploy();
    project.model("weights", "SELECT id, billed(grams) AS kg FROM raw.nowhere");
    RunResult run = stage.attempt();
    assertThat(statuses(run))
        .containsExactly(
            "kg built", "billed built", "other built", "weights failed", "heavy blocked");
    assertThat(stage.said("weights")).contains("nowhere");
    assertThat(stage.said("heavy")).isEqualTo("depends on model weights, which failed");
    assertThat(run.summary()).startsWith("Built 2 functions and 1 model, 1 failed, 1 blocked in ");
    assertThat(stage.rows("SELECT * FROM marts.heavy")).containsExactly("2|10");
  }

  @Test
  void aFailedFunctionIsNamedByAllThatItBlocks() {
    stage.kg("no_such_function(grams)");
    assertThat(statuses(stage.attempt()))
        .containsExactly(
            "kg failed", "billed blocked", "other built", "weights blocked", "heavy blocked");
    assertThat(stage.said("heavy")).isEqualTo("depends on function kg, which failed");
  }

  @Test
  void aModelWithACompileErrorCausesNoCreation() {
    project.model("weights", "SELECT id, billed(grams, 2) AS kg FROM raw.parcels");
    assertThat(statuses(stage.attempt()))
        .containsExactly("other built", "weights failed", "heavy blocked");
    assertThat(stage.said("weights")).contains("E051");
    assertThat(stage.functionsIn("util")).isEmpty();
  }

  @Test
  void aSelectedFunctionBringsItsCalleesAndAnUnselectedModelStillOrders() {
    assertThat(stage.deploy("billed")).containsExactly("kg", "billed");
    project.model("top", "SELECT count(*) AS n FROM heavy");
    stage.deploy();
    stage.kg("grams / 100").deploy("weights top");
    assertThat(stage.rows("SELECT n FROM marts.top")).containsExactly("2");
  }

  @Test
  void aFunctionThatReadsAModelComesAfterItAndEphemeralModelsAreInlined() {
    stage.function("plus_other(x BIGINT) RETURNS BIGINT", "x + (SELECT max(n) FROM other)");
    project
        .model("inner_sum", "SELECT plus_other(1) AS total", "[strategy]\ntype = \"ephemeral\"\n")
        .model("sums", "SELECT total FROM inner_sum");
    assertThat(stage.deploy("+sums")).containsExactly("plus_other", "other", "sums");
    assertThat(stage.rows("SELECT total FROM marts.sums")).containsExactly("8");
    assertThatThrownBy(() -> stage.deploy("inner_sum"))
        .hasMessageContainingAll("E038", "inner_sum+");
  }

  @Test
  void aProjectOfFunctionsAloneDeploysThemAll() {
    project.delete(
        "models/weights.sql", "models/heavy.sql", "models/heavy.toml", "models/other.sql");
    assertThat(stage.deploy()).containsExactly("kg", "billed");
  }

  @Test
  void anIncrementalModelAppendsUntilItIsFullyRefreshed() {
    stage.execute(
        "CREATE TABLE raw.events (id INTEGER, seen TIMESTAMP); INSERT INTO raw.events VALUES (1, '2025-01-01')");
    project.model(
        "log",
        "SELECT id, seen FROM raw.events WHERE @incremental_filter",
        "[strategy]\ntype = \"incremental\"\ntimestamp_column = \"seen\"\n");
    stage.deploy("log");
    stage.execute(
        "DELETE FROM raw.events; INSERT INTO raw.events VALUES (0, '2024-01-01'), (2, '2025-01-02')");
    stage.deploy("log");
    assertThat(stage.rows("SELECT id FROM marts.log ORDER BY 1")).containsExactly("1", "2");
    stage.deploy("log", PlanOptions.usual().refreshingFully());
    assertThat(stage.rows("SELECT id FROM marts.log ORDER BY 1")).containsExactly("0", "2");
  }

  @Test
  void aMissingSchemaIsNamedWithItsCure() {
    project.file(
        "rocky.toml", project.read("rocky.toml").replace("auto_create_schemas = true", ""));

    RunResult run = stage.attempt();

    assertThat(run.results())
        .filteredOn(each -> each.status() == Result.Status.FAILED)
        .hasSize(2)
        .allMatch(
            each ->
                each.message()
                    .matches("(?s).*Create the schema (util|marts), or set auto_create_schemas.*"));
  }

  @Test
  void aTargetInAnotherCatalogIsRefused() {
    project.model("other", "SELECT 7 AS n", "[target]\ncatalog = \"elsewhere\"\n");
    assertThat(statuses(stage.attempt())).contains("other failed", "heavy built");
    assertThat(stage.said("other")).contains("is in the catalog elsewhere");
  }

  @Test
  void aSlowStatementIsCancelledAndTheRestIsBuilt() {
    project.model(
        "other",
        "SELECT count(*) AS n FROM generate_series(1, 999999) a, generate_series(1, 999999) b");
    stage.timeout = Optional.of(Duration.ofSeconds(2));
    assertThat(statuses(stage.attempt())).contains("other failed", "heavy built");
    assertThat(stage.said("other")).contains("timed out");
  }

  @Test
  void checksKeepAFunctionFromGoingLiveAndBlockAModelsReaders() {
    stage.deploy();
    stage.checks =
        new Checks() {
          @Override
          public void beforeFunction(
              CompiledFunction function,
              Set<NodeId> pending,
              SqlRenderer renderer,
              Session session) {
            throw new WarehouseException("its test failed");
          }
        };
    assertThat(statuses(stage.kg("grams").attempt())).contains("kg failed", "weights blocked");
    assertThat(stage.rows("SELECT util.kg(2000)")).containsExactly("2");

    stage.checks =
        new Checks() {
          @Override
          public void afterNode(CompiledNode node, SqlRenderer renderer, Session session) {
            if (node.name().equals("weights")) {
              throw new WarehouseException("its rows are wrong");
            }
          }
        };
    assertThat(statuses(stage.attempt())).contains("weights failed", "heavy blocked");
    stage.checks = Checks.NONE;
    assertThat(stage.deploy("state:modified")).contains("weights", "heavy").doesNotContain("other");
  }

  @Test
  void twoLoginsToOneDatabaseShareTheLockAndKeepTheOrder() {
    String pipeline =
        "[pipeline.%1$s]\ntype = \"transformation\"\nmodels = \"models/%2$s\"\n%3$s\ntarget = { adapter = \"%1$s\", governance = { auto_create_schemas = true } }\n";
    project
        .file(
            "rocky.toml",
            "[adapter.a]\n"
                + stage.adapterKeys()
                + "[adapter.b]\n"
                + stage.adapterKeys()
                + pipeline.formatted("a", "*.sql", "")
                + pipeline.formatted("b", "late/*.sql", "depends_on = [\"a\"]"))
        .model(
            "late/total",
            "SELECT count(*) AS n FROM marts.heavy",
            "[target]\nschema = \"reports\"\n");
    assertThat(stage.deploy()).endsWith("total");
    assertThat(stage.rows("SELECT n FROM reports.total")).containsExactly("1");
    assertThat(stage.deploy("state:modified")).isEmpty();
  }
}
