package dev.rocky.compile.check.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocky.compile.render.FinalSql;
import dev.rocky.compile.request.WarningPolicy;
import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.result.CompiledModel;
import dev.rocky.compile.result.CompiledNode;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.UserError;
import dev.rocky.fixture.TestProject;
import dev.rocky.graph.NodeId;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CallCheckTest {
  private static final String IN_UTIL = "[target]\nschema = \"util\"";

  private TestProject project;

  @BeforeEach
  void start(@TempDir Path directory) {
    project = new TestProject(directory).function("twice(n BIGINT) RETURNS BIGINT", "n * 2");
  }

  private List<String> errors() {
    return project.compile().diagnostics().stream()
        .filter(Diagnostic::isError)
        .map(Diagnostic::message)
        .toList();
  }

  private CompiledModel model() {
    return project.compile().models().get(0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT TWICE(1, 2) AS n",
        "SELECT 1 AS n FROM t JOIN u ON twice(1, 2) = 2",
        "SELECT 1 AS n FROM t ORDER BY sum(1) OVER (PARTITION BY twice([1, 2], (3, 4)))",
        "WITH c AS (SELECT 1 AS n FROM t HAVING twice(',', ')') > 0) FROM c",
        "SELECT ?? this does not parse ?? twice(1, 2)"
      })
  void argumentsAreCountedAnywhere(String sql) {
    project.model("m", sql);

    assertThat(errors()).containsExactly("twice takes 1 argument, but this call passes 2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 'twice(1, 2)' AS twice -- twice()",
        "WITH twice(a, b) AS (SELECT 1, 2) SELECT a FROM twice",
        "SELECT other.twice(1, 2) AS n"
      })
  void whatOnlyLooksLikeACallIsNone(String sql) {
    project.model("m", sql);

    assertThat(errors()).isEmpty();
    assertThat(model().calls()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "half(4), true, 1",
    "UTIL.half(4), true, 0",
    "other.half(4), false, 0",
    "cat.util.half(4), false, 0"
  })
  void everyQualifierMustFitTheTarget(String call, boolean ours, int warnings) {
    project
        .function("half(n BIGINT) RETURNS DOUBLE", "n / 2", IN_UTIL)
        .model("m", "SELECT " + call + " AS n");

    assertThat(model().calls()).hasSize(ours ? 1 : 0);
    assertThat(project.findings()).filteredOn(line -> line.contains("W051")).hasSize(warnings);
  }

  @Test
  void aBareCallIsTheIntendedStyleUnderDefaultsAndIsSentQualified() {
    project.file("functions/_defaults.toml", IN_UTIL).model("m", "SELECT twice(4) AS n");
    CompiledTarget target = project.compile().targets().get(0);

    assertThat(project.findings()).isEmpty();
    assertThat(FinalSql.of(target, target.models().get(0))).contains("SELECT util.twice(4) AS n\n");
  }

  @Test
  void aFunctionNamedLikeABuiltInIsIgnored() {
    project
        .function("Round(n BIGINT) RETURNS BIGINT", "0")
        .model("m", "SELECT round(1.25, 1) AS n");

    assertThat(project.findings())
        .singleElement()
        .asString()
        .contains("W051 Round is built into DuckDB");
    assertThat(project.compile().functions())
        .extracting(CompiledNode::name)
        .containsExactly("twice");
  }

  @Test
  void anInvalidFunctionIsReportedOnceInEachCallerWithoutCounting() {
    project
        .file("functions/twice.sql", "n; DROP TABLE t")
        .model("m", "SELECT twice(1, 2) AS a, twice(3) AS b");

    assertThat(errors())
        .containsExactly(
            "a body is one expression, but more follows this ;",
            "twice cannot be called, because its definition has an error");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "scaled()|scaled takes 1 to 2 arguments, but this call passes 0",
        "scaled(1, facter => 2)|scaled has no argument named facter",
        "scaled(1, n => 2)|scaled is given n twice",
        "scaled(factor => 2)|this call gives scaled no n"
      })
  void defaultsAndNamesAreChecked(String call, String message) {
    project.function("scaled(n BIGINT, factor BIGINT DEFAULT 10) RETURNS BIGINT", "n * factor");
    project.model(
        "m", "SELECT scaled(1) AS fine, scaled(factor => 1, n => 2) AS too, " + call + " AS n");

    assertThat(errors()).containsExactly(message);
  }

  @Test
  void aMissingVariableIsNamedAndPlacesStayThoseOfTheFile() {
    project.model("m", "SELECT '@var(zone)' AS zone, twice(@var(n, 1), 2) AS n");

    assertThat(project.findings()).anyMatch(line -> line.startsWith("models/m.sql:[1,9] E028"));
    assertThat(
            project
                .compile(project.request().withVars(Map.of("zone", "a long name")))
                .diagnostics())
        .extracting(Diagnostic::headline)
        .containsExactly("models/m.sql:[1,30] E051 twice takes 1 argument, but this call passes 2");
  }

  @Test
  void aDeniedWarningStopsItsModelAndAnAllowedOneIsSilent() {
    project
        .function("half(n BIGINT) RETURNS DOUBLE", "n / 2", IN_UTIL)
        .model("m", "SELECT half(4) AS n");

    Compilation denied = compileWith(List.of("warnings"), List.of());
    assertThat(denied.targets().get(0).node(NodeId.model("m")).error()).isPresent();
    assertThat(compileWith(List.of("warnings"), List.of("w051, W001")).diagnostics()).isEmpty();
    assertThat(compileWith(List.of("W051"), List.of("warnings")).hasErrors()).isTrue();
    assertThatThrownBy(() -> compileWith(List.of(), List.of("E051"))).isInstanceOf(UserError.class);
  }

  private Compilation compileWith(List<String> deny, List<String> allow) {
    return project.compile(project.request().withWarnings(WarningPolicy.of(deny, allow)));
  }
}
