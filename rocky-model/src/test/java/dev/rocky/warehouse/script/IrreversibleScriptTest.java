package dev.rocky.warehouse.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.rocky.warehouse.Deployer;
import dev.rocky.warehouse.session.Session;
import dev.rocky.warehouse.session.WarehouseException;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Where statements commit one by one, a failure must not claim that nothing happened. */
class IrreversibleScriptTest {
  private static WarehouseException.Kind failureAfter(StatementKind first) {
    try (var deployer = new Deployer(Deployer.duckDb(Map.of()));
        Session other = deployer.database().session()) {
      var script = new IrreversibleScript(Script.executing(other));
      script.execute(first, "CREATE TABLE t AS SELECT 1 AS n");
      deployer.session().execute("BEGIN; UPDATE t SET n = 2");
      return catchThrowableOfType(
              WarehouseException.class,
              () -> script.execute(StatementKind.MERGE, "UPDATE t SET n = 3"))
          .kind();
    }
  }

  @Test
  void conflictIsTransientOnlyWhileTheTargetIsUntouched() {
    assertThat(failureAfter(StatementKind.STAGE)).isEqualTo(WarehouseException.Kind.TRANSIENT);
    assertThat(failureAfter(StatementKind.INSERT))
        .isEqualTo(WarehouseException.Kind.CONNECTION_LOST);
  }
}
