package dev.rocky.output;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.select.Baseline;
import dev.rocky.compile.select.SelectionRequest;
import dev.rocky.diagnostic.Progress;
import dev.rocky.fixture.TestProject;
import dev.rocky.graph.NodeId;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompileOutputTest {
  private TestProject project;

  @BeforeEach
  void start(@TempDir Path directory) {
    project =
        new TestProject(directory)
            .function(
                "grams_to_kg(grams BIGINT) RETURNS DOUBLE",
                "grams / 1000.0",
                "description = 'In \"kg\"'")
            .model("parcels", "SELECT 2500 AS weight", "target = { schema = \"staging\" }")
            .model(
                "marts/shipments",
                "SELECT grams_to_kg(weight) AS kg FROM parcels",
                "tags = { team = \"ops\" }");
  }

  private JsonNode write(SelectionRequest request) throws IOException {
    Compilation compilation = project.compile();
    Path output = project.directory().resolve("target");
    CompileOutput.write(
        compilation, request.resolve(compilation, Baseline.NONE, Progress.SILENT), output);
    return new ObjectMapper().readTree(output.resolve("compile.json").toFile());
  }

  @Test
  void describesModelsAndFunctions() throws IOException {
    JsonNode json = write(SelectionRequest.NONE);

    assertThat(json.path("format_version").intValue()).isEqualTo(1);
    assertThat(json.path("models").intValue()).isEqualTo(2);
    assertThat(json.path("execution_layers").intValue()).isEqualTo(2);
    assertThat(json.at("/functions/0/signature").asText())
        .isEqualTo("grams_to_kg(grams BIGINT) RETURNS DOUBLE");
    assertThat(json.at("/functions/0/description").asText()).isEqualTo("In \"kg\"");
    assertThat(json.at("/functions/0/called_by")).hasToString("[\"shipments\"]");
    assertThat(json.at("/models_detail/1/target"))
        .hasToString("{\"catalog\":\"test\",\"schema\":\"main\",\"table\":\"shipments\"}");
    assertThat(json.at("/models_detail/1/tags")).hasToString("{\"team\":\"ops\"}");
    assertThat(json.at("/models_detail/1/depends_on")).hasToString("[\"parcels\"]");
    assertThat(project.read("target/compiled/models/marts/shipments.sql"))
        .contains("FROM staging.parcels");
    assertThat(project.read("target/compiled/functions/grams_to_kg.sql"))
        .startsWith("CREATE OR REPLACE MACRO");
  }

  @Test
  void aModelThatBreaksLeavesNoOldSqlBehind() throws IOException {
    write(SelectionRequest.NONE);
    project.model("marts/shipments", "SELECT grams_to_kg(1, 2) AS kg");

    JsonNode json = write(SelectionRequest.NONE);

    assertThat(json.path("has_errors").booleanValue()).isTrue();
    assertThat(json.at("/diagnostics/0/model").asText()).isEqualTo("shipments");
    assertThat(json.at("/diagnostics/0/span"))
        .hasToString("{\"file\":\"models/marts/shipments.sql\",\"line\":1,\"col\":8}");
    assertThat(project.directory().resolve("target/compiled/models/marts/shipments.sql"))
        .doesNotExist();
    assertThat(write(SelectionRequest.model("parcels")).path("diagnostics")).isEmpty();
  }

  @Test
  void aFunctionIsDescribedWithItsCallersAndItsStatement() {
    Compilation compilation = project.compile();

    assertThat(NodeDescription.of(compilation, NodeId.function("grams_to_kg")).lines())
        .startsWith("function grams_to_kg(grams BIGINT) RETURNS DOUBLE", "  description  In \"kg\"")
        .contains("  called by    model shipments")
        .anyMatch(line -> line.startsWith("  on default   CREATE OR REPLACE MACRO"));
  }
}
