package dev.rocky.warehouse.redshift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocky.fixture.TestPostgres;
import dev.rocky.warehouse.DeployLock;
import dev.rocky.warehouse.Deployer;
import dev.rocky.warehouse.SchemaName;
import dev.rocky.warehouse.Session;
import dev.rocky.warehouse.WarehouseException;
import java.util.Map;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.junit.jupiter.api.Test;

class RedshiftDriverTest {
  @Test
  void aQueryThatHasEndedIsNotCancelled() {
    try (TestPostgres server = TestPostgres.newDatabase();
        var redshift = new RedshiftStandIn(server);
        var deployer = new Deployer(redshift.adapter(Map.of()))) {
      Session session = deployer.session();

      session.transaction(
          () -> {
            session.execute("SELECT generate_series(1, 1000)");
            assertThat(deployer.value("7")).isEqualTo("7");
          });

      assertThat(redshift.cancels).hasValue(0);
    }
  }

  @Test
  void theLockSurvivesASlowHeartbeatAndIsTakenAgainAfterAFailedOne() throws IllegalAccessException {
    var state = new SchemaName("", "state");
    try (TestPostgres server = TestPostgres.newDatabase();
        var redshift = new RedshiftStandIn(server);
        var deployer = new Deployer(redshift.adapter(Map.of()));
        DeployLock lock = deployer.database().tryLock(state).orElseThrow()) {
      var heartbeats = (Session) FieldUtils.readField(lock, "session", true);
      assertThat(heartbeats.query("SHOW statement_timeout").first()).isEqualTo("0");

      assertThatThrownBy(() -> heartbeats.execute("SELECT 1 / 0")).hasMessageContaining("zero");
      assertThat(lock.isHeld()).isTrue();
      assertThat(deployer.database().tryLock(state)).isEmpty();

      try (Session ofTheWaiter = deployer.database().session()) {
        assertThat(ofTheWaiter.query("SHOW statement_timeout").first()).isEqualTo("0");
      }
    }
  }

  @Test
  void aTableThatAnotherTransactionDroppedIsWorthAnotherTry() {
    try (TestPostgres server = TestPostgres.newDatabase();
        var redshift = new RedshiftStandIn(server);
        var deployer = new Deployer(redshift.adapter(Map.of()))) {
      assertThatThrownBy(
              () ->
                  deployer
                      .session()
                      .execute(
                          "DO $$ BEGIN RAISE 'table 1234 dropped by concurrent transaction'; END $$"))
          .extracting("kind")
          .isEqualTo(WarehouseException.Kind.TRANSIENT);
    }
  }
}
