package dev.rocky.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.select.Baselines;
import dev.rocky.compile.select.Selection;
import dev.rocky.compile.select.SelectionRequest;
import dev.rocky.graph.NodeId;
import dev.rocky.output.CompileOutput;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MetadataTest extends OnBothEngines {
  @BeforeEach
  void deployAndEditADescription() {
    project
        .append("rocky.toml", "[pipeline.main.source_versions]\n\"raw.parcels\" = \"SELECT 1\"\n")
        .model("inlined", "SELECT kg(1000) AS kg", "[strategy]\ntype = 'ephemeral'\n")
        .model(
            "kept", "SELECT kg FROM inlined", "[strategy]\ntype = 'merge'\nunique_key = ['kg']\n");
    stage.deploy();
    Compilation before = stage.compile();
    CompileOutput.write(before, Selection.everything(before), directory.resolve("earlier"));
    describe("Kilograms", "");
  }

  @Test
  void aDescriptionIsAppliedAndRebuildsNoCaller() {
    assertThat(stage.drift()).containsExactly("outdated kg");
    assertThat(stage.deploy("state:modified+")).containsExactly("kg");
    assertThat(stage.log).noneMatch(line -> line.contains("old logic"));
    assertThat(
            stage.rows(
                stage.postgres == null
                    ? "SELECT comment FROM duckdb_functions() WHERE function_name = 'kg'"
                    : "SELECT obj_description(CAST('util.kg' AS regproc))"))
        .containsExactly("Kilograms");
    assertThat(stage.drift()).isEmpty();

    describe("Metric kilograms", "");
    assertThat(stage.deploySkipping()).containsExactly("kg");
    describe("Metric kilograms", "strict = true");
    assertThat(stage.deploy("state:modified")).contains("kg", "billed", "weights", "kept");
  }

  @Test
  void anEarlierCompileJsonTellsMetadataFromLogic() {
    assertThat(modifiedSinceTheFile()).containsExactly("kg");
    stage.kg("grams / 10");
    assertThat(modifiedSinceTheFile()).contains("kg", "billed", "weights", "heavy", "kept");
  }

  private void describe(String description, String more) {
    project.function(
        "kg(grams BIGINT) RETURNS BIGINT",
        "grams / 1000",
        "deterministic = true\ndescription = '" + description + "'\n" + more);
  }

  private List<String> modifiedSinceTheFile() {
    return SelectionRequest.select("state:modified+")
        .resolve(
            stage.compile(),
            Baselines.file(directory.resolve("earlier/compile.json")),
            stage.console)
        .nodes()
        .stream()
        .map(NodeId::name)
        .toList();
  }
}
