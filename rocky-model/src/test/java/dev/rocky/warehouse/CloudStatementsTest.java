package dev.rocky.warehouse;

import dev.rocky.project.Adapter;
import dev.rocky.warehouse.name.SchemaName;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the spelling of the warehouses that the default build has no engine for. */
class CloudStatementsTest {
  @ParameterizedTest
  @CsvSource({
    "snowflake, SHOP",
    "databricks, shop",
    "bigquery, shop-prod",
    "trino, shop",
    "clickhouse, ''",
    "sqlserver, shop"
  })
  void statementsAreAsExpected(String type, String catalog) throws IOException {
    ExpectedStatements.check(
        Adapter.of("prod", type, Map.of(), Map.of()), new SchemaName(catalog, "marts"));
  }
}
