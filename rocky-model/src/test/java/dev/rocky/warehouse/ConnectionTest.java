package dev.rocky.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocky.diagnostic.UserError;
import dev.rocky.fixture.TestPostgres;
import dev.rocky.project.Adapter;
import dev.rocky.warehouse.change.Change;
import dev.rocky.warehouse.change.ProjectViews;
import dev.rocky.warehouse.name.Relation;
import dev.rocky.warehouse.name.SchemaName;
import dev.rocky.warehouse.name.TableColumn;
import dev.rocky.warehouse.session.Database;
import dev.rocky.warehouse.session.DeployLock;
import dev.rocky.warehouse.session.Drivers;
import dev.rocky.warehouse.session.Session;
import dev.rocky.warehouse.session.WarehouseException;
import dev.rocky.warehouse.vendor.redshift.RedshiftStandIn;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Failures to connect, limits on statements, and locks, on each real driver. */
class ConnectionTest {
  private static final SchemaName STATE = new SchemaName("", "rocky_state");
  private static final TestPostgres SERVER = TestPostgres.newDatabase();
  private static final RedshiftStandIn REDSHIFT = new RedshiftStandIn(SERVER);

  @TempDir private Path directory;

  @AfterAll
  static void stop() {
    REDSHIFT.close();
    SERVER.close();
  }

  private Adapter adapter(String type) {
    return switch (type) {
      case "duckdb" ->
          Deployer.duckDb(Map.of("path", directory.resolve("new folder/shop.duckdb").toString()));
      case "postgres" -> Deployer.postgres(SERVER, Map.of());
      default -> REDSHIFT.adapter(Map.of());
    };
  }

  private static Database open(Adapter adapter, Duration timeout) {
    return Warehouses.of(adapter).open(Drivers.CLASS_PATH, Optional.of(timeout));
  }

  private static Database open(Adapter adapter) {
    return open(adapter, Duration.ofMinutes(1));
  }

  private static Adapter with(Adapter adapter, String key, String value) {
    return new Adapter(
        adapter.name(),
        adapter.type(),
        adapter.settings().with(key, value),
        adapter.extra(),
        adapter.retry());
  }

  private static String endless(String type) {
    return type.equals("duckdb")
        ? "SELECT sum(hash(range)) FROM range(1000000000000)"
        : "SELECT pg_sleep(600)";
  }

