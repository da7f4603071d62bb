package dev.rocky.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocky.warehouse.change.Build;
import dev.rocky.warehouse.change.Change;
import dev.rocky.warehouse.change.ProjectViews;
import dev.rocky.warehouse.session.Database;
import dev.rocky.warehouse.session.Drivers;
import dev.rocky.warehouse.session.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the statements for Trino through its driver, on Iceberg tables unless a test says otherwise.
 */
class TrinoTest extends Stories {
  private static Trino trino;

  @BeforeAll
  static void start(@TempDir Path directory) throws IOException {
    trino = new Trino(directory);
  }

  @AfterAll
  static void stop() throws IOException {
    trino.close();
  }

  @Override
  protected Engine engine() {
    return trino;
  }

  @Test
  void aConnectorThatCanOnlyInsertBuildsAndLocks() {
    shop.project.adapter(trino.adapterKeys("memory"));
    shop.model("m", "SELECT 1 AS n");
    shop.model("merged", "SELECT 1 AS n", strategy("merge", "unique_key = [\"n\"]"));
    shop.deploy();
    shop.model("m", "SELECT 2 AS n");
    shop.model("merged", "SELECT 2 AS n");
    assertThat(shop.failures())
        .startsWith("merged: This connector does not support")
        .hasLineCount(1);
    assertThat(shop.rows("SELECT n FROM memory.~.m UNION ALL SELECT n FROM memory.~.merged"))
        .containsExactly("1", "2");
    assertThat(shop.rows("SHOW TABLES FROM memory." + shop.schema))
        .containsExactly("m", "merged", "rocky_deployments", "rocky_lock");
  }

  @Test
  void aMaterializedViewIsLeftAlone() {
    shop.seed("src", "n", "1");
    shop.execute("CREATE MATERIALIZED VIEW ~.m AS SELECT * FROM ~.src");
    var table =
        new Change.BuildModel(
            shop.schemaName().relation("m"),
            "SELECT 1 AS n",
            new Build.Table(),
            Change.Refresh.AS_DECLARED,
            ProjectViews.NONE);
    assertThatThrownBy(() -> shop.apply(table))
        .hasMessageContaining("neither a plain table nor a view");
  }

  @Test
  void aLongStatementIsCancelled() {
    try (Database database =
            shop.warehouse.open(Drivers.CLASS_PATH, Optional.of(Duration.ofSeconds(2)));
        Session session = database.session()) {
      String many = "UNNEST(sequence(1, 10000))";
      assertThatThrownBy(
              () ->
                  session.query(
                      "SELECT max(a + b + c) FROM %1$s AS x(a), %1$s AS y(b), %1$s AS z(c)"
                          .formatted(many)))
          .hasMessageContaining("timed out");
    }
  }

  @Test
  void everyFunctionOfTrinoIsBuiltIn() {
    assertBuiltIn(
        shop.rows("SHOW FUNCTIONS").stream()
            .map(row -> StringUtils.substringBefore(row, "|"))
            .toList());
  }
}
