package dev.rocky.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocky.compile.select.Selection;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.state.Destination;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class ConcurrentDeployTest extends OnBothEngines {
  @Test
  void aSecondDeployIsRefusedOrWaitsAndThenSeesWhatTheFirstDid() {
    var compilation = stage.compile();
    CompletableFuture<List<String>> second;
    try (Targets first = stage.targets(Destination.PRODUCTION, Targets.Access.CHANGE)) {
      first.state(compilation.targets().get(0));
      assertThatThrownBy(stage::deploy)
          .hasMessageContainingAll("Another deploy holds the lock", "lockWaitSeconds");

      stage.release = stage.release.waiting(Duration.ofMinutes(1));
      second = CompletableFuture.supplyAsync(() -> stage.deploy("state:modified"));
      while (!second.isDone() && stage.log.stream().noneMatch(line -> line.startsWith("Waiting"))) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
      }
      var everything = Selection.everything(compilation);
      assertThat(
              new Deploy(first, Checks.NONE, 4)
                  .run(compilation, everything, PlanOptions.usual())
                  .succeeded())
          .isTrue();
    }
    assertThat(second.join()).isEmpty();
    assertThat(stage.rows("SELECT kg FROM marts.heavy")).containsExactly("10");
  }

  @Test
  void readersNeverFindATableOrAFunctionMissing() {
    stage.deploy();
    var deploying = new AtomicBoolean(true);
    List<CompletableFuture<Integer>> readers =
        List.of(
                "SELECT max(kg) FROM marts.weights",
                "SELECT max(kg) FROM marts.heavy",
                "SELECT util.billed(9000)")
            .stream()
            .map(
                query ->
                    CompletableFuture.supplyAsync(
                        () -> readWhile(deploying, query), work -> new Thread(work).start()))
            .toList();
    try {
      for (int round = 0; round < 6; round++) {
        stage.project.model(
            "weights",
            "SELECT id, billed(grams) AS kg"
                + (round % 3 == 0 ? ", 1 AS extra" : "")
                + " FROM raw.parcels");
        stage.kg("grams / 1000 + " + round).deploy();
      }
    } finally {
      deploying.set(false);
    }
    assertThat(readers).allSatisfy(reader -> assertThat(reader.join()).isPositive());
  }

  private int readWhile(AtomicBoolean deploying, String query) {
    try (Connection connection = stage.database().connect();
        Statement statement = connection.createStatement()) {
      int reads = 0;
      for (; deploying.get(); reads++) {
        try (var result = statement.executeQuery(query)) {
          result.next();
          assertThat(result.getInt(1)).as(query).isGreaterThanOrEqualTo(10);
        }
      }
      return reads;
    } catch (SQLException e) {
      throw new IllegalStateException(query, e);
    }
  }
}
