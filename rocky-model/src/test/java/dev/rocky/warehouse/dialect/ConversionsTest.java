package dev.rocky.warehouse.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.warehouse.Deployer;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The conditions are for the cloud warehouses, and DuckDB evaluates them here. */
class ConversionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "decimal(3,2) | integer | 2.00 | 9.99",
        "double | real | 0.5 | 1.23456789012",
        "double | real | NaN | 0.1",
        "bigint | double | 7 | 9007199254740993",
        "timestamp | date | 2025-03-01 00:00:00 | 2025-03-01 10:00:00",
        "timestamp(6) | timestamp(0) | 2025-03-01 10:00:01 | 2025-03-01 10:00:01.5"
      })
  void findsOnlyTheValueThatWouldChange(String from, String to, String fits, String changes) {
    String query =
        "SELECT i FROM (VALUES (1, '%s'::%3$s), (2, '%2$s'::%3$s), (3, NULL)) AS t(i, v) WHERE %4$s"
            .formatted(fits, changes, from, Conversions.altered("v", from, to).orElseThrow());

    try (var duckDb = new Deployer(Deployer.duckDb(Map.of()))) {
      assertThat(duckDb.session().query(query).stream().map(row -> row.text(0)))
          .containsExactly("2");
    }
  }

  @ParameterizedTest
  @CsvSource({"BIGINT, bigint", "VARCHAR(16777216), TEXT", "interval, integer"})
  void otherPairsCostNoQuery(String from, String to) {
    assertThat(Conversions.altered("v", from, to)).isEmpty();
  }
}
