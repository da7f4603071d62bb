package dev.rocky.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.select.Baselines;
import dev.rocky.compile.select.Selection;
import dev.rocky.compile.select.SelectionRequest;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.output.CompileOutput;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.state.Destination;
import org.junit.jupiter.api.Test;

class RemovedNodesTest extends OnBothEngines {
  @Test
  void aLeftOverTableFeedsNoReader() {
    project.model("top", "SELECT n FROM marts.other");
    stage.deploy();
    project.delete("models/other.sql").model("renamed", "SELECT 8 AS n");
    assertThat(Stage.statuses(stage.attempt())).contains("renamed built", "top failed");
    assertThat(stage.said("top"))
        .contains("models/top.sql:[1,15] E513", "marts.other", "model other");
    assertThat(
            stage.attempt("top", PlanOptions.usual().to(Destination.branch("pr"))).firstFailure())
        .contains("E513");

    project.model(
        "top", "SELECT n FROM marts.other", "[[sources]]\nschema = 'marts'\ntable = 'other'\n");
    stage.deploy();
  }

  @Test
  void aLeftOverFunctionIsNamedAndAnswersNoCall() {
    project.model("other", "SELECT util.kg(1000) AS n");
    stage.function("spare(n BIGINT) RETURNS BIGINT", "n").deploy("*");
    project.delete("functions/spare.sql", "functions/spare.toml");
    assertThat(stage.deploy("state:modified+")).isEmpty();
    assertThat(stage.log)
        .anyMatch(line -> line.contains("util.spare") && line.contains("left over"));

    project.delete("functions/kg.sql", "functions/kg.toml");
    assertThat(Stage.statuses(stage.attempt()))
        .contains("other failed", "billed failed", "weights blocked");
    assertThat(stage.said("other")).contains("E513 this calls util.kg");
  }

  @Test
  void withNoEarlierStateACallIntoTheProjectsSchemaIsAWarning() {
    project
        .model("other", "SELECT util.kg(1) AS n, theirs.kg(1) AS m")
        .delete("functions/kg.sql", "functions/kg.toml");
    assertThat(stage.compile().diagnostics())
        .filteredOn(each -> each.subject().name().equals("other"))
        .singleElement()
        .satisfies(each -> assertThat(each.headline()).contains("W057 util.kg"));
  }

  @Test
  void anEarlierCompileJsonShowsItWithNoConnection() {
    project.model("top", "SELECT util.kg(n) AS n FROM other");
    Compilation before = stage.compile();
    CompileOutput.write(before, Selection.everything(before), directory.resolve("earlier"));
    project.delete("models/other.sql", "functions/kg.sql", "functions/kg.toml");

    Compilation after = stage.compile();
    Selection selection =
        SelectionRequest.select("state:modified+")
            .resolve(
                after, Baselines.file(directory.resolve("earlier/compile.json")), stage.console);
    assertThat(selection.diagnostics(after))
        .filteredOn(Diagnostic::isError)
        .extracting(error -> error.code() + " " + error.subject().name())
        .containsExactlyInAnyOrder("E513 top", "E513 top", "E513 billed");
  }
}
