package dev.rocky.sql.scan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.sql.SqlName;
import dev.rocky.sql.SqlSyntax;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlFactsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '§',
      textBlock =
          """
          DUCKDB    ¦ WITH a AS (FROM a) FROM a                                      ¦ a
          DUCKDB    ¦ WITH RECURSIVE a AS (SELECT 1 UNION FROM a) FROM a             ¦ §§
          DUCKDB    ¦ WITH a AS (FROM b), b AS (FROM A) FROM b, s.b                  ¦ b s.b
          POSTGRES  ¦ WITH RECURSIVE a AS (TABLE b), b AS (TABLE c) TABLE a          ¦ c
          POSTGRES  ¦ WITH "A" AS (SELECT 1) SELECT * FROM A, "A"                    ¦ A
          SNOWFLAKE ¦ WITH a AS (SELECT * FROM a) SELECT * FROM "A"                  ¦ a
          DUCKDB    ¦ FROM (WITH a AS (FROM b) FROM a) x, a                          ¦ b a
          DUCKDB    ¦ WITH a AS (FROM b) FROM a; FROM a                              ¦ b a
          DUCKDB    ¦ SELECT extract(day FROM x), a IS NOT DISTINCT FROM b FROM t    ¦ t
          DUCKDB    ¦ FROM a JOIN b ON a.x IN (1, y), (c CROSS JOIN (d)), e ORDER BY f, g ¦ a b c d e
          DUCKDB    ¦ FROM 'file.csv', f(x), settings, start, final                  ¦ settings start final
          DUCKDB    ¦ SELECT * FROM sales JOIN sales.regions USING (id)              ¦ sales sales.regions
          DUCKDB    ¦ SELECT o. FROM orders o                                        ¦ orders
          DUCKDB    ¦ SELECT f(a, FROM t WHERE (                                     ¦ t
          POSTGRES  ¦ SELECT 1 AS from FROM t, u FOR UPDATE OF t, u                  ¦ t u
          BIGQUERY  ¦ SELECT 1 FROM sales.sales, sales.items                         ¦ sales.sales
          BIGQUERY  ¦ WITH a AS (SELECT 1 FROM a.b) SELECT 1 FROM a                  ¦ a.b
          BIGQUERY  ¦ SELECT 1 FROM d.a UNION ALL SELECT 1 FROM a.b                  ¦ d.a a.b
          """)
  void findsTheTablesThatAreRead(SqlSyntax syntax, String sql, String expected) {
    assertThat(
            scan(sql, syntax).reads().stream().map(read -> "" + read.name()).collect(joining(" ")))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      textBlock =
          """
          DUCKDB     ¦ FROM t                         ¦ MAY_FOLLOW
          DUCKDB     ¦ FROM t ANTI JOIN u ON true     ¦ MAY_FOLLOW
          DUCKDB     ¦ FROM t final                   ¦ PRESENT
          DUCKDB     ¦ FROM t AS "left"               ¦ PRESENT
          DUCKDB     ¦ FROM x: t                      ¦ PRESENT
          DUCKDB     ¦ PIVOT t ON a                   ¦ MAY_FOLLOW
          POSTGRES   ¦ TABLE t                        ¦ NOT_HERE
          CLICKHOUSE ¦ SELECT 1 FROM t FINAL          ¦ MAY_FOLLOW
          SNOWFLAKE  ¦ SELECT 1 FROM t AT (OFFSET => 1) x ¦ NOT_HERE
          """)
  void knowsWhereAnAliasMayGo(SqlSyntax syntax, String sql, TableRead.Alias alias) {
    assertThat(scan(sql, syntax).reads().get(0).alias()).isEqualTo(alias);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '§',
      textBlock =
          """
          WITH f(a) AS (SELECT 1) SELECT f FROM f AS f(a), g f(a)      ¦ §§
          SELECT CAST(a AS f(1)), a::f(1), 'f(1)' /* f(1) */           ¦ §§
          SELECT ordinal(1), cube(2), minus(3, 4), top(5), escape(6)   ¦ ordinal cube minus top escape
          SELECT 1 FROM t GROUP BY CUBE (f(a)) HAVING cube(1) > 0      ¦ f cube
          SELECT DISTINCT ON (a) f(a), a AT TIME ZONE g(b) FROM t      ¦ f g
          SELECT 2 * replace(a, 'b', 'c'), * REPLACE (f(a) AS a)       ¦ replace f
          FROM t JOIN u ON f(a) LIMIT g(1) OFFSET h(1)                 ¦ f g h
          SELECT "f"(1), s . g (2), INTERVAL (h(3)) DAY                ¦ f s.g h
          """)
  void findsCallsAndNothingElse(String sql, String expected) {
    assertThat(scan(sql).calls().stream().map(call -> "" + call.name()).collect(joining(" ")))
        .isEqualTo(expected);
  }

  @Test
  void givesTheArgumentsOfACall() {
    String sql = "SELECT u.f(g(1, 2), [3, 4], values, rate := 5 /* five */) FROM h()";

    SqlFacts facts = scan(sql);

    Call call = facts.calls().get(0);
    assertThat(call.name().range().of(sql)).isEqualTo("u.f");
    assertThat(call.arguments())
        .extracting(argument -> argument.value().of(sql))
        .containsExactly("g(1, 2)", "[3, 4]", "values", "5");
    assertThat(call.arguments().get(3).name().orElseThrow().text()).isEqualTo("rate");
    assertThat(sql.substring(call.closingParenthesis())).isEqualTo(") FROM h()");
    assertThat(facts.calls())
        .extracting(Call::form)
        .containsExactly(Call.Form.SCALAR, Call.Form.SCALAR, Call.Form.TABLE);
  }

  @Test
  void knowsWhenTheArgumentsCannotBeCounted() {
    assertThat(scan("f(*COLUMNS('a.*')) + count(*)").calls())
        .extracting(Call::form)
        .containsExactly(Call.Form.SPREAD, Call.Form.SCALAR);
  }

  @Test
  void findsColumnsThatNameTheirSchema() {
    String sql = "SELECT m.o.id, o.id, m.o.*, c.m.f(1), v:a.b.c FROM c.m.o";

    assertThat(scan(sql, SqlSyntax.SNOWFLAKE).longColumnNames())
        .extracting(SqlName::toString)
        .containsExactly("m.o.id", "m.o.*");
  }

  @Test
  void findsMarkersWithTheirQuotes() {
    String sql =
        "a>=@start_date AND '@end_date' AND @incremental_filter AND @end_dates -- @end_date";

    assertThat(scan(sql).markers())
        .extracting(marker -> marker.range().of(sql))
        .containsExactly("@start_date", "'@end_date'", "@incremental_filter");
  }

  @Test
  void findsTheStatementAndItsLeadingWith() {
    String sql = "-- one\n;WITH RECURSIVE a AS (SELECT ';'), \"b\"(c) AS (FROM a) FROM b; -- two";

    SqlFacts facts = scan(sql);

    assertThat(facts.statement().of(sql)).startsWith("WITH").endsWith("FROM b");
    assertThat(facts.innerSemicolon()).isEmpty();
    LeadingWith with = facts.leadingWith().orElseThrow();
    assertThat(with.keywords().of(sql)).isEqualTo("WITH RECURSIVE");
    assertThat(with.names()).extracting(SqlName.Part::text).containsExactly("a", "b");
    assertThat(scan("SELECT 1; SELECT 2").innerSemicolon()).contains(8);
  }

  private static SqlFacts scan(String sql) {
    return scan(sql, SqlSyntax.DUCKDB);
  }

  private static SqlFacts scan(String sql, SqlSyntax syntax) {
    return SqlFacts.scan(sql, syntax);
  }
}
