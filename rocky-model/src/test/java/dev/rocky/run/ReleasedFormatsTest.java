package dev.rocky.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.result.CompiledNode;
import dev.rocky.compile.select.Baselines;
import dev.rocky.compile.select.SelectionRequest;
import dev.rocky.output.PlanJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Opens what a released plugin stored: state tables, a saved plan and a compile.json. */
class ReleasedFormatsTest {
  private static final Path STORED = Path.of("src/test/resources/released/format-1");
  private static final Map<String, String> FINGERPRINTS =
      Map.of(
          "kg", "076e418251143bb6ccbf2ca88c90114d68da3a0babb52a5ff16715a8f125d9cb",
          "postage", "b7f6c3ee886fafa618d6b55370511ef8422cd14b6957f7c1512e07e5f96175e2",
          "arrivals", "c4dda6df7e0bcfbe16460a0529266b919d37f3f12d1589edae3fda96db5337bc",
          "by_zone", "79a11135557c2b50829dfb4403cf349f2944cfc960783df018252dfecf1245f5",
          "daily", "b3282d61fbb07d579bfc6eb222786c7d51704e918f49dee2b086f0e8e26972f7",
          "dear", "38334454c6c95ce8bd59c62b61861b5f45c94dd002e22bb74693946139ed0d04",
          "history", "b99761676c5dadbb604a886ed09671ca3ee4fe75ff6c605465973b73ef2e2d0c",
          "priced", "2b363f63071676d44c75e0454a20c23a3d319711ee6ce3bbba772dec41cc3a6d",
          "sent", "320234f983db78e8062e32d482bb840a3764af3b0832f223f2afb7e25a6abf19",
          "zones", "a62ac13bbce675525d9a462ee231412453c70d3cf253b0c428b0836a3cec7dac");

  @TempDir Path directory;

  @Test
  void fingerprintsStayAndNothingDiffersFromTheCompileJson() throws IOException {
    try (Stage stage = restore(Stage.Engine.DUCKDB)) {
      Compilation compilation = stage.compile();

      assertThat(
              Stream.concat(compilation.functions().stream(), compilation.models().stream())
                  .collect(
                      Collectors.toMap(CompiledNode::name, node -> node.fingerprint().value())))
          .isEqualTo(FINGERPRINTS);
      assertThat(
              SelectionRequest.select("state:modified state:new")
                  .resolve(
                      compilation, Baselines.file(STORED.resolve("compile.json")), stage.console)
                  .nodes())
          .isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource
  void theStateHasNoDriftAndTheNextDeployGoesOnFromIt(Stage.Engine engine) throws IOException {
    try (Stage stage = restore(engine)) {
      assertThat(stage.drift()).isEmpty();
      assertThat(stage.deploy("state:modified+")).isEmpty();
      assertThat(stage.deploySkipping()).doesNotContain("kg", "postage", "dear", "zones");

      stage.execute("DELETE FROM raw.parcels WHERE id = 1");
      assertThat(stage.deploy()).hasSize(9);
      assertThat(stage.rows("SELECT id FROM marts.history ORDER BY 1")).containsExactly("1", "2");
      assertThat(stage.rows("SELECT count(*) FROM marts.daily")).containsExactly("2");
      assertThat(stage.drift()).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource
  void itsSeedsNeedNoFlagAndItsKeptRowsAreGuarded(Stage.Engine engine) throws IOException {
    try (Stage stage = restore(engine)) {
      stage.seed();
      assertThat(stage.deploy("state:modified+")).isEmpty();

      stage.project.file("models/history.toml", "").file("models/zones.toml", Stage.VIEW);
      stage.execute("DROP VIEW marts.dear; CREATE TABLE marts.dear AS SELECT 1 AS n");
      assertThat(Stage.statuses(stage.attempt()))
          .contains("history failed", "dear failed", "zones built");
    }
  }

  @Test
  void theSavedPlanIsApplied() throws IOException {
    try (Stage stage = restore(Stage.Engine.DUCKDB)) {
      stage.execute("UPDATE raw.parcels SET grams = 4000 WHERE id = 2");

      RunResult result = stage.apply(PlanJson.read(STORED.resolve("plan.json")));

      assertThat(result.results()).hasSize(9).allMatch(Result::succeeded);
      assertThat(stage.rows("SELECT price FROM marts.dear")).containsExactly("20.0");
    }
  }

  private Stage restore(Stage.Engine engine) throws IOException {
    FileUtils.copyDirectory(STORED.resolve("project").toFile(), directory.toFile());
    var stage = new Stage(engine, directory);
    if (engine == Stage.Engine.POSTGRES) {
      stage.execute(Files.readString(STORED.resolve("postgres.sql")));
    } else {
      try (var file = new GZIPInputStream(Files.newInputStream(STORED.resolve("test.duckdb.gz")))) {
        Files.copy(file, directory.resolve("test.duckdb"));
      }
    }
    return stage;
  }
}
