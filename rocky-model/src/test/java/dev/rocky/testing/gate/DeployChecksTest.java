package dev.rocky.testing.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocky.compile.render.Naming;
import dev.rocky.compile.render.SqlRenderer;
import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.compile.select.Selection;
import dev.rocky.diagnostic.Progress;
import dev.rocky.fixture.Rows;
import dev.rocky.fixture.TestPostgres;
import dev.rocky.fixture.TestProject;
import dev.rocky.graph.NodeId;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.run.Deploy;
import dev.rocky.run.Result;
import dev.rocky.run.RunResult;
import dev.rocky.run.Targets;
import dev.rocky.state.DeployIdentity;
import dev.rocky.testing.LocalRuns;
import dev.rocky.testing.cases.AssertionCaseTest;
import dev.rocky.testing.cases.FunctionCaseTest;
import dev.rocky.warehouse.dialect.Capability;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.session.Database;
import dev.rocky.warehouse.session.Drivers;
import dev.rocky.warehouse.session.Session;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"duckdb", "postgres"})
class DeployChecksTest {
  private static final String EUROS = "euros(cents BIGINT) RETURNS DECIMAL(12,2)";

  private final List<String> log = Collections.synchronizedList(new ArrayList<>());
  @Parameter private String type;
  private TestProject project;
  private Rows.Database database;
  private Runnable cleanUp = () -> {};

  @BeforeEach
  void start(@TempDir Path directory) {
    project =
        new TestProject(directory)
            .file("functions/_defaults.toml", "publish = true\ntarget.schema = 'util'");
    database = project.duckDb();
    if (type.equals("postgres")) {

      TestPostgres postgres = TestPostgres.newDatabase();
      project.on(postgres);
      database = postgres::connect;
      cleanUp = postgres::close;
    }
  }

  @AfterEach
  void end() {
    cleanUp.run();
  }

  @Test
  void keepsTheLiveVersionWhenACallersTestFails() {
    project
        .function(EUROS, "cents / 100.0")
        .function("rate() RETURNS INT", "2")
        .function("doubled(cents BIGINT) RETURNS DECIMAL(12,2)", "euros(cents) * rate()")
        .function(
            "label(cents BIGINT) RETURNS TEXT",
            "doubled(cents)::TEXT",
            "test = [{ args = ['x'], expect_error = 'x' }, { args = [150], expect = '3.00', on = 'target' }]")
        .model("prices", "SELECT euros(150) AS price")
        .model("other", "SELECT 1 AS n");
    assertThat(unbuilt(deploy())).isEmpty();

    assertThat(log).contains("function label passed 2 tests on the target");
    project.function("euros(amount BIGINT) RETURNS DECIMAL(12,2)", "floor(amount / 100.0)");
    RunResult result = deploy();
    assertThat(unbuilt(result))
        .containsExactlyInAnyOrder(
            "failed euros", "blocked doubled", "blocked label", "blocked prices");
    assertThat(message(result, "euros"))
        .contains("label#case 2: label(150) expected <3.00>, but was <2.00>");
    assertThat(Rows.of(database, "SELECT util.label(150)")).containsExactly("3.00");
    assertThat(functions()).containsExactly("doubled", "euros", "label", "rate");
  }

  @Test
  void judgesEachKindOfValueAsALocalTestDoes() {
    List<String> failing = FunctionCaseTest.declareCases(project);
    assertThat(unbuilt(deploy()))
        .containsExactlyElementsOf(failing.stream().map(name -> "failed " + name).toList());
    assertThat(functions()).doesNotContainAnyElementsOf(failing);
  }

  @Test
  void doesNotBlameAnUnchangedFunctionForItsCaller() {
    String test = "test = [{ args = [100], expect = 2 }]";
    project
        .function("euros(cents BIGINT) RETURNS BIGINT", "cents / 100")
        .function("doubled(cents BIGINT) RETURNS INT", "euros(cents) * 2", test);
    assertThat(unbuilt(deploy())).isEmpty();
    project.function("doubled(cents BIGINT) RETURNS INT", "euros(cents) * 3", test);
    assertThat(unbuilt(deploy())).containsExactly("failed doubled");
  }

