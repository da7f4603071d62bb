package dev.rocky.engines;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the statements for ClickHouse through its driver, on the engine that chDB embeds. */
class ClickHouseTest extends Stories implements Engine {
  private static Process server;
  private static String port;

  @BeforeAll
  static void start(@TempDir Path directory) throws IOException {
    server =
        new ProcessBuilder("node", "server.js", directory.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    port = server.inputReader().readLine();
  }

  @AfterAll
  static void stop() throws InterruptedException {
    server.destroy();
    server.waitFor();
  }

  @Override
  protected Engine engine() {
    return this;
  }

  @Override
  public String adapterKeys() {
    return "type = \"clickhouse\"\nhost = \"127.0.0.1:" + port + "\"\n";
  }

  @Test
  void aValueThatItsColumnCannotHoldIsRefused() {
    String keyed = strategy("merge", "unique_key = [\"id\"]");
    shop.model("m", "SELECT 1 AS id, 1 AS n", keyed);
    shop.deploy();
    shop.model("m", "SELECT 1 AS id, 300 AS n");
    assertThat(shop.failures()).contains("300");
    shop.model("m", "SELECT 1 AS id, CAST(NULL AS Nullable(UInt8)) AS n");
    assertThat(shop.failures()).contains("NULL");
    assertThat(shop.rows("SELECT * FROM ~.m")).containsExactly("1|1");
    assertThat(shop.objects()).containsExactly("TABLE m");
  }

  @Test
  void aTableKeepsItsOwnEngineAndPartitions() {
    shop.seed("src", "n,seen", "1,2025-03-01 10:00:00", "2,2025-04-01 10:00:00");
    shop.execute(
        "CREATE TABLE ~.m (n Int64, seen DateTime64(6)) ENGINE = MergeTree PARTITION BY toYYYYMM(seen) ORDER BY n");
    shop.model(
        "m",
        "SELECT * FROM ~.src WHERE @incremental_filter",
        strategy("incremental", "timestamp_column = \"seen\""));
    shop.deploy();
    shop.model("m", "SELECT * FROM ~.src", strategy("delete_insert", "partition_by = [\"n\"]"));
    shop.deploy();
    assertThat(shop.rows("SELECT _partition_id, n FROM ~.m"))
        .containsExactly("202503|1", "202504|2");
  }

  @Test
  void aRebuildKeepsIndexesAndCommentsOrNamesThem() {
    shop.model("m", "SELECT 1 AS id, 2 AS n");
    shop.model("v", "SELECT id FROM m", Shop.VIEW);
    shop.deploy();
    shop.execute("ALTER TABLE ~.m ADD INDEX by_n n TYPE minmax, COMMENT COLUMN id 'key'");
    shop.execute("ALTER TABLE ~.v MODIFY COMMENT 'ids'");
    shop.model("m", "SELECT 3 AS id, 4 AS n, 5 AS added");
    shop.deploy();
    assertThat(shop.rows("SELECT * FROM ~.m")).containsExactly("3|4|5");
    shop.model("m", "SELECT 4 AS n, 3 AS id");
    assertThat(shop.failures()).contains("INDEX by_n");
    shop.model("m", "SELECT 3 AS id");
    shop.deploy();
    assertThat(
            shop.rows(
                "SELECT comment FROM system.columns WHERE database = '"
                    + shop.schema
                    + "' AND table = 'm' UNION ALL SELECT comment FROM system.tables WHERE database = '"
                    + shop.schema
                    + "' AND name = 'v'"))
        .containsExactlyInAnyOrder("key", "ids");
  }

  @Test
  void everyFunctionOfClickHouseIsBuiltIn() {
    assertBuiltIn(shop.rows("SELECT name FROM system.functions UNION ALL SELECT 'sumArrayIf'"));
  }
}
