package dev.rocky.sql.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.fixture.Rows;
import dev.rocky.sql.Edit;
import dev.rocky.sql.SqlSyntax;
import dev.rocky.sql.token.Tokens;
import dev.rocky.sql.tree.Expr;
import dev.rocky.sql.tree.Operator;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Parentheses around each node of our tree must not change how DuckDB reads an expression. */
class PrecedenceTest {
  private static final String[] INFIXES =
      "+,-,*,/,%,//,^,||,&,~,=,<,AND,AND,OR,OR,LIKE,IS DISTINCT FROM,BETWEEN z AND".split(",");
  private static final String[] OPERANDS =
      "a,b,c,d,e,f,-g,NOT h,i IS NULL,j NOT IN (k),l::INT".split(",");
  private static final String REPRINT =
      """
      SELECT CASE WHEN tree ->> 'error' = 'false' THEN json_deserialize_sql(tree) END
      FROM (SELECT json_serialize_sql('SELECT ' || ?) AS tree)""";

  @Test
  void bindsAsDuckDbDoes(@TempDir Path directory) throws SQLException {
    Random random = new Random(20250301);
    int compared = 0;
    try (Connection connection = Rows.duckDb(directory.resolve("empty.duckdb")).connect();
        PreparedStatement reprint = connection.prepareStatement(REPRINT)) {
      for (int round = 0; round < 1000; round++) {
        String sql = expression(random);
        String reading = reading(reprint, sql);
        List<Edit> edits = new ArrayList<>();
        enclose(
            SqlParser.expression(Tokens.of(sql, SqlSyntax.DUCKDB)).toOptional().orElseThrow(),
            edits);
        if (reading != null && !edits.isEmpty()) {
          String enclosed = Edit.apply(sql, edits);
          assertThat(reading(reprint, enclosed)).as(enclosed).isEqualTo(reading);
          compared++;
        }
      }
    }
    assertThat(compared).isGreaterThan(400);
  }

  @Test
  void aBetweenThatIsCutOffFromItsAndStaysUnbound() {
    Tokens tokens = Tokens.of("a BETWEEN b OR c AND d IS NULL", SqlSyntax.POSTGRES);

    assertThat(Outline.of(SqlParser.expression(tokens).toOptional().orElseThrow()))
        .startsWith("OR(UNBOUND(a b) ");
  }

  private static String expression(Random random) {
    StringBuilder sql = new StringBuilder(OPERANDS[random.nextInt(OPERANDS.length)]);
    for (int more = random.nextInt(4); more >= 0; more--) {
      sql.append(' ').append(INFIXES[random.nextInt(INFIXES.length)]);
      sql.append(' ').append(OPERANDS[random.nextInt(OPERANDS.length)]);
    }
    return sql.toString();
  }

  private static void enclose(Expr node, List<Edit> edits) {
    if (node instanceof Expr.Operation operation) {
      boolean claims =
          operation.operator() != Operator.OTHER && operation.operator() != Operator.UNBOUND;
      if (claims) {
        edits.add(Edit.insert(node.range().start(), "("));
        edits.add(Edit.insert(node.range().end(), ")"));
      }
      operation.operands().forEach(operand -> enclose(operand, edits));
    }
  }

  /** Null if DuckDB refuses it. */
  private static String reading(PreparedStatement reprint, String sql) throws SQLException {
    reprint.setString(1, sql);
    try (ResultSet result = reprint.executeQuery()) {
      result.next();
      return result.getString(1);
    }
  }
}
