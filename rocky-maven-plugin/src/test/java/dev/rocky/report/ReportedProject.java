package dev.rocky.report;

import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.fixture.TestProject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** A test's project, and the report of it. */
record ReportedProject(TestProject files) {
  /** Breaks out of text, of an attribute and of a script, if it is not escaped. */
  static final String MARKUP =
      "</script>'><img src=x onerror=alert(1)>&amp; $relativePath {{root}}";

  /** A source, two functions and three models, in two chains that meet. */
  static ReportedProject parcels(Path directory) {
    return new ReportedProject(
        new TestProject(directory)
            .function("kilo(n BIGINT) RETURNS DOUBLE", "n / 1000.0")
            .function(
                "grams_to_kg(grams BIGINT) RETURNS DOUBLE",
                "kilo(grams)",
                """
                description = "Whole grams as kilograms"
                [[test]]
                name = "half a kilo"
                args = [500]
                expect = 0.5
                """)
            .model("weights", "-- As weighed\nSELECT id, weight, sender FROM raw.parcels")
            .model("shipments", "SELECT id, sender,\n  grams_to_kg(weight) AS kg\nFROM weights")
            .model("totals", "SELECT sum(kg) AS kg FROM shipments"));
  }

  /** Puts {@link #MARKUP} in a description, SQL, names, a diagnostic and a test's result. */
  void addMarkup() {
    files
        .function(
            "marked(n BIGINT) RETURNS BIGINT",
            "n -- " + MARKUP,
            "description = \"%s\"".formatted(MARKUP))
        .model("marks", "SELECT marked(1, 2) AS \"%1$s\" FROM \"%1$s\"".formatted(MARKUP))
        .file(
            "target/rocky/test.json",
            """
            {"format_version": 1, "results": [
              {"name": "%1$s", "kind": "unit", "subject": "marks", "status": "failed", "message": "%1$s"}]}
            """
                .formatted(MARKUP));
  }

  void addReadersOfTotals(int count) {
    for (int reader = 0; reader < count; reader++) {
      files.model("reader_" + (1000 + reader), "SELECT kg FROM totals");
    }
  }

  Report report(List<CompiledTarget> otherTargets) throws IOException {
    Path results = files.directory().resolve("target/rocky");
    return new Report(
        new Report.Contents("parcels", files.compile(), otherTargets, results, time -> false));
  }

  void write() throws IOException {
    report(List.of()).write(folder());
  }

  Path folder() {
    return files.directory().resolve("target/site/rocky");
  }

  Path file(String path) {
    return folder().resolve(path);
  }

  Document page(String path) throws IOException {
    return Jsoup.parse(file(path), "UTF-8", file(path).toUri().toString());
  }
}
