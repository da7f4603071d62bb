package dev.rocky.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.select.Selection;
import dev.rocky.diagnostic.Progress;
import dev.rocky.fixture.TestProject;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.state.DeployIdentity;
import dev.rocky.warehouse.FakeServer;
import dev.rocky.warehouse.session.Rows;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ExpiredLoginTest {
  private FakeServer server;

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aDeployThatOutlastsItsTokenBuildsAndRecordsEverything(@TempDir Path directory) {
    server = new FakeServer(this::answerOnceASecondLoginWasRefused);
    server.loginsAllowed = 1;
    Compilation compilation =
        new TestProject(directory)
            .adapter("type = 'snowflake'\naccount = 'a'\nwarehouse = 'w'\noauth_token = 'secret'\n")
            .model("one", "SELECT 1 AS n")
            .model("two", "SELECT 2 AS n")
            .compile();

    try (var targets =
        new Targets(
            DeployIdentity.of("shop", "1"),
            Targets.Access.CHANGE,
            target -> target.warehouse().open(server, Optional.empty()),
            Progress.SILENT)) {
      assertThat(
              new Deploy(targets, Checks.NONE, 2)
                  .run(compilation, Selection.everything(compilation), PlanOptions.usual())
                  .succeeded())
          .isTrue();
    }

    assertThat(server.received)
        .anyMatch(sql -> sql.matches("(?s)INSERT .*'deployed'.*'deployed'.*"));
  }

  /** Keeps the first model busy, so that the other needs a connection of its own. */
  private Rows answerOnceASecondLoginWasRefused(String sql) {
    while (sql.endsWith("AS n") && server.logins.get() < 2) {
      LockSupport.parkNanos(1_000_000);
    }
    return Rows.NONE;
  }
}