  private static void assertFails(Runnable work, WarehouseException.Kind kind) {
    assertThatThrownBy(work::run)
        .isInstanceOfSatisfying(
            WarehouseException.class, failure -> assertThat(failure.kind()).isEqualTo(kind));
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "postgres", "redshift"})
  void statementPastItsLimitIsCancelledAndItsTransactionUndone(String type) {
    try (Database database = open(adapter(type), Duration.ofSeconds(1));
        Session session = database.session()) {
      assertFails(
          () ->
              session.transaction(
                  () -> {
                    session.execute("CREATE TABLE undone (a INT)");
                    session.execute(endless(type));
                  }),
          WarehouseException.Kind.TIMEOUT);

      assertThatThrownBy(() -> session.query("SELECT * FROM undone"))
          .hasMessageContaining("does not exist");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "postgres", "redshift"})
  void anotherThreadCancels(String type) {
    try (Database database = open(adapter(type));
        Session session = database.session()) {
      CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS).execute(session::cancel);

      assertFails(() -> session.execute(endless(type)), WarehouseException.Kind.CANCELLED);
      assertFails(() -> session.execute("SELECT 1"), WarehouseException.Kind.CANCELLED);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "postgres", "redshift"})
  void trialLeavesNothing(String type) {
    try (Database database = open(adapter(type));
        Session session = database.session()) {
      session.trial(() -> session.transaction(() -> session.execute("CREATE TABLE tried (a INT)")));

      assertThatThrownBy(() -> session.query("SELECT * FROM tried"))
          .hasMessageContaining("does not exist");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "postgres", "redshift"})
  void literalKeepsEveryCharacter(String type) {
    String text = "it's \\ \\' \\n \"b\" $$ ? {d '1'} \n\r\t é 😀 \\";
    try (var deployer = new Deployer(adapter(type))) {
      assertThat(deployer.value(Warehouses.of(adapter(type)).dialect().literal(text)))
          .isEqualTo(text);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "postgres", "redshift"})
  void secondDeployGetsTheLockOnlyAfterTheFirst(String type) {
    try (Database first = open(adapter(type));
        Database second = open(adapter(type))) {
      try (DeployLock lock = first.tryLock(STATE).orElseThrow()) {
        assertThat(second.tryLock(STATE)).isEmpty();
        assertThat(lock.isHeld()).isTrue();
        assertThat(lock.warning()).isEmpty();
      }
      second.tryLock(STATE).orElseThrow().close();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "redshift"})
  void lostConnectionIsReportedAndFreesTheLock(String type) {
    try (Database database = open(adapter(type));
        Session session = database.session();
        DeployLock lock = database.tryLock(STATE).orElseThrow()) {
      session.execute("SELECT 1");
      SERVER.execute(
          "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()");

      assertFails(
          () -> session.transaction(() -> session.execute("SELECT 1")),
          WarehouseException.Kind.CONNECTION_LOST);
      assertThat(session.query("SELECT 1").first()).isEqualTo("1");
      try (DeployLock other = database.tryLock(STATE).orElseThrow()) {
        assertThat(List.of(other.isHeld(), lock.isHeld())).containsExactly(true, false);
      }
      assertThat(lock.isHeld()).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "postgres", "redshift"})
  void conflictOfTwoTransactionsIsTransient(String type) {
    try (Database database = open(adapter(type));
        Session one = database.session();
        Session two = database.session()) {
      one.execute("CREATE TABLE counter_" + type + " AS SELECT 1 AS n");
      String update = "UPDATE counter_" + type + " SET n = n + 1";

      assertFails(
          () ->
              one.transaction(
                  () -> {
                    one.execute(
                        type.equals("duckdb")
                            ? "SELECT 1"
                            : "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE");
                    one.query("SELECT * FROM counter_" + type);
                    two.execute(update);
                    one.execute(update);
                  }),
          WarehouseException.Kind.TRANSIENT);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "redshift"})
  void failureToConnectNamesThePlaceAndTheCure(String type) throws IOException {
    Adapter good = adapter(type);
    int closedPort;
    try (var socket = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      closedPort = socket.getLocalPort();
    }

    assertThatThrownBy(() -> open(good.withCredentials("nobody_here", "s3cret-word")))
        .isInstanceOf(UserError.class)
        .hasNoCause()
        .hasMessageContainingAll(
            "rocky.toml:[1,1]", "Check username and password in [adapter.prod]")
        .hasMessageNotContaining("s3cret-word");
    assertThatThrownBy(() -> open(with(good, "database", "no such/db?x=1")))
        .hasMessageContainingAll("no such/db?x=1", "Create the database");
    assertThatThrownBy(() -> open(with(good, "host", "127.0.0.1:" + closedPort)))
        .hasMessageContainingAll("127.0.0.1:" + closedPort, "that the server is running");
    assertThatThrownBy(() -> open(with(good, "host", "postgres://ann:s3cret@127.0.0.1/db")))
        .hasMessageContaining("host:port")
        .hasMessageNotContaining("s3cret");
  }

  @Test
  void badSettingsAreNamed() throws IOException {
    Path notes = Files.writeString(directory.resolve("notes.duckdb"), "no database".repeat(999));

    assertThatThrownBy(() -> open(Deployer.duckDb(Map.of("path", notes.toString()))))
        .hasMessageContainingAll("notes.duckdb", "Check path");
    assertThatThrownBy(() -> open(Deployer.postgres(SERVER, Map.of("sslmod", "require"))))
        .hasMessageContaining("sslmode?");
    assertThatThrownBy(() -> open(REDSHIFT.adapter(Map.of("merge_mode", "on_conflict"))))
        .hasMessageContaining("must be one of: merge");
    assertThatThrownBy(() -> Warehouses.of(Adapter.of("prod", "postgre", Map.of(), Map.of())))
        .hasMessageContaining("postgres?");
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "postgres"})
  void catalogMustBeTheAdaptersOwn(String type) {
    Warehouse warehouse = Warehouses.of(adapter(type));
    String own = warehouse.dialect().catalog().orElseThrow();

    assertThatCode(
            () -> warehouse.checkCatalog(new Relation(own.toUpperCase(Locale.ROOT), "s", "t")))
        .doesNotThrowAnyException();
    assertThatThrownBy(() -> warehouse.checkCatalog(new Relation("other", "s", "t")))
        .hasMessageContainingAll("other.s.t", own);
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "postgres", "redshift"})
  void sessionsWorkInUtcWhereverTheyStart(String type) {
    TimeZone usual = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Auckland"));
    try (var deployer = new Deployer(adapter(type))) {
      assertThat(deployer.value("current_setting('TimeZone')")).isEqualTo("UTC");
    } finally {
      TimeZone.setDefault(usual);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "postgres", "redshift"})
  void rowsLoadInBatchesAndAFailedLoadKeepsTheOldOnes(String type) {
    Relation table = Deployer.named("loaded_" + type);
    List<TableColumn> columns =
        List.of(new TableColumn("Order ID", "BIGINT"), new TableColumn("select", "VARCHAR"));
    List<List<String>> rows =
        IntStream.range(0, 2500)
            .mapToObj(n -> Arrays.asList("" + n, n == 0 ? "it's \\" : null))
            .toList();
    try (var deployer = new Deployer(adapter(type))) {
      deployer.apply(new Change.LoadRows(table, columns, rows, ProjectViews.NONE));

      assertThatThrownBy(
              () ->
                  deployer.apply(
                      new Change.LoadRows(
                          table, columns, List.of(List.of("seven", "")), ProjectViews.NONE)))
          .hasMessageContaining("seven");
      assertThat(deployer.value("count(DISTINCT \"Order ID\") || max(\"select\") FROM " + table))
          .isEqualTo("2500it's \\");
    }
  }
}
