package dev.rocky.sql.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.fixture.Rows;
import dev.rocky.fixture.TestPostgres;
import dev.rocky.sql.SqlSyntax;
import dev.rocky.sql.scan.SqlFacts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A word that the engine does not reserve must read like any other name, wherever it stands. */
class KeywordNamesTest {
  private static final String PLAIN = "plain_name";
  private static final List<String> OTHER_WAREHOUSES_WORDS =
      List.of(
          """
          top minus settings final prewhere format paste div mod xor regexp rlike approximate apply
          model ordinal pattern define changes sort distribute connect prior struct convert hash
          separator"""
              .split("\\s"));
  private static final List<String> USES =
      List.of(
          "SELECT _, _ + 1, t._, -_, _::INT, _ AS a, _ b, f(_), f(a, _, b), (_), _ FROM t",
          "SELECT a AS _, f(a) AS _ FROM t WHERE _ = 1 AND _ IN (_) OR _ IS NULL AND _ LIKE 'a'",
          "SELECT CASE _ WHEN _ THEN _ ELSE _ END, CAST(_ AS INT) FROM t GROUP BY _, _ ORDER BY _ DESC",
          "SELECT f(a) OVER (PARTITION BY _ ORDER BY _) FROM t JOIN u ON _ = f(a), v WHERE _ > 1",
          "WITH a AS (SELECT 1), _ AS (SELECT * FROM _ WHERE f(a)) SELECT * FROM _, u JOIN _ ON f(a)",
          "SELECT * FROM _ a JOIN u AS _ ON f(a) JOIN _.v USING (_)",
          "SELECT _.a FROM t _ JOIN u ON f(a) JOIN v _ ON f(a), w _ WHERE f(a)",
          "SELECT _(a), 1 + _(a, b) FROM t WHERE _(a)");

  @Test
  void onDuckDb(@TempDir Path directory) {
    String query =
        "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category = 'unreserved'";

    assertThat(
            misread(Rows.of(Rows.duckDb(directory.resolve("a.duckdb")), query), SqlSyntax.DUCKDB))
        .isEmpty();
  }

  @Test
  void onPostgres() {
    try (TestPostgres postgres = TestPostgres.newDatabase()) {
      List<String> words = postgres.rows("SELECT word FROM pg_get_keywords() WHERE catcode = 'U'");

      assertThat(misread(words, SqlSyntax.POSTGRES)).isEmpty();
    }
  }

  private static List<String> misread(List<String> keywords, SqlSyntax syntax) {
    assertThat(keywords).hasSizeGreaterThan(200);
    List<String> misread = new ArrayList<>();
    for (String use : USES) {
      String expected = reading(use.replace("_", PLAIN), syntax);
      assertThat(expected).startsWith("Parsed");
      Stream.concat(keywords.stream(), OTHER_WAREHOUSES_WORDS.stream())
          .filter(
              word ->
                  !reading(use.replace("_", word), syntax).equals(expected.replace(PLAIN, word)))
          .forEach(word -> misread.add(use.replace("_", word)));
    }
    return misread;
  }

  private static String reading(String sql, SqlSyntax syntax) {
    SqlFacts facts = SqlFacts.scan(sql, syntax);
    return Outline.of(SqlParser.query(sql, syntax))
        + facts.calls().stream().map(call -> call.name() + "/" + call.arguments().size()).toList()
        + facts.reads().stream().map(read -> read.name() + " " + read.alias()).toList();
  }
}
