package dev.rocky.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.warehouse.catalog.LiveFunction;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the statements for Databricks on Spark and Delta Lake. */
class DatabricksOnSparkTest extends Stories {
  private static final String HOSTILE =
      "it's a \\ `c` $$ $rocky$ ${x} %s ? {d} é\\\n--'); DROP TABLE t; /*";

  private static Spark spark;

  @BeforeAll
  static void start(@TempDir Path directory) {
    spark = new Spark(directory);
  }

  @AfterAll
  static void stop() {
    spark.close();
  }

  @Override
  protected Engine engine() {
    return spark;
  }

  @Test
  void aFunctionKeepsItsOptionsAndItsDescription() {
    String description =
        HOSTILE.replace("${x}", "${UNSET:-$}{x}").replace("\\", "\\\\").replace("\n", "\\n");
    shop.project.function(
        "kg(grams BIGINT, per DOUBLE DEFAULT 1000) RETURNS DOUBLE",
        "coalesce(grams, 1) / per -- note",
        "strict = true\ndeterministic = true\ndescription = \""
            + description
            + "\"\n[[test]]\nargs = [500]\nexpect = 0.5");
    shop.model("m", "SELECT kg(2500) AS a, kg(NULL) AS b, kg(10, 2) AS c", Shop.VIEW);
    shop.deploy();
    assertThat(shop.rows("SELECT * FROM ~.m")).containsExactly("2.5|NULL|5.0");
    assertThat(new InformationSchema(spark.session).function(shop.schema, "kg").comment().get())
        .isEqualTo(HOSTILE);
    assertThat(shop.drift()).isEmpty();

    shop.project.file("functions/kg.sql", "grams / per + 1");
    assertThat(shop.failures()).contains("kg: ");
    assertThat(shop.rows("SELECT a FROM ~.m")).containsExactly("2.5");
    assertThat(shop.live().contents().functions()).hasSize(1);

    shop.execute(
        "CREATE OR REPLACE FUNCTION ~.kg(grams BIGINT, per DOUBLE DEFAULT 1) RETURNS DOUBLE RETURN 0");
    assertThat(shop.drift()).containsExactly("edited kg", "outdated m");
  }

  @Test
  void theStringsOfABodyStayText() {
    shop.project.function("tag(s STRING) RETURNS STRING", "s || 'it\\'s ${x} $$\n' || r'${y}\\d'");
    shop.model("m", "SELECT tag('a') AS s");

    shop.deploy();

    assertThat(shop.rows("SELECT s FROM ~.m")).containsExactly("ait's ${x} $$\n${y}\\d");
  }

  @Test
  void aNewSignatureReplacesTheOldOnlyIfItWorks() {
    shop.project.function("bump(n INTEGER, d NUMERIC(4) DEFAULT 1) RETURNS INTEGER", "n + d");
    shop.model("m", "SELECT bump(1) AS n", Shop.VIEW);
    shop.deploy();
    spark.server.received.clear();
    shop.deploy();
    assertThat(spark.server.received).noneMatch(sql -> sql.startsWith("DROP FUNCTION"));

    shop.project.function("bump(m BIGINT) RETURNS BIGINT", "no_such_function(m)");
    assertThat(shop.failures()).contains("bump: ");
    assertThat(shop.rows("SELECT n FROM ~.m")).containsExactly("2");

    shop.project.function("bump(m BIGINT) RETURNS BIGINT", "bump.m + 2");
    shop.deploy();
    assertThat(shop.rows("SELECT n FROM ~.m")).containsExactly("3");
    assertThat(shop.live().contents().functions())
        .extracting(LiveFunction::argumentTypes)
        .containsExactly(List.of("bigint"));
  }

  @Test
  void aRebuildKeepsAConstraintAndACommentOrNamesThem() {
    shop.model("m", "SELECT 1 AS id, 2 AS n");
    shop.deploy();
    shop.execute("ALTER TABLE ~.m ALTER COLUMN id COMMENT 'key'");
    shop.model("m", "SELECT 2 AS n, 1 AS id");
    shop.deploy();
    assertThat(shop.rows("DESCRIBE ~.m")).contains("id|int|key");
    shop.execute("ALTER TABLE ~.m ADD CONSTRAINT positive CHECK (n > 0)");
    shop.model("m", "SELECT 4 AS n, 3 AS id");
    shop.deploy();
    shop.model("m", "SELECT 3 AS id, 4 AS n");
    assertThat(shop.failures()).contains("constraints.positive");
    assertThat(shop.rows("SELECT * FROM ~.m")).containsExactly("4|3");
  }

  @Test
  void everyFunctionOfSparkIsBuiltIn() {
    List<String> names = new ArrayList<>(shop.rows("SHOW SYSTEM FUNCTIONS"));
    names.removeAll(List.of("and", "between", "case", "in", "not", "or", "python_worker_logs"));
    assertBuiltIn(names);
  }
}
