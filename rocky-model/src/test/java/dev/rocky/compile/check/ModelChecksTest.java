package dev.rocky.compile.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.compile.analysis.result.Column;
import dev.rocky.compile.analysis.type.Origin;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelChecksTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          duckdb    | SELECT * FROM customers | id Int64!, email String, weight Float64
          duckdb    | SELECT o.id, c.id AS c FROM orders o LEFT JOIN customers c ON TRUE | id Int64!, c Int64
          duckdb    | SELECT email FROM customers WHERE email IS NOT NULL | email String
          duckdb    | SELECT * FROM (SELECT 1 AS a, 2 AS id) JOIN (SELECT 3 AS id) USING (id) | a Int32!, id Int32!
          postgres  | SELECT * FROM (SELECT 1 AS a, 2 AS id) l JOIN (SELECT 3 AS id) r USING (id) | id Int32!, a Int32!
          duckdb    | SELECT 1 AS a UNION ALL SELECT id FROM orders | a Int64!
          duckdb    | SELECT id / 2 AS q, id::FLOAT AS f, count(*) AS n FROM orders | q Float64, f Float32, n Int64!
          postgres  | SELECT id / 2 AS q, id::FLOAT AS f FROM orders | q Int64, f Float64!
          bigquery  | SELECT 1 AS i, 1.5 AS f, CAST(1 AS INT) AS c | i Int64!, f Float64!, c Int64!
          snowflake | SELECT 1 AS i, 1::INT AS c, placed::TIMESTAMP AS t FROM orders | i Unknown!, c Decimal(38,0)!, t Unknown!
          duckdb    | SELECT x, CAST(x AS DATE) AS d FROM elsewhere.things | x Unknown, d Date
          """)
  void infersColumns(String warehouse, String sql, String expected) {
    var shop = new Shop(directory);
    shop.project().onType(warehouse);
    assertThat(shop.columns(sql)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT pair(upper(email), weight) AS c FROM customers         | customers.email customers.weight | pii
          SELECT mask(email) AS c FROM customers                        | customers.email                  |
          SELECT concat(mask(email), email) AS c FROM customers               | customers.email                  | pii
          SELECT mail_of(customer_id) AS c FROM orders                  | orders.customer_id customers.email | pii
          SELECT greet(id) AS c FROM orders                             | orders.id customers.email        | pii
          SELECT (id).greet() AS c FROM orders                          | orders.id customers.email        | pii
          SELECT hashed(1) AS c                                         | customers.email                  |
          SELECT rate(id) AS c FROM orders                              | orders.id other.rates.rate       |
          WITH a AS (SELECT email AS e FROM customers) SELECT e FROM a  | customers.email                  | pii
          SELECT 'x' AS c UNION SELECT email FROM customers             | customers.email                  | pii
          SELECT p FROM customers, unnest(split(email, '@')) AS u (p)   | customers.email                  | pii
          SELECT email.upper() AS c FROM customers                      | customers.email                  | pii
          SELECT o.id FROM raw.orders o WHERE due IS NULL               | raw.orders.id                    |
          SELECT other.f(x) AS c FROM (SELECT * FROM elsewhere.things)  | elsewhere.things.x               |
          SELECT x FROM elsewhere.a, elsewhere.b                        |                                  |
          """)
  void followsLineageAndClassification(String sql, String lineage, String label) {
    var shop = new Shop(directory);
    shop.project()
        .file("models/customers.toml", "[classification]\nemail = 'pii'")
        .function("pair(a VARCHAR, b DOUBLE) RETURNS VARCHAR", "a || b")
        .function("mask(a VARCHAR) RETURNS VARCHAR", "md5(a)", "declassifies = true")
        .function("mail_of(k BIGINT) RETURNS VARCHAR", "(SELECT email FROM customers WHERE id = k)")
        .function("greet(k BIGINT) RETURNS VARCHAR", "'Dear ' || mail_of(k)")
        .function("hashed(k BIGINT) RETURNS VARCHAR", "md5(greet(k))", "declassifies = true")
        .function("rate(k BIGINT) RETURNS DOUBLE", "(SELECT rate * k FROM other.rates)");
    Column column = shop.model(sql).shape().columns().get(0);
    assertThat(column.lineage().stream().map(Origin::label).collect(Collectors.joining(" ")))
        .isEqualTo(lineage == null ? "" : lineage);
    assertThat(column.classification()).isEqualTo(label == null ? List.of() : List.of(label));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          duckdb     | date_trunc('month', day)
          bigquery   | date_trunc(day, MONTH)
          snowflake  | dateadd(month, 1, day)
          databricks | date_add(day, 1)
          """)
  void tellsAColumnFromADatePartOfTheSameName(String warehouse, String call) {
    var shop = new Shop(directory);
    shop.project().onType(warehouse).model("days", "SELECT due AS day, 1 AS month FROM orders");
    assertThat(shop.model("SELECT " + call + " AS c FROM days").shape().columns().get(0).lineage())
        .map(Origin::label)
        .containsExactly("days.day");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          duckdb     | false | unnest(tags)
          duckdb     | false | unnest(string_split('a b', ' '))
          duckdb     | true  | unlist({'a': id, 'b': due})
          postgres   | false | unnest(ARRAY[id])
          databricks | false | explode(tags)
          clickhouse | true  | untuple((id, due))
          """)
  void knowsWhetherAGeneratorGivesOneColumn(String warehouse, boolean open, String call) {
    var shop = new Shop(directory);
    shop.project().onType(warehouse);
    assertThat(shop.model("SELECT " + call + " AS c FROM orders").shape().open()).isEqualTo(open);
  }

  @Test
  void appendsSurrogateKeys() {
    var shop = new Shop(directory);
    shop.project()
        .file("models/m.toml", "[[surrogate_key]]\nname = 'key'\ncolumns = ['due', 'id']");
    assertThat(shop.columns("SELECT id, due FROM orders"))
        .isEqualTo("id Int64!, due Date, key String!");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          true  | SELECT upper(email) AS e FROM customers ORDER BY id LIMIT 1
          true  | SELECT list(id ORDER BY id) AS l, 'random()' AS s FROM orders
          true  | SELECT t FROM orders, unnest(tags) AS u (t)
          false | SELECT id FROM orders LIMIT 1
          false | SELECT list(id) AS l FROM orders
          false | SELECT row_number() OVER () AS n FROM orders
          false | SELECT id FROM orders WHERE due < current_date
          false | SELECT noisy() AS r
          false | SELECT other.f(1) AS r
          false | SELECT id FROM orders USING SAMPLE 10
          false | SELECT a FROM read_csv('a.csv')
          false | SELECT a FROM 'a.csv'
          """)
  void provesDeterminism(boolean expected, String sql) {
    var shop = new Shop(directory);
    shop.project().function("noisy() RETURNS DOUBLE", "random()");
    assertThat(shop.model(sql).deterministic()).isEqualTo(expected);
  }

  @Test
  void analysesLongAndDeepQueries() {
    var shop = new Shop(directory);
    String list =
        IntStream.range(0, 50_000).mapToObj(Integer::toString).collect(Collectors.joining(", "));
    String doubling =
        IntStream.range(0, 40)
            .mapToObj(at -> ", c%s AS (SELECT * FROM c%2$s a, c%2$s b)".formatted(at + 1, at))
            .collect(Collectors.joining());
    assertThat(
            shop.columns(
                String.join(" UNION ALL ", Collections.nCopies(800, "SELECT id FROM orders"))))
        .isEqualTo("id Int64!");
    assertThat(shop.columns("SELECT id IN (" + list + ") AS b FROM orders"))
        .isEqualTo("b Boolean!");
    assertThat(
            shop.columns(
                "SELECT " + "abs(".repeat(499) + "id" + ")".repeat(499) + " AS a FROM orders"))
        .isEqualTo("a Int64!");
    assertThat(shop.columns("SELECT id" + " + id - 1".repeat(10_000) + " AS a FROM orders"))
        .startsWith("a ");
    assertThat(
            shop.columns(
                "WITH c0 AS (SELECT 1 AS x)" + doubling + " SELECT count(*) AS n FROM c40"))
        .isEqualTo("n Int64!");
  }
}
