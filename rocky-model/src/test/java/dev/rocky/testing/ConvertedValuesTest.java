package dev.rocky.testing;

import static dev.rocky.testing.Verdicts.assertVerdicts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.fixture.TestProject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No kind of test passes because the engine converted what it expects. */
class ConvertedValuesTest {
  /** A type, a value of it, and what tests expect. A wrong expectation starts with "!". */
  private static final String ON_BOTH =
      """
      INTEGER[] | ARRAY[3] | [3] | { sql = "ARRAY[1 + 2]" } | !{ sql = "ARRAY[2.5]" } | ![{ sql = "2.5" }]
      INTEGER[] | ARRAY[1, NULL] | { sql = "ARRAY[1, NULL]" } | !{ sql = "ARRAY[true, NULL]" } | ![true, { sql = "NULL" }]
      DECIMAL(38,2)[] | ARRAY[3] | [3.000] | { sql = "ARRAY[3.00]" } | !{ sql = "ARRAY[3.004]" } | ![3.004]
      DECIMAL(38,2) | 12345678901234567890.12 | { sql = "12345678901234567890.120" } | !{ sql = "12345678901234567890.124" }
      DECIMAL(38,20) | 0.5 | { sql = "CAST(0.5 AS DOUBLE PRECISION)" }
      DATE | '2025-03-01' | 2025-03-01 | { sql = "DATE '2025-03-01'" } | !"2025-03-01 10:00" | !{ sql = "'2025-03-01 10:00'" }
      DATE[] | ARRAY[DATE '2025-03-01'] | [2025-03-01] | { sql = "ARRAY[TIMESTAMP '2025-03-01 00:00:00']" } | !{ sql = "ARRAY[TIMESTAMP '2025-03-01 10:00:00']" }
      TIMESTAMP(0)[] | ARRAY[TIMESTAMP '2025-03-01'] | { sql = "ARRAY[TIMESTAMP '2025-03-01']" } | !{ sql = "ARRAY[TIMESTAMP '2025-03-01 00:00:00.4']" }
      REAL[] | ARRAY[3.1415927] | [3.14159265358979]
      BOOLEAN | true | true | { sql = "1 = 1" } | !1 | !{ sql = "1" }
      BOOLEAN[] | ARRAY[true] | [true] | ![1] | ![2] | !{ sql = "ARRAY[1]" }
      INTEGER | 1 | 1.0 | "1" | !true | !{ sql = "'1.4'" } | !{ sql = "true" }
      DOUBLE PRECISION | 1 | 1 | !true
      TEXT | '007' | "007" | { sql = "'007'" } | !{ sql = "7" }
      """;

  private static final String ON_DUCKDB =
      """
      MAP(TEXT, INTEGER) | MAP {'a': 3} | { a = 3 } | "{a=3.0}" | { sql = "MAP {'a': 3}" } | !{ a = 2.5 } | !"{a=2.5}" | !{ sql = "MAP {'a': 2.5}" }
      MAP(INTEGER, TEXT) | MAP {3: 'a'} | "{3=a}" | !"{2.5=a}"
      STRUCT(a INTEGER, b TEXT) | {'a': 1, 'b': '1.4, "x"'} | { b = '1.4, "x"', a = 1 } | !{ a = 1.4, b = '1.4, "x"' }
      STRUCT(a INTEGER, b TEXT) | {'a': 1, 'b': 'z'} | "{b: z, a: 1.0}" | { sql = "{'B': 'z', 'a': 1}" } | !"{a: 1.4, b: z}" | !{ sql = "{'a': 1, 'b': 'z', 'c': 1}" }
      STRUCT(n INTEGER, r REAL, t TIME)[] | [{'n': 1, 'r': 3.1415927, 't': TIME '01:30:00'}] | "[{n: 1, r: 3.14159265358979, t: '1:30'}]" | !"[{n: 1.4, r: 3.1415927, t: '01:30:00'}]"
      STRUCT(n INTEGER, d DATE, ok BOOLEAN) | {'n': 1, 'd': '2025-03-01', 'ok': true} | "{n: 1, d: 2025-3-1, ok: 1}" | !"{n: 1, d: '2025-03-01 10:00:00', ok: true}" | !{ n = 1, d = 2025-03-01, ok = 1 }
      INTEGER[] | [3] | "[3.0]" | !"[2.5]" | !{ sql = "'[2.5]'" }
      """;

  private static final String ON_POSTGRES =
      """
      price | ROW(1, 3.1415927, 'a, b') | '(1.0,3.14159265358979,"a, b")' | { note = "a, b", amount = 1, rate = 3.1415927 } | !'(1.004,3.1415927,"a, b")' | !{ sql = "ROW(1.004, 3.1415927, 'a, b')" }
      VARCHAR(3)[] | ARRAY['abc'] | "{abc}" | !{ sql = "ARRAY['abcd']" }
      BOOLEAN[] | ARRAY[true] | "{1}"
      """;

