package dev.rocky.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.plan.step.PlanOptions;
import dev.rocky.state.Destination;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only PostgreSQL has of functions: overloads, attributes, bound views and readers. */
class PostgresFunctionsTest {
  private Stage stage;

  @BeforeEach
  void open(@TempDir Path directory) {
    stage = new Stage(Stage.Engine.POSTGRES, directory);
    stage.execute("CREATE SCHEMA util");
    stage
        .project
        .file("models/_defaults.toml", "[target]\nschema = 'marts'\n")
        .file("functions/_defaults.toml", "publish = true\n[target]\nschema = 'util'\n");
  }

  @AfterEach
  void close() {
    stage.close();
  }

  @Test
  void aFirstDeployGoesBesideAnotherSignatureUnlessCallsWouldFitBoth() {
    stage.execute(
        "CREATE FUNCTION util.tidy(n numeric, places int DEFAULT 1) RETURNS numeric RETURN round(n, places)");

    stage.function("tidy(s TEXT) RETURNS TEXT", "trim(s)").deploy();
    stage.function("tidy(n NUMERIC) RETURNS NUMERIC", "n").attempt();
    assertThat(stage.said("tidy"))
        .contains("a call could mean both", "util.tidy(numeric, integer)");
    stage.function("tidy(n DECIMAL, places INT4) RETURNS NUMERIC", "n").attempt();
    assertThat(stage.said("tidy")).contains("-Drocky.adopt=tidy");

    assertThat(stage.rows("SELECT util.tidy(1.26), util.tidy(' a ')")).containsExactly("1.3|a");
  }

  @Test
  void attributesThatAProjectCannotDeclareOutliveANewBodyAndANewSignature() {
    stage.execute(
        """
        CREATE FUNCTION util.rate(country text) RETURNS int LANGUAGE sql STABLE STRICT LEAKPROOF PARALLEL SAFE
          SECURITY DEFINER SET search_path = util, '' SET application_name = 'it''s\n  ours' COST 5 AS 'SELECT length($1)';
        COMMENT ON FUNCTION util.rate IS 'theirs'""");
    String attributes =
        "SELECT provolatile, proleakproof, proparallel, prosecdef, proconfig, procost, obj_description(oid) FROM pg_proc WHERE proname = 'rate'";
    List<String> before = stage.rows(attributes);

    for (String body : List.of("TEXT:length(country)", "TEXT:length(country) + 1", "VARCHAR:7")) {
      String[] parts = body.split(":");
      stage.project.function(
          "rate(country " + parts[0] + ") RETURNS INT", parts[1], "strict = true");
      stage.deploy();
      assertThat(stage.rows(attributes)).isEqualTo(before);
    }
    assertThat(stage.rows("SELECT util.rate('DE')")).containsExactly("7");
  }

  @Test
  void anArgumentInASubqueryIsAsDeclaredUnlessAColumnHidesIt() {
    stage.execute("CREATE TABLE util.rates AS SELECT 'DE' AS country, 19 AS rate");
    for (String argument : List.of("p_country", "country")) {
      String signature = "by_%1$s(%1$s TEXT) RETURNS INT".formatted(argument);
      String body = "(SELECT rate FROM util.rates r WHERE r.country = " + argument + ")";
      stage.execute("CREATE FUNCTION util." + signature + " LANGUAGE sql AS 'SELECT " + body + "'");
      stage.function(signature, body);
    }

    assertThat(Stage.statuses(stage.attempt()))
        .containsExactly("by_country failed", "by_p_country built");
  }

  @Test
  void anUnnamedArgumentIsNamedInPlaceUnderViewsAndIndexes() {
    stage.execute(
        """
        CREATE FUNCTION util.doubled(int) RETURNS int LANGUAGE sql IMMUTABLE AS 'SELECT $1 * 2';
        CREATE VIEW theirs AS SELECT util.doubled(1); CREATE TABLE t (a int); CREATE INDEX ON t (util.doubled(a))""");

    stage.function("doubled(n INT) RETURNS INT", "n * 2").deploy();

    assertThat(stage.rows("SELECT util.doubled(n => 4), doubled FROM theirs"))
        .containsExactly("8|2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE VIEW theirs AS SELECT util.f(1)",
        "CREATE MATERIALIZED VIEW theirs AS TABLE marts.v",
        "CREATE TABLE theirs (a int DEFAULT util.f(1))",
        "CREATE TABLE t (a int); CREATE INDEX theirs ON t (util.f(a))",
        "CREATE FUNCTION util.theirs() RETURNS int LANGUAGE sql AS 'SELECT util.f(1)'"
      })
  void aPlanRefusesWhatItsDeployWould(String theirs) {
    stage.project.model("v", "SELECT f(1) AS n", Stage.VIEW);
    stage.function("f(n INT) RETURNS INT", "n").deploy();
    stage.execute(theirs);

    stage.function("f(n BIGINT) RETURNS INT", "n + 1").plan("", PlanOptions.usual());

    assertThat(stage.project.read("plan.md")).contains("theirs");
    assertThat(stage.project.read("plan.sql")).doesNotContain("CREATE OR REPLACE FUNCTION");
  }

