package dev.rocky.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.compile.Compiler;
import dev.rocky.compile.request.CompileRequest;
import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.select.Selection;
import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.fixture.TestProject;
import dev.rocky.incremental.IncrementalOutput;
import dev.rocky.plan.Planner;
import dev.rocky.plan.preview.Preview;
import dev.rocky.plan.preview.SavedPlan;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.plan.step.TargetReader;
import dev.rocky.warehouse.session.Drivers;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No file that a goal writes holds an adapter's secret, or a variable that is named like one. */
class SecretsTest {
  private static final String PASSWORD = "correct-horse";

  @ParameterizedTest
  @ValueSource(strings = {"PW", "COPY_OF_PW"})
  void noSettingCanShowASecret(String variable, @TempDir Path directory) throws IOException {
    var project =
        new TestProject(directory.resolve("project"))
            .adapter("type = 'postgres'\nusername = '${WHO}'\npassword = '${PW}'\n")
            .function(
                "h(s TEXT) RETURNS TEXT",
                "md5(s)",
                "description = '${%s} of ${WHO}'".formatted(variable))
            .model(
                "m",
                "SELECT h('@var(api_key)' || '@var(note)') AS k, '@var(region)' AS r",
                "tags.owner = '${" + variable + "}'");
    CompileRequest request =
        CompileRequest.of(
                project.directory(), Map.of("PW", PASSWORD, "COPY_OF_PW", PASSWORD, "WHO", "ann"))
            .withVars(Map.of("api_key", "battery-staple", "note", PASSWORD, "region", "north"));
    Path output = directory.resolve("target");

    Compilation compilation =
        new Compiler(Drivers.CLASS_PATH, Optional.of(output)).compile(request);
    Selection all = Selection.everything(compilation);
    new IncrementalOutput(output, output).write(request, compilation, all);
    var preview =
        new Preview(
            Planner.plan("shop", compilation, all, PlanOptions.usual(), TargetReader.OFFLINE));
    new PlanText(preview, "Plan").write(output);
    PlanJson.writePreview(SavedPlan.of(compilation, all, PlanOptions.usual(), preview), output);

    assertThat(compilation.project().adapter("default").settings().require("password"))
        .isEqualTo(PASSWORD);
    assertThat(compilation.diagnostics())
        .extracting(Diagnostic::code)
        .containsExactly(Code.SECRET_IN_SETTING, Code.SECRET_IN_SETTING);
    assertThat(output.resolve("plan.sql"))
        .content()
        .contains("'@var(api_key)'", "'north'", "} of ann");
    for (File file : FileUtils.listFiles(output.toFile(), null, true)) {
      assertThat(file)
          .content(StandardCharsets.ISO_8859_1)
          .doesNotContain(PASSWORD, "battery-staple");
    }
  }
}