  @TempDir private Path directory;

  @Test
  void onDuckDb() {
    var project = new TestProject(directory);
    assertVerdicts(project, addTests(project, ON_BOTH + ON_DUCKDB, true));
  }

  @Test
  void onPostgres() {
    TestProject project =
        new TestProject(directory)
            .adapter("type = 'postgres'\ndatabase = 'shop'\n")
            .function(
                "nothing(x INTEGER) RETURNS INTEGER[]",
                "CAST(ARRAY[] AS INTEGER[])",
                "test = [{ args = [1], expect = { sql = 'ARRAY[]' } }]")
            .function(
                "flags(x INTEGER) RETURNS BOOLEAN[]",
                "ARRAY[x > 0]",
                "test = [{ args = [1], expect = { sql = \"'{1}'\" } }]")
            .function(
                "one(x INTEGER) RETURNS INTEGER[]",
                "ARRAY[x]",
                "test = [{ args = [3], expect = { sql = 'ARRAY[3.0]' } }]")
            .file(
                "data/setup.sql",
                "CREATE TYPE price AS (amount numeric(10,2), rate real, note text);");
    assertVerdicts(project, addTests(project, ON_BOTH + ON_POSTGRES, false));
  }

  @Test
  void keepsTheTolerance() {
    assertVerdicts(
        new TestProject(directory)
            .function(
                "same(x INTEGER) RETURNS INTEGER",
                "x",
                """
                test = [
                  { args = [3], expect = 2.6, tolerance = 0.4 },
                  { args = [3], expect = { sql = "2.6" }, tolerance = 0.4 },
                  { name = "wrong", args = [3], expect = { sql = "'2.6'" }, tolerance = 0.3 }]
                """),
        1);
  }

  @Test
  void readsACellAsTheTypeDoes() {
    assertVerdicts(
        new TestProject(directory)
            .function(
                "positive(x INTEGER) RETURNS BOOLEAN", "x > 0", "test = [{ cases = 'signs.csv' }]")
            .file("functions/signs.csv", "x,expect\n3,1\n0,0\n3,t\n"),
        0);
  }

  @Test
  void leavesOneForTrueWhereTheTargetHasBits() {
    assertVerdicts(
        new TestProject(directory)
            .onType("sqlserver")
            .model(
                "m",
                "SELECT CAST(1 AS BIT) AS v",
                "test = [{ name = 'bit', expect.rows = [{ v = 1 }] }]"),
        0);
  }

  @Test
  void namesTheValueAndTheType() {
    assertThat(
            LocalRuns.soleUnpassed(
                new TestProject(directory)
                    .function(
                        "positive(x INTEGER) RETURNS BOOLEAN",
                        "x > 0",
                        "test = [{ args = [3], expect = 1 }]")))
        .contains("positive(3) expected 1, which the type BOOLEAN cannot hold");
  }

  /** Tries each line as a function, a table function and a model. Gives the wrong tests' number. */
  private static int addTests(TestProject project, String lines, boolean withMacros) {
    int wrong = 0;
    int count = 0;
    for (String line : lines.lines().toList()) {
      List<String> cells = List.of(line.split(" \\| ", -1));
      String type = cells.get(0);
      String value = "CAST(%s AS %s)".formatted(cells.get(1), type);
      List<String> expected = cells.subList(2, cells.size());
      String name = "n" + count++;
      String ofRows = tests(expected, "args = [1], expect_rows = [{ v = %s }]");
      project
          .file("functions/f_" + name + ".sql", value)
          .file(
              "functions/f_" + name + ".toml",
              "returns = '%s'\n".formatted(type) + tests(expected, "expect = %s"))
          .model(
              "m_" + name,
              "SELECT " + value + " AS v",
              tests(expected, "expect.rows = [{ v = %s }]"))
          .file(
              "functions/t_" + name + ".sql",
              (withMacros
                      ? "CREATE MACRO t_%1$s(x) AS TABLE SELECT %3$s AS v"
                      : "CREATE FUNCTION t_%s(x int) RETURNS TABLE(k int, v %s) LANGUAGE sql AS $$ SELECT x, %s $$")
                  .formatted(name, type, value))
          .file("functions/t_" + name + ".toml", ofRows);
      wrong += 3 * (int) expected.stream().filter(each -> each.startsWith("!")).count();
    }
    return wrong;
  }

  private static String tests(List<String> expected, String keys) {
    List<String> tests = new ArrayList<>();
    for (String each : expected) {
      boolean isWrong = each.startsWith("!");
      tests.add(
          "{ name = '%s %s', %s }"
              .formatted(
                  isWrong ? "wrong" : "right",
                  tests.size(),
                  keys.formatted(each.substring(isWrong ? 1 : 0))));
    }
    return "test = [" + String.join(",\n", tests) + "]\n";
  }
}
