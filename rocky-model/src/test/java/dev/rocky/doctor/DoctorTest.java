package dev.rocky.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.diagnostic.Severity;
import dev.rocky.fixture.Rows;
import dev.rocky.fixture.TestPostgres;
import dev.rocky.fixture.TestProject;
import dev.rocky.state.DeployIdentity;
import dev.rocky.warehouse.name.SchemaName;
import dev.rocky.warehouse.session.Drivers;
import dev.rocky.warehouse.vendor.redshift.RedshiftStandIn;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DoctorTest {
  private enum Engine {
    DUCKDB,
    POSTGRES,
    REDSHIFT
  }

  private static final String PASSWORD = "limited-password";

  private final TestPostgres postgres = TestPostgres.newDatabase();
  private final RedshiftStandIn redshift = new RedshiftStandIn(postgres);
  private final String role = TestPostgres.uniqueName("rocky_doctor");
  private final List<String> log = new ArrayList<>();
  private TestProject project;

  @BeforeEach
  void createProjectAndRole(@TempDir Path directory) {
    project =
        new TestProject(directory)
            .file("models/_defaults.toml", "[target]\nschema = \"marts\"\n")
            .function("twice(n BIGINT) RETURNS BIGINT", "n * 2", "[target]\nschema = \"util\"")
            .model("weights", "SELECT twice(n) AS n FROM raw.parcels")
            .model("heavy", "SELECT n FROM weights", "[strategy]\ntype = \"view\"\n");
    postgres.execute(
        "CREATE ROLE %s LOGIN PASSWORD '%s'; CREATE SCHEMA raw; CREATE TABLE raw.parcels (n BIGINT)"
            .formatted(role, PASSWORD));
  }

  @AfterEach
  void dropRole() {
    redshift.close();
    postgres.execute("DROP OWNED BY %1$s CASCADE; DROP ROLE %1$s".formatted(role));
    postgres.close();
  }

  @ParameterizedTest
  @EnumSource
  void theSelfTestPassesAndLeavesNothing(Engine engine) {
    var database = engine == Engine.DUCKDB ? project.duckDb() : (Rows.Database) postgres::connect;
    if (engine == Engine.DUCKDB) {
      Rows.execute(database, "CREATE SCHEMA raw; CREATE TABLE raw.parcels (n BIGINT)");
    } else {
      postgres.execute(
          "GRANT CREATE ON DATABASE %s TO %2$s; GRANT USAGE ON SCHEMA raw TO %2$s; GRANT SELECT ON raw.parcels TO %2$s"
              .formatted(postgres.database(), role));
      logIn(engine, PASSWORD);
    }

    int failures =
        examine(
            Optional.of(new SelfTest(project.directory().resolve("target"), Drivers.CLASS_PATH)));

    assertThat(failures).as(() -> String.join("\n", log)).isZero();
    assertThat(log)
        .contains(
            "  ok       time zone: UTC",
            "  ok       read raw.parcels",
            "  ok       create a view in marts",
            "  ok       take the deploy lock",
            "  ok       a new signature replaces the old only if it works");
    assertThat(
            Rows.of(
                database,
                "SELECT schema_name FROM information_schema.schemata WHERE schema_name LIKE '%rocky%' OR schema_name IN ('marts', 'util')"))
        .isEqualTo(engine == Engine.REDSHIFT ? List.of("rocky_state") : List.of());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "POSTGRES | REVOKE CONNECT ON DATABASE @db FROM PUBLIC | log in | GRANT CONNECT",
        "POSTGRES | REVOKE USAGE ON SCHEMA raw FROM @role | read raw.parcels | USAGE ON SCHEMA raw",
        "POSTGRES | REVOKE SELECT ON raw.parcels FROM @role | read raw.parcels | SELECT ON raw.parcels",
        "POSTGRES | DROP SCHEMA marts | create the schema marts | CREATE ON DATABASE @db",
        "POSTGRES | REVOKE CREATE ON SCHEMA marts FROM @role | create a table in marts | CREATE ON SCHEMA marts",
        "POSTGRES | REVOKE USAGE ON SCHEMA marts FROM @role | create a table in marts | USAGE, CREATE ON SCHEMA marts",
        "POSTGRES | REVOKE CREATE ON SCHEMA util FROM @role | create a function in util | CREATE ON SCHEMA util",
        "POSTGRES | REVOKE USAGE ON LANGUAGE sql FROM PUBLIC | create a function in util | USAGE ON LANGUAGE sql",
        "POSTGRES | DROP TABLE rocky_state.rocky_deployments | create a table in rocky_state | CREATE ON SCHEMA rocky_state",
        "POSTGRES | REVOKE SELECT ON rocky_state.rocky_deployments FROM @role | read and write the state table | GRANT SELECT, INSERT",
        "POSTGRES | REVOKE INSERT ON rocky_state.rocky_deployments FROM @role | read and write the state table | GRANT SELECT, INSERT",
        "POSTGRES | REVOKE EXECUTE ON FUNCTION pg_try_advisory_lock(int, int) FROM PUBLIC | take the deploy lock | EXECUTE ON FUNCTION",
        "REDSHIFT | REVOKE SELECT ON raw.parcels FROM @role | read raw.parcels | GRANT SELECT ON",
        "REDSHIFT | REVOKE USAGE ON LANGUAGE sql FROM PUBLIC | create a function in util | USAGE ON LANGUAGE sql",
        "REDSHIFT | REVOKE ALL ON rocky_state.rocky_lock FROM @role | take the deploy lock | DELETE ON rocky_state.rocky_lock",
        "REDSHIFT | DROP TABLE rocky_state.rocky_lock | take the deploy lock | CREATE ON SCHEMA rocky_state"
      })
  void aMissingRightIsNamedAndItsCureWorks(
      Engine engine, String takeAway, String check, String hint) {
    postgres.execute(
        named(
"""
CREATE SCHEMA marts; CREATE SCHEMA util; CREATE SCHEMA rocky_state;
CREATE TABLE rocky_state.rocky_deployments (n INT); CREATE TABLE rocky_state.rocky_lock (n INT);
GRANT USAGE ON SCHEMA raw, rocky_state TO @role; GRANT USAGE, CREATE ON SCHEMA marts, util TO @role;
GRANT SELECT, INSERT, DELETE ON ALL TABLES IN SCHEMA raw, rocky_state TO @role;
"""
                + takeAway));
    logIn(engine, PASSWORD);

    assertThat(examine(Optional.empty())).isPositive();
    String line = log.stream().filter(each -> each.contains("FAILED")).findFirst().orElseThrow();
    assertThat(line).startsWith("  FAILED   " + check).contains(named(hint));

    postgres.execute(StringUtils.stripEnd(StringUtils.substringAfter(line, "To allow it: "), "."));
    assertThat(examine(Optional.empty())).as(() -> String.join("\n", log)).isZero();
    assertThat(
            postgres.rows(
                "SELECT relname FROM pg_class WHERE relname LIKE 'rocky_doctor%' UNION ALL SELECT proname FROM pg_proc WHERE proname LIKE 'rocky_doctor%'"))
        .isEmpty();
  }

  @Test
  void aMissingSourceIsOneFailureAndTheRestIsStillChecked() {
    assertThat(examine(Optional.empty())).isOne();
    assertThat(log)
        .anyMatch(line -> line.startsWith("  FAILED   read raw.parcels"))
        .endsWith("  ok       take the deploy lock");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"snowflake", "databricks", "bigquery", "trino", "clickhouse", "sqlserver"})
  void everyStoryCompilesForTheWarehousesThatHaveNoEngineHere(String type) {
    CompiledTarget target = project.onType(type).compile().targets().get(0);
    for (Story story : Story.allFor(target.dialect())) {
      var scratch =
          new ScratchProject(
              target,
              new SchemaName("", "scratch"),
              project.directory().resolve(story.name()),
              Drivers.CLASS_PATH);
      for (Story.Step step : story.steps()) {
        switch (step.verb()) {
          case "seed" -> scratch.seed(step.argument(), step.text());
          case "model", "function" ->
              scratch.node(step.verb() + "s/" + step.argument(), step.text());
          case "deploy", "fails" ->
              assertThat(scratch.compile().diagnostics())
                  .as(story.name() + ":" + step.line())
                  .noneMatch(each -> each.severity() == Severity.ERROR);
          default -> {}
        }
      }
    }
  }

  private void logIn(Engine engine, String password) {
    project.adapter(
        engine == Engine.REDSHIFT
            ? redshift.adapterKeys(role, password)
            : postgres.adapterKeys(role, password));
  }

  private int examine(Optional<SelfTest> selfTest) {
    log.clear();
    return new Doctor(
            target -> target.warehouse().open(Drivers.CLASS_PATH, Optional.empty()),
            new SchemaName("", DeployIdentity.USUAL_STATE_SCHEMA),
            selfTest,
            (severity, line) -> log.add(line))
        .examine(project.compile());
  }

  private String named(String sql) {
    return sql.replace("@role", role).replace("@db", postgres.database());
  }
}
