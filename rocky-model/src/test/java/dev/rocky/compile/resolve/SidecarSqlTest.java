package dev.rocky.compile.resolve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.compile.fingerprint.Fingerprint;
import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.fixture.TestProject;
import dev.rocky.graph.NodeId;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SidecarSqlTest {
  private static final NodeId TWICE = NodeId.function("twice");
  private static final NodeId MODEL = NodeId.model("m");

  private TestProject project;

  @BeforeEach
  void start(@TempDir Path directory) {
    project =
        new TestProject(directory)
            .function("twice(n BIGINT) RETURNS BIGINT", "n * 2")
            .function("same(n BIGINT) RETURNS BIGINT", "n")
            .model("m", "SELECT same(1) AS n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tests = [{ type = 'expression', expression = '%s > 0' }]",
        "tests = [{ type = 'unique_expr', key_expr = '%s' }]",
        "tests = [{ type = 'not_null', column = 'n', filter = '%s > 0' }]",
        "test = [{ stub = [{ function = 'same', body = '%s' }], expect.rows = [] }]",
        "test = [{ expect.rows = [{ n = [{ sql = '%s' }] }] }]"
      })
  void aCallInAModelsTestIsCheckedAndIsAnEdgeButNoLogic(String sidecar) {
    Fingerprint untested = target().node(MODEL).fingerprint();
    for (String call : List.of("twice(1, 2)", "(1).twice(2)")) {
      project.file("models/m.toml", "\n" + sidecar.formatted(call));
      assertThat(project.findings())
          .singleElement()
          .asString()
          .startsWith(
              "models/m.toml:[2," + sidecar.indexOf("%s") + "] E051 twice takes 1 argument");
    }

    project.file("models/m.toml", sidecar.formatted("twice(1)"));
    Compilation compilation = project.compile();
    CompiledTarget target = compilation.targets().get(0);
    assertThat(compilation.diagnostics()).isEmpty();
    assertThat(compilation.dependents(TWICE)).containsExactly(MODEL);
    assertThat(target.node(MODEL).calls()).containsExactly("same", "twice");
    assertThat(target.node(MODEL).fingerprint()).isEqualTo(untested);
    assertThat(target.neededFunctions().contains(TWICE))
        .as("a deploy runs only assertions")
        .isEqualTo(sidecar.startsWith("tests"));
  }

  @Test
  void aWrongCallInAFunctionsTestSaysNothingAgainstItsCallers() {
    project.function(
        "same(n BIGINT) RETURNS BIGINT",
        "n",
        "test = [{ args = [1], expect = { sql = 'twice()' } }]");
    assertThat(project.findings())
        .singleElement()
        .asString()
        .startsWith("functions/same.toml:[2,40] E051 twice takes 1 argument");
  }

  @Test
  void aCallInADefaultIsLogic() {
    project.function("same(n BIGINT DEFAULT twice(1)) RETURNS BIGINT", "n");
    Fingerprint before = target().node(MODEL).fingerprint();
    project.file("functions/twice.sql", "n + n");
    assertThat(project.findings()).isEmpty();
    assertThat(target().node(MODEL).fingerprint().value()).isNotEqualTo(before.value());

    project.function("twice(n BIGINT DEFAULT same(1)) RETURNS BIGINT", "n * 2");
    assertThat(project.findings())
        .anyMatch(
            each -> each.startsWith("functions/twice.toml") && each.contains("depends on itself"));
  }

  @Test
  void aWrongCallInADefaultIsReportedOnce() {
    project.function(
        "other(n BIGINT DEFAULT twice()) RETURNS BIGINT", "n", "test = [{ expect = 1 }]");
    assertThat(project.findings())
        .singleElement()
        .asString()
        .startsWith("functions/other.toml:[6,11] E051 twice takes 1 argument");
  }

  @ParameterizedTest
  @ValueSource(strings = {"dice()", "epoch_ms(now())"})
  void aVolatileDefaultKeepsACallerFromBeingSkipped(String value) {
    project.function("dice() RETURNS BIGINT", "random() * 6").model("m", "SELECT same() AS n");
    project.function("same(n BIGINT DEFAULT twice(1)) RETURNS BIGINT", "n");
    assertThat(target().node(MODEL).deterministic()).isTrue();
    project.function("same(n BIGINT DEFAULT " + value + ") RETURNS BIGINT", "n");
    assertThat(target().node(MODEL).deterministic()).isFalse();
  }

  private CompiledTarget target() {
    return project.compile().targets().get(0);
  }
}
