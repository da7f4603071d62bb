package dev.rocky.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.testing.gate.DeployChecks;
import dev.rocky.warehouse.Warehouse;
import dev.rocky.warehouse.dialect.Capability;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.session.WarehouseException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The state of a warehouse whose DDL does not roll back, kept on a DuckDB that claims to be one.
 */
class SeparateRecordTest {
  private Stage stage;

  @BeforeEach
  void deployTheShop(@TempDir Path directory) {
    stage = new Stage(Stage.Engine.DUCKDB, directory).withShop();
    stage.compiled = SeparateRecordTest::withoutTransactionalDdl;
    stage.deploy();
  }

  @Test
  void recordsAreWrittenInTwoBatches() {
    var spy = new Spy();
    stage.wrapper = spy::around;
    stage.deploy();
    assertThat(spy.executed).filteredOn(sql -> sql.contains("rocky_deployments VALUES")).hasSize(2);
    assertThat(stage.deploySkipping()).containsExactly("weights", "heavy");
  }

  @Test
  void aChangeThatWentUnrecordedIsNotTakenForTheOldVersion() {
    stage.project.model("other", "SELECT 8 AS n");
    deployAndDieBeforeRecording("other");

    stage.project.model("other", "SELECT 7 AS n");
    stage.deploySkipping();
    assertThat(stage.said("other")).isEqualTo("its last deploy did not finish");
    assertThat(stage.rows("SELECT n FROM marts.other")).containsExactly("7");
  }

  @Test
  void whatADeadDeployCreatedIsStillTheProjects() {
    stage.project.model("fresh", "SELECT 1 AS n");
    deployAndDieBeforeRecording("fresh");
    assertThat(stage.deploy("state:modified")).containsExactly("fresh");
  }

  @Test
  void aFailedDeployKeepsNoClaimOnAName() {
    stage.project.model("fresh", "SELECT * FROM raw.absent");
    assertThat(stage.attempt().succeeded()).isFalse();
    stage.execute("CREATE TABLE marts.fresh AS SELECT 5 AS n");
    stage.project.model("fresh", "SELECT 1 AS n");
    assertThat(Stage.statuses(stage.attempt())).contains("fresh failed");
  }

  @Test
  void aChangeOfSignatureStartsOnlyOnceEveryTestHasPassed() {
    stage.checks = DeployChecks.gate(stage.console);
    stage.function("kg(grams BIGINT, per BIGINT) RETURNS BIGINT", "grams / per");
    String billed = "billed(grams BIGINT) RETURNS BIGINT";
    stage.project.function(billed, "kg(grams, 100)", "test = [{ args = [1000], expect = 1 }]");
    assertThat(Stage.statuses(stage.attempt())).contains("kg failed", "billed blocked");
    assertThat(stage.rows("SELECT util.billed(2000)")).containsExactly("3");

    stage.project.function(billed, "kg(grams, 1000)", "test = [{ args = [1000], expect = 1 }]");
    stage.deploy();
    assertThat(stage.rows("SELECT util.billed(2000)")).containsExactly("2");
    assertThat(stage.drift()).isEmpty();
  }

  private void deployAndDieBeforeRecording(String select) {
    stage.wrapper =
        new Spy(
                sql -> {
                  if (sql.contains("'deployed'")) {
                    throw new WarehouseException("the process died here");
                  }
                })
            ::around;
    stage.deploy(select);
    stage.wrapper = database -> database;
  }

  private static Compilation withoutTransactionalDdl(Compilation real) {
    CompiledTarget target = real.targets().get(0);
    Dialect dialect =
        proxy(
            Dialect.class,
            (self, method, arguments) ->
                arguments != null && arguments[0] == Capability.TRANSACTIONAL_DDL
                    ? false
                    : method.invoke(target.dialect(), arguments));
    Warehouse warehouse =
        proxy(
            Warehouse.class,
            (self, method, arguments) ->
                method.getName().equals("dialect")
                    ? dialect
                    : method.invoke(target.warehouse(), arguments));
    var claimed = target.on(warehouse, target.nodes());
    return new Compilation(real.project(), List.of(claimed), real.diagnostics());
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