  @Test
  void dropsItsCopiesWhereDdlDoesNotRollBack() {
    project
        .function(EUROS, "cents / 100.0")
        .function(
            "doubled(cents BIGINT) RETURNS INT",
            "euros(cents) * 2",
            "test = [{ args = ['x'], expect_error = 'x' }, { args = [100], expect = 2 }]");
    deploy();
    String leftOver = "util.old__rocky_try_" + Integer.toHexString("euros".hashCode()) + "()";
    Rows.execute(
        database,
        "CREATE FUNCTION "
            + leftOver
            + (type.equals("duckdb") ? " AS 1" : " RETURNS INT RETURN 1"));
    CompiledTarget target = project.function(EUROS, "cents").compile().targets().get(0);
    var renderer =
        new SqlRenderer(target, withoutTransactions(target.dialect()), Naming.PRODUCTION);
    try (Database open = target.warehouse().open(Drivers.CLASS_PATH, Optional.empty());
        Session session = open.session()) {
      assertThatThrownBy(
              () ->
                  DeployChecks.gate(Progress.SILENT)
                      .beforeFunction(
                          target.function(NodeId.function("euros")), Set.of(), renderer, session))
          .hasMessageContainingAll("a test failed", "expected <2>, but was <200>");
    }
    assertThat(functions()).containsExactly("doubled", "euros");
  }

  @Test
  void obeysStrictAndOptional() {
    project
        .file("functions/f.sql", "coalesce(a, 1) + coalesce(b, 1)")
        .file(
            "functions/f.toml",
            """
            returns = "INT"
            strict = true
            arguments = [{ name = "a", type = "INT" }, { name = "b", type = "INT", optional = true }]
            test = [{ args = { b = 5 }, expect = { sql = "NULL" } }, { args = { a = 5 }, expect = 6 }]
            """);
    assertThat(LocalRuns.unpassed(project)).isEmpty();
    assertThat(unbuilt(deploy())).isEmpty();
  }

  @Test
  void leavesACallerThatReadsAnUnbuiltModelToItsOwnTurn() {
    project
        .function(EUROS, "cents / 100.0")
        .model("prices", "SELECT euros(150) AS price")
        .function(
            "dearest() RETURNS DECIMAL(12,2)",
            "(SELECT max(price) + euros(1) FROM prices)",
            "test = [{ expect = 1.51 }]");
    assertThat(unbuilt(deploy())).isEmpty();
    Rows.execute(database, "DROP TABLE prices");
    project.function(EUROS, "cents / 100.00");
    assertThat(unbuilt(deploy())).isEmpty();
    assertThat(log).anyMatch(line -> line.startsWith("The tests of dearest do not gate euros"));
  }

  @Test
  void runsEachTestOfAChainOnceWhetherItIsNewOrChanged() {
    for (int at = 1; at < 30; at++) {
      project.function(
          "f" + at + "(x INT) RETURNS INT",
          "f" + (at - 1) + "(x) + 1",
          "test = [{ args = [0], expect = " + at + " }]");
    }
    for (String body : List.of("x", "x + 0")) {
      log.clear();
      project.function("f0(x INT) RETURNS INT", body, "test = [{ args = [0], expect = 0 }]");

      assertThat(unbuilt(deploy())).isEmpty();

      assertThat(
              log.stream()
                  .filter(line -> line.contains(" passed "))
                  .mapToInt(line -> Integer.parseInt(line.split(" ", -1)[3]))
                  .sum())
          .isEqualTo(30);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "VARCHAR(3)|'abcdef'",
        "CHAR|'abc'",
        "CHAR(2)|'abc'",
        "NUMERIC(5,1)|1.256",
        "NUMERIC|1.23456",
        "TIMESTAMP(0)|'2020-01-01 00:00:00.25'"
      })
  void passesAnArgumentAsARealCallDoes(String argument, String value) {
    String signature = "shown(x " + argument + ") RETURNS TEXT";
    project.function(signature, "CAST(x AS TEXT)");
    deploy();
    String real = Rows.of(database, "SELECT util.shown(" + value + ")").get(0);

    project.function(
        signature,
        "CAST(x AS TEXT)",
        "test = [{ args = [" + value + "], expect = '" + real + "' }]");

    assertThat(unbuilt(deploy())).as("%s", log).isEmpty();
  }

