package dev.rocky.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.plan.step.PlanOptions;
import org.junit.jupiter.api.Test;

/** No deploy of a part of the project puts one column's values under another's name. */
class ReorderedColumnsTest extends OnBothEngines {
  private static final String STACKED = "SELECT * FROM north UNION ALL SELECT * FROM south";
  private static final String ROWS = "SELECT id, amount FROM marts.sales ORDER BY 1";

  private void deployWith(String sales) {
    project
        .model("north", "SELECT 1 AS id, 10 AS amount")
        .model("south", "SELECT 2 AS id, 20 AS amount")
        .model("sales", sales, Stage.VIEW);
    stage.deploy();
    project
        .model("north", "SELECT 10 AS amount, 1 AS id")
        .model("south", "SELECT 20 AS amount, 2 AS id");
  }

  private void assertRefused(String select) {
    assertThat(Stage.statuses(stage.attempt(select, PlanOptions.usual()))).contains("north failed");
    assertThat(stage.said("north")).contains("model sales", "by position", "amount, id");
    assertThat(stage.rows(ROWS)).containsExactly("1|10", "2|20");
  }

  @Test
  void theInputsOfAUnionChangeTogether() {
    deployWith(STACKED);
    assertRefused("north");
    assertRefused("north+");

    stage.deploy("north south");
    assertThat(stage.rows(ROWS)).containsExactly("1|10", "2|20");
  }

  @Test
  void starsAreFollowedThroughViewsAndSubqueries() {
    project
        .model("passed", "SELECT n.* FROM north n JOIN other o ON o.n = 7", Stage.VIEW)
        .model("pasted", "SELECT * FROM passed", "[strategy]\ntype = 'ephemeral'");
    deployWith("SELECT * FROM (SELECT id, amount FROM south UNION SELECT * FROM pasted) AS u");
    assertRefused("north");
  }

  @Test
  void aListOfAliasesGoesByPositionToo() {
    deployWith("SELECT id, amount FROM north AS n(id, amount) UNION SELECT id, amount FROM south");
    assertRefused("north");
  }

  @Test
  void theLiveViewCountsUntilItsNewQueryIsDeployed() {
    deployWith(STACKED);
    project.model("sales", STACKED.replace("*", "id, amount"), Stage.VIEW);
    assertRefused("north");

    stage.deploy("north+");
    assertThat(stage.rows(ROWS)).containsExactly("1|10", "2|20");
  }

  @Test
  void aTableThatKeepsRowsKeepsItsOrderUntilAFullRefresh() {
    String merged = "[strategy]\ntype = 'merge'\nunique_key = ['id']";
    project.file("models/south.toml", merged);
    deployWith(STACKED);
    project.file("models/south.toml", merged);
    assertRefused("");

    stage.deploy("", PlanOptions.usual().refreshingFully());
    assertThat(stage.rows(ROWS)).containsExactly("1|10", "2|20");
  }

  @Test
  void aSeedIsHeldBackToo() {
    project.file("seeds/east.csv", "id,amount\n1,10\n");
    deployWith(STACKED.replace("north", "seeds.east"));
    project.file("seeds/east.csv", "amount,id\n10,1\n");
    assertThat(Stage.statuses(stage.attempt("east", PlanOptions.usual()))).contains("east failed");

    stage.deploy();
    assertThat(stage.rows(ROWS)).containsExactly("1|10", "2|20");
  }

  @Test
  void aViewThatGoesByNameHoldsNothingUp() {
    deployWith(
        engine == Stage.Engine.DUCKDB
            ? STACKED.replace("ALL", "ALL BY NAME")
            : STACKED.replace("*", "id, amount"));
    stage.deploy("north");
    assertThat(stage.rows(ROWS)).containsExactly("1|10", "2|20");
  }

  @Test
  void aProjectThatCrossesItsColumnsIsDeployedAsWritten() {
    deployWith(STACKED);
    project.model("north", "SELECT 1 AS id, 10 AS amount");
    stage.deploy();
    assertThat(stage.rows(ROWS)).containsExactly("1|10", "20|2");
    stage.deploy("south");
  }
}
