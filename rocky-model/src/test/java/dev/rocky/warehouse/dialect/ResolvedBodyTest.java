package dev.rocky.warehouse.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.project.Adapter;
import dev.rocky.warehouse.Deployer;
import dev.rocky.warehouse.Warehouses;
import dev.rocky.warehouse.name.Relation;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResolvedBodyTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      postgres   | id + (SELECT n FROM t WHERE t.id = id LIMIT id)     | id + (SELECT n FROM t WHERE t.id = $1 LIMIT id)
      postgres   | (SELECT s.id FROM (SELECT id, f2(id, 1) FROM t) s)  | (SELECT s.id FROM (SELECT $1 AS id, f2($1, 1) FROM t) s)
      postgres   | (SELECT n FROM t WHERE id = f.id)                   | (SELECT n FROM t WHERE id = copy_of_f.id)
      postgres   | (SELECT n AS id FROM t ORDER BY id)                 |
      postgres   | (SELECT "ID" FROM t JOIN u USING (id))              |
      databricks | (SELECT n FROM t WHERE t.id = ID)                   | (SELECT n FROM t WHERE t.id = copy_of_f.ID)
      snowflake  | (SELECT n FROM t WHERE t.id = id)                   |
      """)
  void writesAnArgumentSoThatNoColumnIsTakenForIt(String type, String body, String shielded) {
    Dialect dialect = Warehouses.of(Adapter.of("a", type, Map.of(), Map.of())).dialect();
    FunctionSpec function = Deployer.function("f", "INT", "1", "id INT").withBody(body, dialect);
    assertThat(function.scratchCopy(new Relation("", "util", "copy_of_f")).sql(dialect))
        .isEqualTo(Objects.toString(shielded, body));
  }
}
