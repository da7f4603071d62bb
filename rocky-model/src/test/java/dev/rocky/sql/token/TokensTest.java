package dev.rocky.sql.token;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.sql.SqlSyntax;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokensTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '§',
      textBlock =
          """
          DUCKDB     ¦ a // b -- c             ¦ a·//·b
          SNOWFLAKE  ¦ a // b                  ¦ a
          BIGQUERY   ¦ a # b                   ¦ a
          POSTGRES   ¦ a #> b                  ¦ a·#>·b
          POSTGRES   ¦ a /* /* b */ c */ d     ¦ a·d
          SNOWFLAKE  ¦ a /* /* b */ c          ¦ a·c
          POSTGRES   ¦ a*-1<=-2                ¦ a·*·-·1·<=·-·2
          POSTGRES   ¦ a>=@start_date<@b       ¦ a·>=·@start_date·<@·b
          POSTGRES   ¦ 'a\\' e'\\'' $x$ $$ $x$ ¦ 'a\\'·e'\\''·$x$ $$ $x$
          POSTGRES   ¦ a$b$ $1                 ¦ a$b$·$1
          REDSHIFT   ¦ 'a\\'b''c' d            ¦ 'a\\'b''c'·d
          DATABRICKS ¦ r'\\' "a\\"" 10L        ¦ r'\\'·"a\\""·10L
          BIGQUERY   ¦ r'\\'' '''a'b''' `c\\`` ¦ r'\\''·'''a'b'''·`c\\``
          BIGQUERY   ¦ ARRAY<ARRAY<x>>[1]>>2   ¦ ARRAY·<·ARRAY·<·x·>·>·[·1·]·>>·2
          SQLSERVER  ¦ [a]]b] N'c' #t @@d      ¦ [a]]b]·N'c'·#t·@@d
          CLICKHOUSE ¦ t.1.2 + .5 + 1.e3       ¦ t·.·1·.·2·+·.5·+·1.e3
          TRINO      ¦ größe U&'a' "b""c"      ¦ größe·U&'a'·"b""c"
          """)
  void splitsByTheRulesOfEachWarehouse(SqlSyntax syntax, String sql, String expected) {
    assertThat(texts(sql, syntax)).containsExactly(expected.split("·"));
  }

  @Test
  void aWordsKeyIsInUpperCaseAndItsTextStaysAsWritten() {
    Tokens tokens = Tokens.of("Select größe a$b_1 é", SqlSyntax.POSTGRES);

    assertThat(tokens.indexes().mapToObj(tokens::key))
        .containsExactly("SELECT", "GRÖSSE", "A$B_1", "É");
    assertThat(NormalForm.of(tokens)).isEqualTo(tokens.sql());
  }

  @Test
  void byteOrderMarksAndPastedSpacesAreLayout() {
    String sql = (char) 0xFEFF + "SELECT" + (char) 0xA0 + "1 -- one\r\n, 2 -- two\r, 3";

    assertThat(texts(sql, SqlSyntax.DUCKDB)).containsExactly("SELECT", "1", ",", "2", ",", "3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '§',
      textBlock =
          """
          f('a)       ¦ UNTERMINATED_STRING  ¦ 2
          a $x$ b $$  ¦ UNTERMINATED_STRING  ¦ 2
          a "b        ¦ UNTERMINATED_NAME    ¦ 2
          a /* /* */  ¦ UNTERMINATED_COMMENT ¦ 2
          f(g(1)      ¦ UNCLOSED_BRACKET     ¦ 1
          f([1)       ¦ UNCLOSED_BRACKET     ¦ 2
          f(1))       ¦ UNOPENED_BRACKET     ¦ 4
          """)
  void pointsAtTheFirstFlaw(String sql, Flaw.Kind kind, int offset) {
    Flaw flaw = Tokens.of(sql, SqlSyntax.DUCKDB).flaw().orElseThrow();

    assertThat(flaw.kind()).isEqualTo(kind);
    assertThat(flaw.range().start()).isEqualTo(offset);
  }

  @Test
  void aComparisonWithAColumnNamedMapIsNoType() {
    assertThat(Tokens.of("f(map < 3) AND map < b", SqlSyntax.DATABRICKS).flaw()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '§',
      textBlock =
          """
          DUCKDB     ¦ 'it''s \\n'       ¦ it's \\n
          POSTGRES   ¦ E'\\x41\\'\\\\'   ¦ A'\\
          POSTGRES   ¦ $a$'b'$a$         ¦ 'b'
          SNOWFLAKE  ¦ 'a''b\\'c'        ¦ a'b'c
          BIGQUERY   ¦ '''a'b'''         ¦ a'b
          BIGQUERY   ¦ r"\\d"            ¦ \\d
          SQLSERVER  ¦ N'a'              ¦ a
          BIGQUERY   ¦ b'a'              ¦
          SNOWFLAKE  ¦ '\\d'             ¦
          DATABRICKS ¦ 'a''b'            ¦
          """)
  void readsAStringOnlyWhenItsValueIsCertain(SqlSyntax syntax, String sql, String value) {
    assertThat(Tokens.of(sql, syntax).stringValue(0).orElse(null)).isEqualTo(value);
  }

  @Test
  void theNormalFormDropsCommentsAndLayout() {
    assertThat(
            NormalForm.of("SELECT a+1, -- one\r\n\t'x  y' /* two */ FROM T;\n", SqlSyntax.DUCKDB))
        .isEqualTo("SELECT a + 1 , 'x  y' FROM T");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '§',
      textBlock =
          """
          1e5       ¦ 1 e5
          e'a'      ¦ e 'a'
          'a''b'    ¦ 'a' 'b'
          a - -1    ¦ a --1
          a @- b    ¦ a @ - b
          a/**/b    ¦ ab
          "a b"     ¦ "a  b"
          a AS Name ¦ a AS name
          """)
  void theNormalFormKeepsDifferentStatementsApart(String one, String other) {
    assertThat(NormalForm.of(one, SqlSyntax.POSTGRES))
        .isNotEqualTo(NormalForm.of(other, SqlSyntax.POSTGRES));
  }

  private static List<String> texts(String sql, SqlSyntax syntax) {
    Tokens tokens = Tokens.of(sql, syntax);
    assertThat(tokens.flaw()).isEmpty();
    return IntStream.range(0, tokens.size()).mapToObj(tokens::text).toList();
  }
}
