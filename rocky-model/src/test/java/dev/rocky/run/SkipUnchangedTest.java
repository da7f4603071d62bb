package dev.rocky.run;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SkipUnchangedTest extends OnBothEngines {
  private static final String VERSIONS =
      "[pipeline.main.source_versions]\n\"raw.parcels\" = \"SELECT sum(grams) FROM raw.parcels\"\n";

  @Test
  void skipsCallersOfDeterministicFunctionsUntilTheSourceOrTheLogicChanges() {
    project
        .append("rocky.toml", VERSIONS)
        .model("top", "WITH h AS (SELECT id FROM heavy) SELECT count(*) AS n FROM h");
    stage.deploy();
    assertThat(stage.kg("-- whole kilograms\r\ngrams  /  1000").deploySkipping()).isEmpty();

    stage.execute("UPDATE raw.parcels SET grams = 8000 WHERE id = 1");
    assertThat(stage.deploySkipping()).containsExactly("weights", "top");
    assertThat(stage.said("weights"))
        .isEqualTo("source raw.parcels has changed since its last build");
    assertThat(stage.rows("SELECT n FROM marts.top")).containsExactly("2");

    assertThat(stage.kg("grams / 4000").deploySkipping())
        .containsExactly("kg", "billed", "weights", "heavy", "top");
    assertThat(stage.kg("grams / 1000").deploySkipping())
        .as("going back")
        .contains("kg", "weights", "top");
  }

  @Test
  void anUpstreamThatAnEarlierRunRebuiltCountsAsChanged() {
    project.append("rocky.toml", VERSIONS).model("top", "SELECT count(*) AS n FROM heavy");
    stage.deploy();
    stage.deploy("weights");
    assertThat(stage.deploySkipping()).containsExactly("top");
    assertThat(stage.said("top")).isEqualTo("model heavy has changed since its last build");
  }

  @Test
  void neverSkipsOnDoubt() {
    project
        .function("vague(n BIGINT) RETURNS BIGINT", "n", "deterministic = false")
        .model("clock", "SELECT current_date AS today", Stage.VIEW)
        .model("over_clock", "SELECT today FROM clock")
        .model("calls_vague", "SELECT vague(1) AS n")
        .model("limited", "SELECT n FROM other LIMIT 1")
        .model("declared", "SELECT n FROM other LIMIT 1", "[skip]\ndeterministic = true\n")
        .model("ineligible", "SELECT 1 AS n", "[skip]\neligible = false\n");
    stage.deploy();
    assertThat(stage.deploySkipping())
        .containsExactlyInAnyOrder("weights", "over_clock", "calls_vague", "limited", "ineligible");
    assertThat(stage.said("weights"))
        .isEqualTo("source raw.parcels has no entry in source_versions");
    assertThat(stage.said("calls_vague")).contains("calls vague");

    project.append("rocky.toml", VERSIONS.replace("sum(grams)", "nonsense"));
    stage.deploySkipping();
    assertThat(stage.deploySkipping()).contains("weights");
    assertThat(stage.said("weights")).startsWith("the version query of source raw.parcels failed");
  }

  @Test
  void aSourceThatOnlyAFunctionReadsIsAnInput() {
    project.append("rocky.toml", VERSIONS).model("other", "SELECT parcel_count(1) AS n");
    stage
        .function("parcel_count(x BIGINT) RETURNS BIGINT", "x * (SELECT count(*) FROM raw.parcels)")
        .deploy();
    stage.execute("INSERT INTO raw.parcels VALUES (3, 1)");
    stage.deploySkipping();
    assertThat(stage.rows("SELECT n FROM marts.other")).containsExactly("3");
  }

  @Test
  void aViewGainsTheColumnsOfItsUpstream() {
    project.model("everything", "SELECT * FROM other", Stage.VIEW);
    stage.deploy();
    project.model("other", "SELECT 7 AS n, 8 AS m");
    stage.deploySkipping();
    assertThat(stage.rows("SELECT * FROM marts.everything")).containsExactly("7|8");
  }

  @Test
  void aViewThatFailedOverNewColumnsIsNotLeftOnTheOldTable() {
    project.model("seen", "SELECT n FROM other", Stage.VIEW);
    stage.deploy();
    project.model("other", "SELECT * FROM raw.parcels");
    assertThat(Stage.statuses(stage.attempt())).contains("other built", "seen failed");

    project.model("other", "SELECT 7 AS n");
    stage.deploySkipping();

    stage.execute("UPDATE marts.other SET n = 8");
    assertThat(stage.rows("SELECT n FROM marts.seen")).containsExactly("8");
    assertThat(stage.tablesIn("marts")).noneMatch(name -> name.contains("retired"));
  }

  @Test
  void aTimestampUnderAnotherColumnsNameIsNoTestOfTheSource() {
    stage.execute("CREATE TABLE raw.events AS SELECT 1 AS loaded, 5 AS seen");
    project.model(
        "log",
        "SELECT loaded AS seen FROM raw.events",
        "[strategy]\ntype = \"incremental\"\ntimestamp_column = \"seen\"\n");
    stage.deploy();

    stage.execute("INSERT INTO raw.events VALUES (2, 4)");
    stage.deploySkipping();

    assertThat(stage.rows("SELECT seen FROM marts.log ORDER BY 1")).containsExactly("1", "2");
  }

  @Test
  void aNewestRowThatTheModelFiltersOutIsNoTestOfTheSource() {
    stage.execute(
        "CREATE TABLE raw.events AS SELECT * FROM (VALUES (1, 10), (-1, 99)) AS v(id, seen)");
    project.model(
        "log",
        "SELECT id, seen FROM raw.events WHERE id > 0 AND @incremental_filter",
        "[strategy]\ntype = \"incremental\"\ntimestamp_column = \"seen\"\n");
    stage.deploy();

    stage.execute("INSERT INTO raw.events VALUES (2, 11)");
    stage.deploySkipping();
    assertThat(stage.rows("SELECT id FROM marts.log ORDER BY 1")).containsExactly("1", "2");

    stage.execute("INSERT INTO raw.events VALUES (3, 100)");
    assertThat(stage.deploySkipping()).contains("log");
    assertThat(stage.deploySkipping()).doesNotContain("log");
  }

  @Test
  void rockysOwnTestsOfASourceApply() {
    stage.execute(
        "CREATE TABLE raw.events (id INTEGER, seen TIMESTAMP); INSERT INTO raw.events VALUES (1, '2025-01-01 00:00:00')");
    project
        .append("rocky.toml", "[run]\nskip_rowcount_fallback = true\nlag_tolerance_seconds = 60\n")
        .model(
            "log",
            "SELECT id, seen FROM raw.events",
            "[strategy]\ntype = \"incremental\"\ntimestamp_column = \"seen\"\n");
    stage.deploy();
    stage.execute("INSERT INTO raw.events VALUES (2, '2025-01-01 00:00:59.5')");
    assertThat(stage.deploySkipping()).isEmpty();
    stage.execute(
        "INSERT INTO raw.events VALUES (3, '2025-01-01 00:01:01'); INSERT INTO raw.parcels VALUES (3, 1)");
    assertThat(stage.deploySkipping()).containsExactly("log", "weights");
  }
}
