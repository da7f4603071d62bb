package dev.rocky.warehouse.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.fixture.TestPostgres;
import dev.rocky.project.Adapter;
import dev.rocky.project.Strategy;
import dev.rocky.warehouse.Deployer;
import dev.rocky.warehouse.Warehouses;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the packaged lists and type names to the real engines. */
class DialectTest {
  private static Dialect dialect(String type) {
    return Warehouses.of(Adapter.of("prod", type, Map.of(), Map.of())).dialect();
  }

  private static List<String> words(Deployer engine, String query) {
    return engine.session().query(query).stream()
        .map(row -> row.text(0))
        .filter(name -> name.matches("[A-Za-z_]\\w*"))
        .toList();
  }

  @Test
  void duckDbListsAreComplete() {
    Dialect dialect = dialect("duckdb");
    try (var engine = new Deployer(Deployer.duckDb(Map.of()))) {
      assertThat(
              words(
                  engine,
                  "SELECT function_name FROM duckdb_functions() WHERE function_type <> 'pragma'"))
          .isNotEmpty()
          .allMatch(dialect::isBuiltIn);
      assertThat(
              words(
                  engine,
                  "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category <> 'unreserved'"))
          .isNotEmpty()
          .allMatch(dialect::isReserved);
    }
    assertThat(List.of("COALESCE", "ifnull", "cast", "row_number")).allMatch(dialect::isBuiltIn);
    assertThat(dialect.isBuiltIn("grams_to_kg")).isFalse();
  }

  /** Each version adds and removes a few functions for its own administration. */
  @Test
  void postgresListsAreComplete() {
    Dialect dialect = dialect("postgres");
    try (var server = TestPostgres.newDatabase();
        var engine = new Deployer(Deployer.postgres(server, Map.of()))) {
      List<String> functions =
          words(
              engine,
              "SELECT proname FROM pg_proc WHERE pronamespace = 'pg_catalog'::regnamespace AND proname !~ '^(pg|binary_upgrade)_' AND obj_description(oid, 'pg_proc') !~ '^implementation of|^I/O' AND current_setting('server_version_num')::int < 160000 UNION SELECT 'round'");
      assertThat(functions).allMatch(dialect::isBuiltIn);
      assertThat(words(engine, "SELECT word FROM pg_get_keywords() WHERE catcode <> 'U'"))
          .isNotEmpty()
          .allMatch(dialect::isReserved);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          postgres # float                    # DOUBLE
          postgres # FLOAT(24)                # FLOAT
          postgres # numeric                  # DECIMAL(38,9)
          postgres # NUMERIC (12, 2)[]        # DECIMAL(12,2)[]
          postgres # double  precision        # DOUBLE
          postgres # timestamp(3) with time zone # TIMESTAMP WITH TIME ZONE
          postgres # jsonb                    # JSON
          postgres # bytea                    # BLOB
          redshift # VARCHAR(MAX)             # VARCHAR
          redshift # DECIMAL                  # DECIMAL(18,0)
          redshift # VARBYTE(10)              # BLOB
          redshift # ARRAY<STRUCT<a FLOAT, b MAP<NVARCHAR, NUMERIC(4,1)>>> # STRUCT(a DOUBLE, b MAP(VARCHAR, DECIMAL(4,1)))[]
          """)
  void localTypeIsOneThatDuckDbHas(String warehouse, String written, String expected) {
    try (var engine = new Deployer(Deployer.duckDb(Map.of()))) {
      assertThat(
              engine.value("typeof(CAST(NULL AS " + dialect(warehouse).localType(written) + "))"))
          .isEqualTo(expected);
    }
  }

  @Test
  void postgresRefusesWhatItWouldCutOrMisread() {
    Dialect dialect = dialect("postgres");

    assertThat(dialect.review(Deployer.function("f", "TEXT", "$$a$$"))).isEmpty();
    assertThat(dialect.review(Deployer.function("f", "TEXT", "'$rocky$'")))
        .extracting(WarehouseFinding::part)
        .containsExactly(WarehouseFinding.Part.BODY);
    assertThat(dialect.review(Deployer.function("f", "TEXT", "'\0'")))
        .extracting(WarehouseFinding::part)
        .containsExactly(WarehouseFinding.Part.BODY);
    assertThat(dialect.review(Deployer.named("t".repeat(64)), new Strategy.View(), "SELECT 1"))
        .extracting(WarehouseFinding::part)
        .containsExactly(WarehouseFinding.Part.TARGET);
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "postgres"})
  void descriptionIsStoredAsWrittenAndRemovedWithItsKey(String type) {
    String text = "it's a \\ \"b\" $$ $rocky$ $block$ %s\n'); DROP TABLE x; --";
    FunctionSpec plain = Deployer.function("f", "INT", "1");
    var described =
        Deployer.spec(
            plain.name(),
            List.of(),
            "BIGINT",
            "1",
            Optional.empty(),
            Optional.of(text),
            false,
            Optional.empty());
    try (var server = TestPostgres.newDatabase();
        var engine =
            new Deployer(
                type.equals("duckdb")
                    ? Deployer.duckDb(Map.of())
                    : Deployer.postgres(server, Map.of()))) {
      String comment =
          type.equals("duckdb")
              ? "comment FROM duckdb_functions() WHERE function_name = 'f'"
              : "obj_description('f'::regproc, 'pg_proc')";
      engine.create(plain);
      engine.create(described);
      assertThat(engine.value(comment)).isEqualTo(text);

      engine.create(Deployer.function("f", "BIGINT", "1"));
      assertThat(engine.value(comment)).isEmpty();
    }
  }
}