  @Test
  void aBranchsViewsDoNotBlockProduction() {
    stage.project.model("t", "SELECT 1 AS a").model("scores", "SELECT score(5) AS s", Stage.VIEW);
    stage.function("score(n INT) RETURNS INT", "n").deploy();
    stage
        .project
        .model("extra", "SELECT score(a) AS s FROM t", Stage.VIEW)
        .model("more", "SELECT s FROM extra", Stage.VIEW);
    stage.deploy("extra+", PlanOptions.usual().to(Destination.branch("pr-2")).deferring());
    stage.project.delete(
        "models/extra.sql", "models/extra.toml", "models/more.sql", "models/more.toml");

    stage
        .project
        .model("t", "SELECT 1 AS b")
        .model("scores", "SELECT score(5, 2) AS s", Stage.VIEW);
    stage.function("score(n INT, factor INT) RETURNS INT", "n * factor");

    assertThat(stage.apply(stage.plan("", PlanOptions.usual())).succeeded())
        .as("%s", stage.log)
        .isTrue();
    assertThat(stage.rows("SELECT scores.s, more.s FROM marts.scores, branch__pr_2.more"))
        .containsExactly("10|1");
  }

  @Test
  void aReaderGetsTheOldAnswerOrTheNewThroughFiftyChangesOfSignature() {
    var random = new Random(13);
    release(0, random);
    var done = new AtomicBoolean();
    CompletableFuture<List<Integer>> reader =
        CompletableFuture.supplyAsync(() -> poll(done), work -> new Thread(work).start());
    try {
      for (int version = 1; version <= 50; version++) {
        release(version, random);
      }
    } finally {
      done.set(true);
    }

    // Each of three layers adds the version, so a mixture of two releases is no multiple of 111.
    assertThat(reader.join())
        .isSorted()
        .allMatch(answer -> answer % 111 == 0)
        .hasSizeGreaterThan(25)
        .endsWith(50 * 111);
    assertThat(stage.functionsIn("util")).containsExactly("scale_up", "score");
  }

  /** The inner function always gets another number of arguments, and the rest changes at random. */
  private void release(int version, Random random) {
    List<String> types = List.of("INT", "BIGINT", "NUMERIC");
    int extra = version % 2 * 2 + random.nextInt(2);
    boolean wide = random.nextBoolean();
    String arguments =
        IntStream.range(0, extra).mapToObj(at -> ", x" + at + " INT").collect(Collectors.joining());
    stage
        .function(
            "scale_up(n NUMERIC" + arguments + ") RETURNS " + types.get(random.nextInt(3)),
            "n + " + version)
        .function(
            "score(n "
                + types.get(random.nextInt(3))
                + (wide ? ", m INT" : "")
                + ") RETURNS "
                + types.get(random.nextInt(3)),
            "scale_up(n" + ", 0".repeat(extra) + ") + " + 10 * version);
    stage
        .project
        .model(
            "scores",
            "SELECT score(0" + (wide ? ", 0" : "") + ") + " + 100 * version + " AS s",
            Stage.VIEW)
        .model("top", "SELECT s FROM scores", Stage.VIEW);
    stage.deploy();
  }

  /** Each answer that differs from the one before. */
  private List<Integer> poll(AtomicBoolean done) {
    List<Integer> answers = new ArrayList<>(List.of(0));
    try (Connection connection = stage.postgres.connect();
        var statement = connection.createStatement()) {
      boolean last = false;
      for (int turn = 0; !last; turn++) {
        last = done.get();
        try (var rows =
            statement.executeQuery(turn % 2 == 0 ? "TABLE marts.top" : "TABLE marts.scores")) {
          rows.next();
          if (rows.getInt(1) != answers.get(answers.size() - 1)) {
            answers.add(rows.getInt(1));
          }
        }
      }
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
    return answers;
  }
}
