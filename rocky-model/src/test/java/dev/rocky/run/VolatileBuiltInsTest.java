package dev.rocky.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.warehouse.dialect.Dialect;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds what is never skipped to each engine's own account of its functions. */
class VolatileBuiltInsTest extends OnBothEngines {
  @Test
  void whatTheEngineCallsVolatileIsKnownToBe() {
    Dialect dialect = stage.compile().targets().get(0).dialect();
    List<String> names =
        stage.rows(
            engine == Stage.Engine.DUCKDB
                ? "SELECT DISTINCT function_name FROM duckdb_functions() WHERE stability <> 'CONSISTENT' AND function_name <> 'error'"
                : """
                  SELECT DISTINCT proname FROM pg_proc
                  WHERE provolatile = 'v' AND pronamespace = 'pg_catalog'::regnamespace
                    AND NOT 'internal'::regtype = ANY (proargtypes)
                    AND prorettype::regtype::text !~ 'trigger|handler' AND proname !~ '_validator$'""");

    assertThat(names).contains("random");
    assertThat(names.stream().filter(dialect::isBuiltIn).filter(name -> !dialect.isVolatile(name)))
        .isEmpty();
  }

  @Test
  void aTableThatReadsTheClockOrTheServerIsNeverSkipped() {
    List<String> reads =
        engine == Stage.Engine.DUCKDB
            ? List.of("current_query()")
            : List.of(
                "CAST($$now$$ AS TIMESTAMP)",
                "TIMESTAMP 'Today 06:00'",
                "pg_relation_size('pg_class')",
                "CAST(query_to_xml('SELECT 1', false, false, '') AS TEXT)");
    reads.forEach(sql -> project.model("read" + reads.indexOf(sql), "SELECT " + sql + " AS v"));
    project.model("fixed", "SELECT 'snow' AS v");
    stage.deploy();

    assertThat(stage.deploySkipping())
        .doesNotContain("fixed")
        .filteredOn(name -> name.startsWith("read"))
        .hasSameSizeAs(reads);
  }
}
