package dev.rocky.plan.preview;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.select.Selection;
import dev.rocky.diagnostic.UserError;
import dev.rocky.fixture.TestProject;
import dev.rocky.output.PlanJson;
import dev.rocky.output.PlanText;
import dev.rocky.plan.Planner;
import dev.rocky.plan.step.PartitionChoice;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.plan.step.Step;
import dev.rocky.plan.step.TargetReader;
import dev.rocky.state.Destination;
import dev.rocky.warehouse.Warehouses;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PreviewTest {
  @TempDir Path directory;
  private TestProject project;

  @BeforeEach
  void writeProject() {
    project =
        new TestProject(directory)
            .model("totals", "SELECT 1 AS n -- one", "[target]\nschema = \"marts\"\n");
  }

  static List<String> types() {
    return Warehouses.types();
  }

  @ParameterizedTest
  @MethodSource("types")
  void needsNoConnectionAndNoCredential(String type) {
    project.adapter("type = \"" + type + "\"\npassword = \"${UNSET}\"\n");
    assertThat(preview(PlanOptions.usual()).statements())
        .extracting(Preview.Entry::purpose)
        .contains("create_schema", "create_table");
  }

  @Test
  void listsFunctionsBeforeModelsAndSaysWhy() throws IOException {
    project
        .function("half(n DOUBLE) RETURNS DOUBLE", "n / 2")
        .function("published() RETURNS INTEGER", "1", "publish = true")
        .function("idle() RETURNS INTEGER", "1")
        .model("halves", "SELECT half(n) AS h FROM totals")
        .model("broken", "SELECT half() AS h")
        .model("after_broken", "SELECT h FROM broken");
    Preview preview = preview(PlanOptions.usual());
    assertThat(preview.statements())
        .extracting(each -> each.purpose() + " " + each.name())
        .containsExactly(
            "create_schema marts",
            "create_function half",
            "create_function published",
            "create_table totals",
            "create_table halves");
    assertThat(preview.isValid()).isFalse();

    new PlanText(preview, "Plan").write(directory);
    assertThat(project.read("plan.sql"))
        .contains("-- model totals: it is not on the target yet\n")
        .doesNotContain("-- one;");
    assertThat(project.read("plan.md"))
        .contains("2 functions and 2 models to build, 2 that cannot be built, in 5 statements.")
        .contains(
            "| **blocked** | model after_broken | after_broken | depends on model broken, which cannot be built |");
  }

  @Test
  void aChainOfFiveThousandModelsIsPlannedInOrder() throws IOException {
    for (int n = 0; n < 5_000; n++) {
      project.model("m" + n, "SELECT n FROM " + (n == 0 ? "totals" : "m" + (n - 1)));
    }
    Preview preview = preview(PlanOptions.usual());
    List<Step> steps = preview.plan().steps();
    new PlanText(preview, "Plan").write(directory);
    assertThat(steps).hasSize(5_002).allMatch(step -> step.needs().size() <= 2);
    assertThat(steps.get(5_001).id().name()).isEqualTo("m4999");
    assertThat(project.read("plan.md"))
        .hasSizeLessThan(65_536)
        .endsWith(" more.\n\nThe statements are in plan.sql.\n");
  }

  @Test
  void aNameThatWouldBeCutShortIsRefused() {
    project.onType("postgres").model("m".repeat(63), "SELECT 1 AS n");
    assertThatThrownBy(() -> preview(PlanOptions.usual().to(new Destination("", "_s"))))
        .hasMessageContaining("63 bytes");
    assertThatThrownBy(() -> Destination.branch("a;b"))
        .hasMessageContaining("cannot name a branch");
  }

  @Test
  void onlyAnIntactConnectedPlanCanBeRead() {
    Compilation compilation = project.compile();
    PlanOptions options =
        PlanOptions.usual()
            .to(Destination.branch("b"))
            .deferring()
            .computing(new PartitionChoice(PartitionChoice.Mode.RANGE, "2024", "2025", 2));
    SavedPlan plan =
        SavedPlan.of(compilation, Selection.everything(compilation), options, preview(options));
    Path file = directory.resolve(PlanJson.FILE);
    assertThatThrownBy(() -> PlanJson.read(file)).hasMessageContaining("does not exist");
    PlanJson.writePreview(plan, directory);
    assertThatThrownBy(() -> PlanJson.read(file)).hasMessageContaining("offline preview");

    PlanJson.writeConnected(plan, directory);
    String json = project.read(PlanJson.FILE);
    project.file(PlanJson.FILE, "\uFEFF" + json.replace("\n", "\r\n"));
    assertThat(PlanJson.read(file)).isEqualTo(plan);
    Map.of(
            json.substring(0, json.length() / 2),
            "not valid JSON",
            "",
            "not a plan.json",
            json.replace("\"format_version\": 1", "\"format_version\": 2"),
            "newer plugin",
            json.replace("SELECT 1", "SELECT 2"),
            "was edited",
            json.replace("\"schema\": \"branch__b\"", "\"schema\": \"\""),
            "was edited",
            json.replace("as_declared", "sometimes"),
            "is corrupt")
        .forEach(
            (damaged, cause) -> {
              project.file(PlanJson.FILE, damaged);
              assertThatThrownBy(() -> PlanJson.read(file))
                  .isInstanceOf(UserError.class)
                  .hasMessageContaining(cause);
            });
  }

  private Preview preview(PlanOptions options) {
    Compilation compilation = project.compile();
    return new Preview(
        Planner.plan(
            "shop", compilation, Selection.everything(compilation), options, TargetReader.OFFLINE));
  }
}
