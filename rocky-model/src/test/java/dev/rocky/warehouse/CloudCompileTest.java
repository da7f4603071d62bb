package dev.rocky.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.select.Selection;
import dev.rocky.fixture.TestProject;
import dev.rocky.plan.Planner;
import dev.rocky.plan.preview.Preview;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.plan.step.TargetReader;
import dev.rocky.warehouse.dialect.Dialect;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a project meets before it connects: no adapter here has a host or a credential. */
class CloudCompileTest {
  private static final String IN_UTIL = "[target]\nschema = \"util\"";

  private TestProject project;

  @BeforeEach
  void createProject(@TempDir Path directory) {
    project =
        new TestProject(directory).file("models/_defaults.toml", "[target]\nschema = \"marts\"\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "snowflake | FLOAT | CREATE OR REPLACE TRANSIENT TABLE \"MARTS\".\"M\" COPY GRANTS AS SELECT util.kg(5) AS n",
        "databricks | DOUBLE | CREATE OR REPLACE TABLE marts.m AS SELECT util.kg(5) AS n",
        "bigquery | FLOAT64 | CREATE OR REPLACE TABLE `marts`.`m` AS SELECT `util`.`kg`(5, 1000) AS n"
      })
  void aCallIsQualifiedAndItsDefaultFilledInWhereTheWarehouseHasNone(
      String type, String number, String statement) {
    project.onType(type).file("functions/_defaults.toml", IN_UTIL).model("m", "SELECT kg(5) AS n");
    project.function(
        "kg(grams %1$s, per %1$s DEFAULT 1000) RETURNS %1$s".formatted(number), "grams / per");
    assertThat(preview()).contains(statement);
  }

  @ParameterizedTest
  @ValueSource(strings = {"trino", "clickhouse", "sqlserver"})
  void aModelsOnlyWarehouseRefusesCallersAndBuildsTheRest(String type) {
    project.onType(type).function("kg(grams BIGINT) RETURNS BIGINT", "grams / 1000");
    project.model("caller", "SELECT kg(5) AS n").model("plain", "SELECT 77 AS n");
    assertThat(project.findings())
        .anyMatch(each -> each.startsWith("models/caller.sql:[1,8] E051"));
    assertThat(preview())
        .anyMatch(sql -> sql.contains("SELECT 77 AS n"))
        .noneMatch(sql -> sql.contains("kg("));
  }

  @Test
  void bigQueryRefusesWhatItCannotCreateAndSaysWhatItLeavesOut() {
    project
        .onType("bigquery")
        .function("loose(n INT64) RETURNS INT64", "n")
        .function("foreign(n INT64) RETURNS DOUBLE", "n", IN_UTIL);
    project.function("granted(n INT64) RETURNS INT64", "n", "grants = [\"analyst\"]\n" + IN_UTIL);
    project.model("m", "SELECT loose(1) AS a, util.foreign(1) AS b, util.granted(1) AS c");
    assertThat(String.join("\n", project.findings()))
        .contains(
            "E051 BigQuery needs a [target] schema",
            "E051 BigQuery does not take the type DOUBLE",
            "I502 BigQuery has no SQL that grants");
  }

  @ParameterizedTest
  @CsvSource({
    "snowflake, iff, safe_divide",
    "databricks, try_divide, div0",
    "bigquery, safe_divide, nvl",
    "trino, arbitrary, iff",
    "clickhouse, sumArrayIf, iff",
    "sqlserver, iif, iff"
  })
  void eachWarehouseHasItsOwnBuiltIns(String type, String own, String foreign) {
    Dialect dialect = Warehouses.of(FakeServer.adapter(type)).dialect();
    assertThat(List.of(own, "COALESCE", "cast", "row_number")).allMatch(dialect::isBuiltIn);
    assertThat(dialect.isBuiltIn(foreign)).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "snowflake | NUMBER(10,2) | DECIMAL(10,2)",
        "snowflake | TIMESTAMP_NTZ(9) | TIMESTAMP",
        "snowflake | float | DOUBLE",
        "databricks | MAP<STRING, LONG> | MAP(VARCHAR, BIGINT)",
        "bigquery | ARRAY<STRUCT<a INT64>> | STRUCT(a BIGINT)[]",
        "trino | varbinary | BLOB",
        "clickhouse | Array(Nullable(Int8)) | TINYINT[]",
        "sqlserver | NVARCHAR(MAX) | VARCHAR"
      })
  void aTypeHasALocalNameThatDuckDbKnows(String type, String written, String local) {
    try (var duckDb = new Deployer(Deployer.duckDb(Map.of()))) {
      String mapped = Warehouses.of(FakeServer.adapter(type)).dialect().localType(written);
      assertThat(duckDb.value("typeof(CAST(NULL AS " + mapped + "))")).isEqualTo(local);
    }
  }

  private List<String> preview() {
    Compilation compilation = project.compile();
    return new Preview(
            Planner.plan(
                "shop",
                compilation,
                Selection.everything(compilation),
                PlanOptions.usual(),
                TargetReader.OFFLINE))
        .statements().stream().map(each -> StringUtils.normalizeSpace(each.sql())).toList();
  }
}
