package dev.rocky.warehouse;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.select.Baseline;
import dev.rocky.compile.select.Selection;
import dev.rocky.compile.select.SelectionRequest;
import dev.rocky.diagnostic.Progress;
import dev.rocky.fixture.Rows;
import dev.rocky.fixture.TestPostgres;
import dev.rocky.fixture.TestProject;
import dev.rocky.plan.Planner;
import dev.rocky.plan.preview.Preview;
import dev.rocky.plan.preview.SavedPlan;
import dev.rocky.plan.step.PartitionChoice;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.run.Checks;
import dev.rocky.run.Deploy;
import dev.rocky.run.Result;
import dev.rocky.run.Targets;
import dev.rocky.state.DeployIdentity;
import dev.rocky.warehouse.session.Drivers;
import dev.rocky.warehouse.vendor.redshift.RedshiftStandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each {@link Scenario} through compile, plan and run on DuckDB, on PostgreSQL, and through
 * Redshift's driver against PostgreSQL. Each deploy applies a saved plan, so it can send only what
 * was previewed. Rows are read back with plain JDBC. {@code -Drocky.scenario=merge} picks files by
 * name.
 */
class ScenarioTest {
  private static final TestPostgres SERVER = TestPostgres.newDatabase();
  private static final RedshiftStandIn REDSHIFT = new RedshiftStandIn(SERVER);
  private static final String ROLE = TestPostgres.uniqueName("deployer");
  private static final String DUCKDB_OBJECTS =
      """
      SELECT table_name FROM information_schema.tables WHERE  table_schema = 'main'
      UNION ALL SELECT function_name || '()' FROM duckdb_functions() WHERE NOT internal AND schema_name = 'main'""";
  private static final String POSTGRES_OBJECTS =
      """
      SELECT table_name::text FROM information_schema.tables WHERE table_schema = 'public'
      UNION ALL SELECT routine_name || '()' FROM information_schema.routines WHERE routine_schema = 'public'""";

  @TempDir private Path directory;
  private TestProject project;
  private Rows.Database database;
  private String adapterKeys;

  /** A superuser would get past every missing privilege. */
  @BeforeAll
  static void createRole() {
    SERVER.execute(
        "CREATE ROLE %1$s LOGIN PASSWORD '%1$s-word'; GRANT CREATE ON DATABASE %2$s TO %1$s"
            .formatted(ROLE, SERVER.database()));
  }

  private static Connection connectAsRole() throws SQLException {
    Connection connection = SERVER.connect();
    connection.createStatement().execute("SET ROLE " + ROLE);
    return connection;
  }

  @AfterAll
  static void stop() {
    SERVER.execute("DROP OWNED BY " + ROLE + " CASCADE; DROP ROLE " + ROLE);
    REDSHIFT.close();
    SERVER.close();
  }

  static Stream<Object[]> stories() throws IOException {
    List<Object[]> stories = new ArrayList<>();
    try (Stream<Path> files =
        Files.list(Path.of("src/test/resources/dev/rocky/warehouse/scenarios"))) {
      for (Path file :
          files
              .filter(each -> each.toString().contains(System.getProperty("rocky.scenario", "")))
              .sorted()
              .toList()) {
        Scenario scenario = Scenario.read(file);
        Stream.of("duckdb", "postgres", "redshift")
            .filter(scenario::isFor)
            .forEach(type -> stories.add(new Object[] {type, scenario}));
      }
    }
    return stories.stream();
  }

  @ParameterizedTest
  @MethodSource("stories")
  void runs(String type, Scenario scenario) {
    project = new TestProject(directory);
    database = project.duckDb();
    if (!type.equals("duckdb")) {
      SERVER.execute(
          """
   DROP SCHEMA IF EXISTS public, rocky_state, marts, util, theirs, "select", "table" CASCADE;
   CREATE SCHEMA public AUTHORIZATION %s"""
              .formatted(ROLE));
      database = ScenarioTest::connectAsRole;
      adapterKeys =
          type.equals("postgres")
              ? SERVER.adapterKeys(ROLE, ROLE + "-word")
              : REDSHIFT.adapterKeys(ROLE, ROLE + "-word");
      project.adapter(adapterKeys);
    }
    for (Scenario.Step step : scenario.steps()) {
      try {
        take(step, type);
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError(scenario + ":" + step.line() + " " + e.getMessage(), e);
      }
    }
  }

  private void take(Scenario.Step step, String type) {
    switch (step.verb()) {
      case "only" -> {}
      case "extra" -> project.adapter(adapterKeys + "[adapter.extra]\n" + step.first() + "\n");
      case "function" -> project.function(step.argument(), step.first(), step.second());
      case "model" -> model(step);
      case "execute" -> Rows.execute(database, step.first());
      case "refused" ->
          assertThatThrownBy(() -> Rows.execute(database, step.first()))
              .hasCauseInstanceOf(SQLException.class);
      case "query" ->
          assertThat(Rows.of(database, step.first())).isEqualTo(step.second().lines().toList());
      case "objects" ->
          assertThat(Rows.of(database, type.equals("duckdb") ? DUCKDB_OBJECTS : POSTGRES_OBJECTS))
              .containsExactlyInAnyOrder(step.first().split(" "));
      case "deploy" -> assertFailures(deploy(step.argument()), step.first());
      default -> throw new IllegalArgumentException(step.verb());
    }
  }

  /** Without a sidecar of its own, the step leaves the model's as it is. */
  private void model(Scenario.Step step) {
    if (step.second().isEmpty()) {
      project.model(step.argument(), step.first());
    } else {
      project.model(step.argument(), step.first(), step.second());
    }
  }

  private List<Result> deploy(String arguments) {
    Map<String, String> given = new HashMap<>();
    Stream.of(StringUtils.split(arguments))
        .forEach(
            each ->
                given.put(
                    StringUtils.substringBefore(each, "="), StringUtils.substringAfter(each, "=")));
    PlanOptions options =
        PlanOptions.usual()
            .computing(
                new PartitionChoice.Parameters(
                        null, given.get("from"), given.get("to"), false, false, null)
                    .choice());
    options = given.containsKey("fullRefresh") ? options.refreshingFully() : options;
    SelectionRequest selection =
        given.containsKey("select")
            ? SelectionRequest.select(given.get("select"))
            : SelectionRequest.NONE;
    Compilation compilation = project.compile();
    try (var targets =
        new Targets(
            DeployIdentity.of("scenario", "1"),
            Targets.Access.CHANGE,
            target -> target.warehouse().open(Drivers.CLASS_PATH, Optional.empty()),
            Progress.SILENT)) {
      Selection chosen = selection.resolve(compilation, Baseline.NONE, Progress.SILENT);
      var preview = new Preview(Planner.plan("scenario", compilation, chosen, options, targets));
      return new Deploy(targets, Checks.NONE, 4)
          .apply(compilation, SavedPlan.of(compilation, chosen, options, preview))
          .results();
    }
  }

  private static void assertFailures(List<Result> results, String expected) {
    Map<String, String> failures = new TreeMap<>();
    results.stream()
        .filter(result -> !result.succeeded())
        .forEach(result -> failures.put(result.id().name(), result.message()));
    List<String[]> wanted = expected.lines().map(line -> line.split(": ", 2)).toList();

    assertThat(results).isNotEmpty();
    assertThat(failures.keySet())
        .as("%s", failures)
        .isEqualTo(wanted.stream().map(each -> each[0]).collect(toSet()));
    wanted.forEach(each -> assertThat(failures.get(each[0])).contains(each[1]));
  }
}
