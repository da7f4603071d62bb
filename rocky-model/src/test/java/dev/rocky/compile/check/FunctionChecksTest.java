package dev.rocky.compile.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FunctionChecksTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          BIGINT        | 1               |
          BIGINT        | NULL            |
          BIGINT        | id + 1          |
          BIGINT        | sum(id)         |
          DOUBLE        | amount          |
          DECIMAL(14,4) | amount          |
          DATE          | '2025-03-01'    |
          DATE          | due + 1         |
          VARCHAR[]     | tags            |
          INTEGER       | id              | W051
          BIGINT        | amount          | W051
          DECIMAL(8,2)  | amount          | W051
          BIGINT        | 'x'             | W051
          VARCHAR       | id              | W051
          VARCHAR       | tags            | W051
          DATE          | placed          | W051
          BIGINT        | tags[1]         | W051
          VARCHAR       | tags[1]         |
          VARCHAR       | unnest(tags)    |
          BIGINT        | ({'a': id}).a   |
          BIGINT        | ([due])[1]      | E051
          BIGINT        | due             | E051
          DATE          | 20250301        | E051
          BOOLEAN       | now()           | E051
          BLOB          | id              | E051
          DOUBLE        | tags            | E051
          BIGINT[]      | id              | E051
          """)
  void judgesAnArgumentByItsType(String type, String argument, String code) {
    var shop = new Shop(directory);
    shop.project().function("f(x " + type + ") RETURNS BOOLEAN", "x IS NULL");
    assertThat(shop.marks("SELECT f(" + argument + ") AS r FROM orders"))
        .isEqualTo(code == null ? List.of() : List.of(code + " " + argument));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM orders WHERE f(due) > 0",
        "SELECT 1 AS x FROM orders o JOIN customers c ON f(due) = c.id",
        "SELECT count(*) AS n FROM orders GROUP BY f(due)",
        "SELECT due FROM orders GROUP BY due HAVING f(due) > 0",
        "SELECT id FROM orders QUALIFY rank() OVER (ORDER BY f(due)) = 1",
        "SELECT id FROM orders ORDER BY f(due)",
        "SELECT count(*) FILTER (WHERE f(due) > 0) AS n FROM orders",
        "SELECT n FROM orders, range(f(due)) AS r (n)",
        "SELECT list_transform(tags, t -> f(due)) AS l FROM orders",
        "SELECT id FROM orders UNION SELECT (SELECT f(x := due) FROM orders)",
        "WITH unread AS (SELECT f(due) AS x FROM orders) SELECT 1 AS x"
      })
  void checksArgumentsInEveryClause(String sql) {
    var shop = new Shop(directory);
    shop.project().function("f(x BIGINT) RETURNS BIGINT", "x");
    assertThat(shop.marks(sql)).containsExactly("E051 due");
  }

  @Test
  void takesSwappedArgumentsForOneMistake() {
    var shop = new Shop(directory);
    shop.project().function("later(d DATE, n BIGINT) RETURNS DATE", "d + CAST(n AS INTEGER)");
    assertThat(shop.marks("SELECT later(id, due) AS d FROM orders")).containsExactly("E051 id");
    assertThat(shop.project().compile().diagnostics().get(0).suggestion()).contains("swapped");
  }

  @Test
  void saysNothingMoreOfAnArgumentThatHasItsOwnMessage() {
    var shop = new Shop(directory);
    shop.project().function("f(x BIGINT) RETURNS BIGINT", "x");
    assertThat(
            shop.marks(
                "SELECT f(amont + 1) AS a, f(nosuch(id)) AS b, f(due, due) AS c FROM orders"))
        .containsExactly("E039 amont", "W057 nosuch", "E051 f");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          f(grams BIGINT) RETURNS DOUBLE              | GRAMS / 1000.0                     |
          f(s STRUCT(a INT)) RETURNS BIGINT           | s.a                                |
          f(l BIGINT[]) RETURNS BIGINT                | list_sum(list_transform(l, x -> x))|
          f(k BIGINT) RETURNS DOUBLE                  | (SELECT weight FROM customers WHERE id = k) |
          f(k BIGINT) RETURNS DOUBLE                  | (SELECT w FROM other.t WHERE i = k)|
          f() RETURNS DOUBLE                          | 'nan'                              |
          f(d DATE DEFAULT '2025-03-01') RETURNS DATE | d                                  |
          f(grams BIGINT) RETURNS DOUBLE              | gram / 1000.0                      | E051 gram
          f(d DATE) RETURNS BIGINT                    | d + 1                              | E051 d + 1
          f() RETURNS BIGINT                          | 'many'                             | E051 'many'
          f(d DATE) RETURNS BIGINT                    | g(d)                               | E051 d
          f(d DATE DEFAULT 0) RETURNS DATE            | d                                  | E051 "0"
          f(c VARCHAR DEFAULT EUR) RETURNS VARCHAR    | c                                  | E051 "EUR"
          f(k BIGINT) RETURNS DOUBLE                  | (SELECT wieght FROM customers WHERE id = k) | E039 wieght
          f(a BIGINT, b BIGINT) RETURNS VARCHAR       | concat(a, 'b') /* b */             | W505 "b"
          f(a BIGINT) RETURNS BIGINT                  | a NOVEL SYNTAX                     | W051 NOVEL
          """)
  void checksABody(String signature, String body, String expected) {
    var shop = new Shop(directory);
    shop.project().function("g(n BIGINT) RETURNS BIGINT", "n").function(signature, body);
    assertThat(shop.marks()).isEqualTo(expected == null ? List.of() : List.of(expected));
  }

  @Test
  void warnsOfABrokenPromiseOfDeterminismAlsoThroughACallee() {
    var shop = new Shop(directory);
    shop.project()
        .function("a() RETURNS DATE", "current_date", "deterministic = true")
        .function("b() RETURNS DOUBLE", "random()")
        .function("c() RETURNS DOUBLE", "b() + 1", "deterministic = true")
        .function("d() RETURNS VARCHAR", "'now()' -- random()", "deterministic = true");
    assertThat(shop.marks()).containsExactly("W504 current_date", "W504 b");
  }

  @Test
  void warnsWhereAnArgumentMayBeMeantAsAColumnAndRefusesWhereItWouldBeHidden() {
    var shop = new Shop(directory);
    shop.project()
        .function("f(id BIGINT) RETURNS TEXT", "(SELECT c.email FROM customers c WHERE c.id = id)");
    assertThat(shop.marks()).isEmpty();
    shop.project().onType("postgres");
    assertThat(shop.marks()).isEmpty();
    shop.project()
        .function("f(id BIGINT) RETURNS TEXT", "(SELECT email FROM customers WHERE id > 5)");
    assertThat(shop.marks()).containsExactly("W506 id");
    shop.project()
        .onType("bigquery")
        .delete("data/seed.sql")
        .function(
            "f(id INT64) RETURNS STRING",
            "(SELECT c.email FROM d.customers c WHERE c.id = id)",
            "target.schema = 'd'");
    assertThat(shop.marks()).contains("E051 id");
  }

  @Test
  void suggestsAProjectFunctionForAMisspeltQualifiedCall() {
    var shop = new Shop(directory);
    shop.project().function("to_kg(n BIGINT) RETURNS DOUBLE", "n", "[target]\nschema = 'util'");
    assertThat(shop.marks("SELECT util.to_kgs(1) AS a, other.to_kgs(1) AS b, util.theirs(1) AS c"))
        .containsExactly("W057 util.to_kgs", "W057 util.theirs");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          bigquery   | ARRAY<INT64>              | ARRAY(SELECT inc(x) FROM UNNEST(v) AS x)                 |
          bigquery   | ARRAY<INT64>              | ARRAY(SELECT inc(x) FROM UNNEST(v) x WITH OFFSET AS i)   |
          bigquery   | ARRAY<DATE>               | ARRAY(SELECT inc(x) FROM UNNEST(v) AS x)                 | E051 x
          bigquery   | ARRAY<STRUCT<a INT64>>    | ARRAY(SELECT inc(x.a) + inc(a) FROM UNNEST(v) AS x)      |
          bigquery   | STRUCT<d DATE, a ARRAY<INT64>> | ARRAY(SELECT inc(x) FROM UNNEST(v.a) AS x)          |
          bigquery   | ARRAY<INT64>              | inc(v[OFFSET(0)])                                        |
          bigquery   | INT64                     | ARRAY(SELECT inc(v) + inc(x) FROM UNNEST([1, 2]) x)      |
          bigquery   | TIMESTAMP                 | inc(UNIX_SECONDS(v))                                     |
          databricks | STRUCT<a: BIGINT>         | inc(v.a)                                                 |
          duckdb     | STRUCT(a BIGINT)[]        | (SELECT max(inc(x.a)) FROM unnest(v) AS t (x))           |
          databricks | ARRAY<STRUCT<a: BIGINT>>  | (SELECT max(inc(x.a)) FROM explode(v) AS t (x))          |
          duckdb     | BIGINT[]                  | list_transform(v, x -> inc(x))                           |
          duckdb     | BIGINT[]                  | (SELECT max(inc(x)) FROM unnest(v) AS t (x))             |
          duckdb     | BIGINT[]                  | (SELECT max(inc(x)) FROM unnest(v) AS x)                 | W051 x
          duckdb     | STRUCT(d DECIMAL(9,2), a BIGINT) | (SELECT max(inc(v.a)) FROM other.t)                   |
          duckdb     | BIGINT                    | (SELECT max(w) FROM other.t WHERE inc(v) > 0)            |
          duckdb     | DATE                      | (SELECT max(w) FROM other.t WHERE inc(v) > 0)            | E051 v
          postgres   | BIGINT[]                  | (SELECT max(inc(x)) FROM unnest(v) AS x)                 |
          postgres   | BIGINT                    | (SELECT max(inc(f.v)) FROM other.t WHERE v = f.v)        |
          postgres   | DATE                      | (SELECT max(inc(v)) FROM other.t WHERE f.v IS NULL)      | W051 v
          snowflake  | ARRAY(DATE)               | inc(v[0])                                                | W051 v[0]
          """)
  void typesElementsFieldsAndArgumentsInSubqueries(
      String warehouse, String type, String body, String expected) {
    var shop = new Shop(directory);
    shop.project()
        .onType(warehouse)
        .function("inc(n BIGINT) RETURNS BIGINT", "n + 1")
        .file(
            "functions/f.toml",
            "returns = 'BOOLEAN'\narguments = [{ name = 'v', type = '%s' }]".formatted(type))
        .file("functions/f.sql", body + " IS NULL");
    assertThat(shop.marks()).isEqualTo(expected == null ? List.of() : List.of(expected));
  }
}
