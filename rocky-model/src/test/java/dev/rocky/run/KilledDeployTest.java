package dev.rocky.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.compile.result.CompiledNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/**
 * Kills a real process. {@code -Dkills=100} does so that often on each engine, at random points.
 */
class KilledDeployTest extends OnBothEngines {
  private static final int KILLS = Integer.getInteger("kills", 3);
  private static final int TABLES = 6;
  private static final int ROWS = 20_000;
  private static final int MOST_NANOS_INTO_A_STATEMENT = 5_000_000;

  /** For each node, a query that gives the version of the project that it was built from. */
  private final Map<String, String> probes = new HashMap<>();

  @Test
  void aKillLeavesOldOrNewVersionsThatTheStateAgreesWith() throws Exception {
    var random = new Random(8);
    write(0);
    stage.deploy();
    var spy = new Spy();
    stage.wrapper = spy::around;
    Map<String, String> old = write(1);
    stage.deploy();
    int statements = spy.executed.size() + spy.queried.size();
    stage.release = stage.release.waiting(Duration.ofMinutes(1));
    int mixed = 0;
    for (int version = 2; version < KILLS + 2; version++) {
      Map<String, String> fresh = write(version);
      // The first is held half way, so that one kill is sure to find the deploy part done.
      int after = version == 2 ? statements / 2 : random.nextInt(statements);
      kill(
          DeployProcess.start(directory, version == 2 ? after + 1 : Integer.MAX_VALUE),
          after,
          random.nextInt(MOST_NANOS_INTO_A_STATEMENT));
      int built = countNewVersions(version, old, fresh);
      mixed += built > 0 && built < probes.size() ? 1 : 0;

      stage.deploy("state:modified");
      assertThat(countNewVersions(version, old, fresh)).isEqualTo(probes.size());
      assertThat(stage.rows("SELECT DISTINCT v FROM marts.follower"))
          .containsExactly(String.valueOf(version));
      assertThat(stage.drift())
          .as("only the tables that keep rows of earlier versions")
          .containsExactly("stale_rows appended", "stale_rows t1");
      assertThat(stage.tablesIn("marts")).noneMatch(table -> table.contains("rocky"));
      assertThat(stage.functionsIn("util")).containsExactly("billed", "kg", "retyped", "stamp");
      old = fresh;
    }
    System.out.printf(
        "%s: %d kills, of which %d left the deploy part done%n", engine, KILLS, mixed);
    assertThat(mixed).as("kills that left the deploy part done").isPositive();
  }

  @Test
  void anInterruptCancelsTheRunningStatementAndStillReports() throws Exception {
    stage.deploy();
    project.model(
        "other",
        "SELECT count(*) AS n FROM generate_series(1, 999999) a, generate_series(1, 999999) b");
    Process deploy = DeployProcess.start(directory);
    try (BufferedReader statements = deploy.inputReader()) {
      assertThat(statements.lines().anyMatch(sql -> sql.contains("generate_series(1, 999999)")))
          .isTrue();
      deploy.toHandle().destroy();
      statements.lines().forEach(sql -> {});
      deploy.waitFor();
    } finally {
      deploy.destroyForcibly();
    }
    assertThat(project.read("run.json")).contains("cancelled, because the deploy was interrupted");
    assertThat(stage.rows("SELECT n FROM marts.other")).containsExactly("7");
  }