  @Test
  void assertsAsALocalTestDoesAndBlocksReaders() {
    List<String> failing = AssertionCaseTest.declareCases(project);
    project.model("reader", "SELECT id FROM m");
    RunResult result = deploy();
    assertThat(unbuilt(result)).containsExactly("failed m", "blocked reader");
    assertThat(
            message(result, "m")
                .lines()
                .filter(line -> line.startsWith("m#"))
                .map(line -> line.substring(0, line.indexOf(':'))))
        .containsExactlyElementsOf(failing);
  }

  @Test
  void runsARelationshipToADownstreamModelAfterThatModel() {
    project
        .model(
            "a",
            "SELECT 1 AS id",
            "tests = [{ type = 'relationships', column = 'id', to_table = 'b', to_column = 'id', severity = 'warning' }]")
        .model("b", "SELECT id + 1 AS id FROM a");
    assertThat(unbuilt(deploy())).isEmpty();
    assertThat(log).contains("a#relationships(id): 1 row breaks it");
  }

  @Test
  void assertsOnAQuotedColumnOfMixedCase() {
    project
        .model("parent", "SELECT 1 AS \"userId\"")
        .model(
            "child",
            "SELECT 1 AS \"ownerId\", 2 AS PlainName",
            """
        tests = [
          { type = "not_null", column = "ownerId" },
          { type = "composite", kind = "unique", columns = ["ownerId", "PlainName"] },
          { type = "aggregate", op = "sum", column = "ownerId", cmp = "eq", value = "1" },
          { type = "relationships", column = "ownerId", to_table = "parent", to_column = "userId" }]
        """);
    assertThat(unbuilt(deploy())).isEmpty();
  }

  private RunResult deploy() {
    Compilation compilation = project.compile();
    Selection selection = Selection.everything(compilation);
    Progress console = (severity, line) -> log.add(line);
    try (var targets =
        new Targets(
            DeployIdentity.of("test", "1"),
            Targets.Access.CHANGE,
            target -> target.warehouse().open(Drivers.CLASS_PATH, Optional.empty()),
            console)) {
      return new Deploy(
              targets, DeployChecks.gateAndAssertions(DeployChecks.Asserted.AFFECTED, console), 4)
          .run(compilation, selection, PlanOptions.usual());
    }
  }

  private static Dialect withoutTransactions(Dialect dialect) {
    return (Dialect)
        Proxy.newProxyInstance(
            Dialect.class.getClassLoader(),
            new Class<?>[] {Dialect.class},
            (proxy, method, arguments) ->
                method.getName().equals("can") && arguments[0] == Capability.TRANSACTIONAL_DDL
                    ? false
                    : method.invoke(dialect, arguments));
  }

  private List<String> functions() {
    return Rows.of(
        database,
        "SELECT proname FROM pg_proc JOIN pg_namespace n ON n.oid = pronamespace WHERE nspname = 'util' ORDER BY 1");
  }

  private static List<String> unbuilt(RunResult run) {
    assertThat(run.results()).isNotEmpty();
    return run.results().stream()
        .filter(result -> !result.succeeded())
        .map(result -> result.status().label() + " " + result.id().name())
        .toList();
  }

  private static String message(RunResult run, String name) {
    return run.results().stream()
        .filter(result -> result.id().name().equals(name))
        .map(Result::message)
        .findFirst()
        .orElseThrow();
  }
}
