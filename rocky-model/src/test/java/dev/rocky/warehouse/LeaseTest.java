package dev.rocky.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.project.Adapter;
import dev.rocky.warehouse.name.Relation;
import dev.rocky.warehouse.session.DeployLock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Runs the lease's statements on DuckDB, with clocks that the test moves. */
class LeaseTest {
  private final Adapter adapter = Deployer.duckDb(Map.of());
  private final Deployer deployer = new Deployer(adapter);
  private final Lease.Claims claims =
      new Lease.Claims(
          Warehouses.of(adapter),
          new Relation("", "state", "rocky_lock"),
          "(SELECT seconds FROM clock)");
  private Instant now = Instant.EPOCH;

  @BeforeEach
  void startClock() {
    deployer.session().execute("CREATE TABLE clock AS SELECT 1000 AS seconds");
  }

  @AfterEach
  void close() {
    deployer.close();
  }

  @Test
  void aWaitingDeployWritesNothingAndGetsTheLockOnceItIsFree() {
    DeployLock first = tryLock().orElseThrow();
    assertThat(first.warning()).isEmpty();
    assertThat(tryLock()).isEmpty();
    assertThat(deployer.value("count(*) FROM state.rocky_lock")).isEqualTo("1");
    first.close();
    assertThat(first.isHeld()).isFalse();
    tryLock().orElseThrow().close();
  }

  @Test
  void aClaimThatIsNotRenewedRunsOutAndItsHolderLearnsOfIt() {
    try (DeployLock stalled = tryLock().orElseThrow()) {
      pass(Duration.ofMinutes(6));
      try (DeployLock next = tryLock().orElseThrow()) {
        assertThat(stalled.isHeld()).isFalse();
        assertThat(next.isHeld()).isTrue();
      }
    }
  }

  @Test
  void aRenewedClaimOutlastsItsTermAndOldRowsGo() {
    try (var lease = (Lease) tryLock().orElseThrow()) {
      for (int renewal = 0; renewal < 4; renewal++) {
        pass(Duration.ofMinutes(3));
        lease.renew();
        assertThat(tryLock()).isEmpty();
      }
    }
    pass(Duration.ofMinutes(6));
    tryLock().orElseThrow().close();
    assertThat(deployer.value("count(DISTINCT holder) FROM state.rocky_lock")).isEqualTo("1");
  }

  @Test
  void ofManyThatStartTogetherNoTwoWin() {
    tryLock().orElseThrow().close();
    for (int round = 0; round < 10; round++) {
      List<CompletableFuture<Optional<DeployLock>>> racers =
          Stream.generate(
                  () ->
                      CompletableFuture.supplyAsync(
                          this::tryLock, work -> new Thread(work).start()))
              .limit(4)
              .toList();
      List<DeployLock> winners = racers.stream().flatMap(racer -> racer.join().stream()).toList();
      assertThat(winners).hasSizeLessThan(2);
      winners.forEach(DeployLock::close);
    }
  }

  @Test
  void aTableThatCannotBeWrittenGivesAWarning() {
    deployer
        .session()
        .execute(
            "CREATE SCHEMA state; CREATE VIEW state.rocky_lock AS SELECT 'x' AS holder, 0 AS expires");
    assertThat(tryLock().orElseThrow().warning().orElseThrow())
        .startsWith("the lock table state.rocky_lock cannot be written");
  }

  private Optional<DeployLock> tryLock() {
    return Lease.tryLock(deployer.database().session(), claims, () -> now);
  }

  private void pass(Duration time) {
    now = now.plus(time);
    deployer.session().execute("UPDATE clock SET seconds = seconds + " + time.toSeconds());
  }
}