  /** Writes a version of every kind of node, and gives the fingerprints by name. */
  private Map<String, String> write(int version) {
    stage.function("stamp(n BIGINT) RETURNS BIGINT", "n * 0 + " + version);
    probes.put("stamp", "SELECT util.stamp(1)");
    stage.function(
        "retyped(n %s) RETURNS BIGINT".formatted(version % 2 == 0 ? "BIGINT" : "INTEGER"),
        "n * 0 + " + version);
    probes.put("retyped", "SELECT util.retyped(1)");
    String rows = " FROM generate_series(1, " + ROWS + ") AS s(id)";
    for (int n = 0; n < TABLES; n++) {
      String newColumn = n % 2 == 0 ? ", 1 AS c" + version : "";
      String strategy = n == 1 ? "[strategy]\ntype = \"merge\"\nunique_key = [\"id\"]\n" : "";
      project.model("t" + n, "SELECT id, stamp(id) AS v" + newColumn + rows, strategy);
      probes.put(
          "t" + n,
          "SELECT DISTINCT v FROM marts.t%1$d WHERE (SELECT count(*) FROM marts.t%1$d) = %2$d"
              .formatted(n, ROWS));
    }
    project.model("on_top", "SELECT id, retyped(1) AS r, " + version + " AS v FROM t0", Stage.VIEW);
    probes.put("on_top", "SELECT DISTINCT v FROM marts.on_top");
    project.model(
        "appended",
        "SELECT v FROM (SELECT "
            + version
            + " AS v"
            + rows
            + ") AS batch WHERE @incremental_filter",
        "[strategy]\ntype = \"incremental\"\ntimestamp_column = \"v\"\n");
    probes.put(
        "appended", "SELECT max(v) FROM marts.appended HAVING count(*) = (max(v) + 1) * " + ROWS);
    project
        .file("seeds/loaded.csv", "v\n" + version + "\n")
        .model("reader", "SELECT v FROM seeds.loaded");
    probes.put("loaded", "SELECT v FROM seeds.loaded");
    writePartitioned();
    Map<String, String> fingerprints = new HashMap<>();
    for (CompiledNode node : stage.compile().targets().get(0).nodes().values()) {
      fingerprints.put(node.name(), node.fingerprint().value());
    }
    return fingerprints;
  }

  /** Three years in three windows, and a reader that has no lookback of its own. */
  private void writePartitioned() {
    int year = Year.now(ZoneOffset.UTC).getValue();
    String strategy =
        "[strategy]\ntype = \"time_interval\"\ntime_column = \"dt\"\ngranularity = \"year\"\nfirst_partition = \"%d\"\n"
            .formatted(year - 2);
    project.model(
        "years",
        "SELECT CAST(@start_date AS DATE) AS dt, stamp(id) AS v FROM generate_series(1, 100) AS s(id) WHERE CAST(@end_date AS DATE) IS NOT NULL",
        strategy + "lookback = 5\n");
    project.model(
        "follower",
        "SELECT dt, v, stamp(1) AS w FROM years WHERE dt >= @start_date AND dt < @end_date",
        strategy);
    for (String name : List.of("years", "follower")) {
      probes.put(
          name, "SELECT max(v) FROM marts." + name + " HAVING count(*) = 100 * count(DISTINCT dt)");
    }
  }

  private void kill(Process deploy, int afterStatements, long nanos)
      throws IOException, InterruptedException {
    try (BufferedReader statements = deploy.inputReader()) {
      statements
          .lines()
          .limit(afterStatements + 1L)
          .forEach(line -> assertThat(line).doesNotContain("Exception in"));
      LockSupport.parkNanos(nanos);
      deploy.destroyForcibly();
    } finally {
      deploy.destroyForcibly().waitFor();
    }
    try (DirectoryStream<Path> unpacked = Files.newDirectoryStream(directory, "libduckdb*")) {
      for (Path library : unpacked) {
        Files.delete(library);
      }
    }
  }

  /** Requires each node to be whole, and its newest record to be of the version that it has. */
  private int countNewVersions(int version, Map<String, String> old, Map<String, String> fresh) {
    int built = 0;
    for (Map.Entry<String, String> probe : probes.entrySet()) {
      String name = probe.getKey();
      List<String> found =
          stage.rows(
              """
              SELECT probe.*, (SELECT fingerprint FROM %s WHERE event_type = 'deployed' AND node_name = '%s'
                ORDER BY sequence_number DESC LIMIT 1)
              FROM (%s) AS probe"""
                  .formatted(Stage.STATE, name, probe.getValue()));
      List<String> renewed = List.of(version + "|" + fresh.get(name));
      assertThat(found).as(name).isIn(List.of(List.of(version - 1 + "|" + old.get(name)), renewed));
      built += found.equals(renewed) ? 1 : 0;
    }
    return built;
  }
}
