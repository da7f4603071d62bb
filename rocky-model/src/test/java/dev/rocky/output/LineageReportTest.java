package dev.rocky.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocky.compile.lineage.ColumnGraph;
import dev.rocky.diagnostic.UserError;
import dev.rocky.fixture.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LineageReportTest {
  @TempDir Path directory;

  private LineageReport trace(String model, String column) {
    TestProject project =
        new TestProject(directory)
            .sampleData("CREATE SCHEMA raw; CREATE TABLE raw.people (email VARCHAR, age INTEGER)")
            .function("mask(s VARCHAR) RETURNS VARCHAR", "md5(s)", "declassifies = true")
            .model("people", "SELECT * FROM raw.people", "[classification]\nemail = 'pii'")
            .model("cards", "SELECT mask(email) AS contact, email || age AS label FROM people")
            .model("print", "SELECT contact || label AS line FROM cards")
            .function(
                "size_of(k BIGINT) RETURNS BIGINT", "(SELECT cm FROM shop.sizes WHERE id = k)")
            .model("fitted", "SELECT size_of(1) AS cm")
            .model("blind", "SELECT * FROM elsewhere.things")
            .model("sized", "SELECT size FROM blind");
    var graph = new ColumnGraph(project.compile());
    return new LineageReport(
        graph, graph.choose(Optional.ofNullable(model), Optional.ofNullable(column)));
  }

  @Test
  void tracesAColumnBackToItsSources() {
    assertThat(String.join("\n", trace("print", "LINE").lines()))
        .isEqualTo(
            """
            print.line  String  [pii]
              comes from
                cards.contact  String
                  people.email  String  [pii]
                    raw.people.email
                cards.label  String  [pii]
                  people.email (as above)
                  people.age  Int32
                    raw.people.age
              is used by no known column""");
  }

  @Test
  void tracesASourceColumnToItsUses() throws IOException {
    LineageReport report = trace(null, "raw.people.age");
    report.write(directory);
    assertThat(report.lines())
        .map(String::strip)
        .containsExactly(
            "raw.people.age",
            "is used by",
            "people.age  Int32",
            "cards.label  String  [pii]",
            "print.line  String  [pii]");
    assertThat(Files.readString(directory.resolve("lineage.json")))
        .containsIgnoringWhitespaces(
            "{\"column\": \"print.line\", \"via\": \"cards.label\", \"depth\": 3}");
  }

  @Test
  void followsAStarOverAnUnknownSourceBothWays() {
    assertThat(trace("sized", null).lines())
        .map(String::strip)
        .containsSequence("blind.size", "elsewhere.things.size");
    assertThat(trace("elsewhere.things", "size").lines())
        .map(String::strip)
        .containsSequence("blind.size", "sized.size  Unknown");
  }

  @Test
  void suggestsNearNames() {
    assertThatThrownBy(() -> trace("card", "label"))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("Did you mean cards?");
    assertThatThrownBy(() -> trace("cards", "lable")).hasMessageContaining("Did you mean label?");
    assertThatThrownBy(() -> trace(null, null)).hasMessageContaining("-Drocky.column");
  }

  @Test
  void followsAColumnThatOnlyAFunctionReads() {
    assertThat(trace("fitted", "cm").lines()).map(String::strip).contains("shop.sizes.cm");
    assertThat(trace("shop.sizes", "cm").lines()).anyMatch(line -> line.contains("fitted.cm"));
  }
}
