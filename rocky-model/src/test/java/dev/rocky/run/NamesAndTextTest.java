package dev.rocky.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.diagnostic.Diagnostic;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A name or a value means in the warehouse what it means in the project. */
class NamesAndTextTest extends OnBothEngines {
  @Test
  void aVariableStaysInsideItsQuotes() {
    String value = "x' OR 'a'='a\\ \"b\"";
    project.model(
        "other",
        "SELECT '@var(who)' AS \"@var(who)\", E'@var(who)' AS e, '@var(none, it''s)' AS d");
    stage.compiled = any -> project.compile(project.request().withVars(Map.of("who", value)));
    stage.deploy("other");
    assertThat(stage.rows("SELECT \"x' OR 'a'='a\\ \"\"b\"\"\", e, d FROM marts.other"))
        .containsExactly(value + "|" + value + "|it's");

    project.model("other", "SELECT $$@var(who)$$ AS n");
    assertThat(project.compile(project.request().withVars(Map.of("who", "5$"))).diagnostics())
        .extracting(Diagnostic::message)
        .contains("the value of who would end the string around it");
  }

  @Test
  void aCallersCteDoesNotTakeThePlaceOfABodysTable() {
    stage.execute("CREATE TABLE rates AS SELECT 1 AS k, 10 AS r");
    stage.function("rate(p BIGINT) RETURNS BIGINT", "(SELECT rates.r FROM rates WHERE k = p)");
    project.model(
        "other", "WITH rates AS (SELECT k, r * 100 AS r FROM rates) SELECT rate(k) FROM rates");
    stage.deploy("other");
    assertThat(stage.rows("SELECT * FROM marts.other")).containsExactly("10");
  }

  @Test
  void anArgumentIsNotHiddenByAColumn() {
    stage
        .function(
            "matches(id BIGINT) RETURNS BIGINT",
            "(SELECT count(*) FROM raw.parcels AS p WHERE p.id = id)")
        .function(
            "parcels(id BIGINT) RETURNS BIGINT",
            "(SELECT max(s.id) FROM (SELECT id + 0 AS id FROM raw.parcels WHERE parcels.id < id) AS s)");
    project.model("other", "SELECT matches(99) AS a, matches(2) AS b, parcels(7) AS c");
    stage.deploy("other");
    assertThat(stage.rows("SELECT * FROM marts.other")).containsExactly("0|1|7");
    assertThat(stage.drift()).noneMatch(line -> line.contains("matches"));
  }

  @Test
  void anEphemeralModelIsReadByItsTargetsNameToo() {
    project
        .model(
            "sales__base", "SELECT 3 AS id", "target.table = 'base'\nstrategy.type = 'ephemeral'")
        .model("other", "SELECT base.id + b.id FROM base, sales__base AS b");
    stage.deploy("other");
    assertThat(stage.rows("SELECT * FROM marts.other")).containsExactly("6");
  }

  @Test
  void aSidecarNamesAnyColumn() {
    stage.execute(
        "CREATE TABLE raw.sheet AS SELECT 1 AS \"Item No.\", DATE '2025-03-01' AS \"Seen v1.0\", 5 AS größe");
    String key = "[[surrogate_key]]\nname = 'k'\ncolumns = ['Item No.', 'größe']\n";
    project
        .model(
            "merged",
            "SELECT * FROM raw.sheet",
            "strategy = { type = 'merge', unique_key = ['Item No.'], update_columns = ['größe'] }\n"
                + key)
        .model(
            "appended",
            "SELECT \"Item No.\", \"Seen v1.0\", größe AS Ölgröße FROM raw.sheet WHERE @incremental_filter",
            "strategy = { type = 'incremental', timestamp_column = '\"Seen v1.0\"', unique_key = ['Ölgröße'] }");
    assertThat(project.findings()).noneMatch(finding -> finding.contains(".toml"));
    stage.deploy("merged appended");
    stage.execute("UPDATE raw.sheet SET größe = 6, \"Seen v1.0\" = DATE '2025-03-02'");
    stage.deploy("merged appended");
    assertThat(stage.rows("SELECT größe FROM marts.merged")).containsExactly("6");
    assertThat(stage.rows("SELECT Ölgröße FROM marts.appended ORDER BY 1"))
        .containsExactly("5", "6");
  }
}
