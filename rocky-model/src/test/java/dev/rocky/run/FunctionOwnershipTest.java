package dev.rocky.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocky.fixture.TestProject;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.state.DeployIdentity;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Functions that other people or other projects have put on the target. */
class FunctionOwnershipTest extends OnBothEngines {
  @Test
  void aStrangersFunctionIsReplacedOnlyOnceItIsAdopted() {
    stage.execute("CREATE SCHEMA util");
    stage.handWrite("util.kg", "grams * 7");
    comment("theirs");

    assertThat(Stage.statuses(stage.attempt()))
        .contains("kg failed", "weights blocked", "other built");
    assertThat(stage.said("kg")).contains("not recorded as this project's", "-Drocky.adopt=kg");
    assertThat(stage.rows("SELECT util.kg(1)")).containsExactly("7");

    stage.deploy("", stage.adopting("kg"));
    stage.kg("grams * 2").deploy();

    assertThat(stage.rows("SELECT util.kg(1)")).containsExactly("2");
    assertThat(comment()).isEqualTo("theirs");
    assertThat(stage.drift()).isEmpty();
  }

  @Test
  void aFunctionThatIsDefinedAsDeclaredNeedsNoFlag() {
    stage.execute("CREATE SCHEMA util");
    stage.handWrite("util.kg", "GRAMS/1000");
    String scaled =
        "returns = 'DECIMAL(9,2)'\nstrict = true\narguments = [{ name = 'n', type = 'INT' }, { name = 'unit', type = 'TEXT', default = \"'kg'\" }, { name = 'shift', type = 'INT', default = '%s' }]";
    project
        .file("functions/scaled.sql", "n + length(unit) + shift")
        .file("functions/scaled.toml", scaled.formatted("-1"));
    assertThat(stage.deploy("billed scaled")).hasSize(3);

    stage.execute("DROP TABLE " + Stage.STATE);
    assertThat(stage.deploy("billed scaled")).hasSize(3);

    stage.execute("DROP TABLE " + Stage.STATE);
    project.file("functions/scaled.toml", scaled.formatted("-2"));
    assertThat(Stage.statuses(stage.attempt("billed scaled", PlanOptions.usual())))
        .containsExactlyInAnyOrder("kg built", "billed built", "scaled failed");
  }

  @Test
  void aDescriptionThatTheProjectGivesUpIsRemoved() {
    project.function("kg(grams BIGINT) RETURNS BIGINT", "grams", "description = 'ours'");
    stage.deploy("kg");
    assertThat(comment()).isEqualTo("ours");

    stage.kg("grams").deploy("kg");

    assertThat(comment()).isEqualTo("none");
  }

  @Test
  void anotherProjectSharesTheSameFunctionAndCannotChangeIt() {
    stage.deploy("kg");
    stage.release = DeployIdentity.of("app", "1");

    assertThat(stage.deploy("kg")).isEmpty();
    stage
        .function("kg(grams TEXT) RETURNS BIGINT", "length(grams)")
        .attempt("kg", PlanOptions.usual());

    assertThat(stage.said("kg")).contains("belongs to the project shop");
    assertThat(stage.rows("SELECT util.kg(2000)")).containsExactly("2");
  }

  @Test
  void dropAndANewSignatureSeeAnotherProjectsCallers() {
    project.delete(
        "models/weights.sql",
        "models/heavy.sql",
        "models/heavy.toml",
        "functions/billed.sql",
        "functions/billed.toml");
    stage.deploy("kg");
    deployApp("");
    assertThatThrownBy(() -> stage.drop("kg"))
        .hasMessageContaining("model app.sizes of the project app");

    deployApp(Stage.VIEW);
    stage
        .function("kg(grams BIGINT, per BIGINT) RETURNS BIGINT", "grams / per")
        .attempt("kg", PlanOptions.usual());

    assertThat(String.join("\n", stage.log)).contains("failed function kg", "app.sizes");
    assertThat(stage.rows("SELECT kg FROM app.sizes")).containsExactly("2");
  }

  @Test
  void othersOverloadsOutliveEveryChangeOfTheProjects() {
    stage.deploy();
    if (engine == Stage.Engine.DUCKDB) {
      stage.execute("CREATE OR REPLACE MACRO util.kg(grams) AS grams // 1000, (a, b, c) AS 42");
      stage.attempt("", stage.adopting("*"));
      assertThat(stage.said("kg")).contains("someone has overloaded", "kg(a, b, c)");
    } else {
      stage.execute(
          "CREATE FUNCTION util.kg(a int, b int, c int) RETURNS int RETURN 42; CREATE VIEW theirs AS SELECT util.kg(1, 2, 3)");
      assertThat(stage.drift()).isEmpty();
      stage.function("kg(grams NUMERIC) RETURNS BIGINT", "grams / 1000").deploy();
      assertThat(stage.functionsIn("util")).containsExactly("billed", "kg", "kg");
      project.model("weights", "SELECT 1 AS id, 9 AS kg");
      stage.deploy();
      stage.execute("DROP VIEW theirs");
      assertThat(stage.drop("kind:function")).isEqualTo(2);
    }
    assertThat(stage.rows("SELECT util.kg(1, 2, 3)")).containsExactly("42");
  }

  /** Deploys a second project, whose one model calls the shop's function. */
  private void deployApp(String strategy) {
    var app =
        new TestProject(directory.resolve("app"))
            .adapter(stage.adapterKeys().replace("test.duckdb", "../test.duckdb"))
            .model("sizes", "SELECT util.kg(2000) AS kg", strategy + "[target]\nschema = 'app'\n");
    DeployIdentity shop = stage.release;
    stage.release = DeployIdentity.of("app", "1");
    stage.compiled = own -> app.compile();
    stage.deploy();
    stage.compiled = UnaryOperator.identity();
    stage.release = shop;
  }

  private void comment(String text) {
    stage.execute("COMMENT ON FUNCTION util.kg IS '" + text + "'");
  }

  private String comment() {
    return stage
        .rows(
            engine == Stage.Engine.DUCKDB
                ? "SELECT coalesce(comment, 'none') FROM duckdb_functions() WHERE function_name = 'kg'"
                : "SELECT coalesce(obj_description('util.kg'::regproc), 'none')")
        .get(0);
  }
}
