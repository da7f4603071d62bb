package dev.rocky.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.plan.step.PlanOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The columns ('1-', '2') and ('1', '-2') read the same when a key joins them. */
class SurrogateKeyTest extends OnBothEngines {
  private static final String KEY = "\n[[surrogate_key]]\nname = 'row_key'\ncolumns = ['a', 'b']\n";
  private static final String MESSAGE =
      "two different rows get one surrogate key row_key: a is '1' in one and '1-' in the other";

  @Test
  void aCollisionInOneQueryLeavesTheOldTable() {
    project.model(
        "other", "SELECT * FROM (VALUES ('1-', '2'), ('1-', '2'), ('1', NULL)) AS v(a, b)", KEY);
    stage.deploy("other");
    project.model("other", "SELECT * FROM (VALUES ('1-', '2'), ('1', '-2')) AS v(a, b)", KEY);

    assertThat(stage.attempt("other", PlanOptions.usual()).succeeded()).isFalse();
    assertThat(stage.said("other")).contains(MESSAGE);
    assertThat(stage.rows("SELECT count(*) FROM marts.other WHERE row_key = md5('1--2')"))
        .containsExactly("2");
    assertThat(stage.tablesIn("marts")).containsExactly("other");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "type = 'merge', unique_key = ['row_key']",
        "type = 'incremental', timestamp_column = 'n'",
        "type = 'delete_insert', partition_by = ['n']"
      })
  void aCollisionWithAKeptRowLeavesThatRow(String strategy) {
    stage.execute(
        "CREATE TABLE raw.codes AS SELECT CAST('1-' AS TEXT) AS a, CAST('2' AS TEXT) AS b, 1 AS n");
    project.model(
        "other", "SELECT a, b, n FROM raw.codes", "strategy = { " + strategy + " }" + KEY);
    stage.deploy("other");
    stage.deploy("other");
    stage.execute("UPDATE raw.codes SET a = '1', b = '-2', n = 2");

    assertThat(stage.attempt("other", PlanOptions.usual()).succeeded()).isFalse();
    assertThat(stage.said("other")).contains(MESSAGE);
    assertThat(stage.rows("SELECT a, b, n FROM marts.other")).containsExactly("1-|2|1");
  }
}
