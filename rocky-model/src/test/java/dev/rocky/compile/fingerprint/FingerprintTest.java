package dev.rocky.compile.fingerprint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.compile.result.Compilation;
import dev.rocky.fixture.RandomProject;
import dev.rocky.fixture.TestProject;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FingerprintTest {
  private record Change(String ending, String old, String replacement) {}

  private static final List<Change> OF_MEANING =
      List.of(
          new Change(".sql", "+ length", "- length"),
          new Change(".sql", "'a b'", "'a  b'"),
          new Change(".sql", "'a b'", "'A b'"),
          new Change(".sql", ", 1)", ", 2)"),
          new Change(".toml", "DOUBLE", "DECIMAL(18,2)"),
          new Change(".toml", "BIGINT", "HUGEINT"),
          new Change(".toml", "\"BIGINT\"", "\"BIGINT\"\ndefault = \"0\""),
          new Change(".toml", "returns", "deterministic = true\nreturns"),
          new Change(".toml", "returns", "strict = true\nreturns"),
          new Change(".toml", "returns", "grants = []\nreturns"),
          new Change(".toml", "returns", "description = \"New\"\nreturns"),
          new Change(".toml", "returns", "target = { schema = \"util\" }\nreturns"));

  private static final List<Change> OF_FORM =
      List.of(
          new Change(".sql", "\n", " -- a remark\r\n"),
          new Change(".sql", " + ", "\n\n\t+/* 'a c' */"),
          new Change(".sql", "1)\n", "1);\n"),
          new Change(".toml", "returns = ", "\ufeff# a remark\n\nreturns="),
          new Change(".toml", "returns", "test = [{ args = [1], expect = 1 }]\nreturns"));

  @TempDir private Path directory;

  static IntStream seeds() {
    return IntStream.range(0, 36);
  }

  private static Map<String, String> fingerprints(TestProject project, Map<String, String> vars) {
    Compilation compilation = project.compile(project.request().withVars(vars));
    assertThat(compilation.hasErrors()).as("%s", compilation.diagnostics()).isFalse();
    Map<String, String> byName = new HashMap<>();
    compilation
        .targets()
        .get(0)
        .nodes()
        .forEach((id, node) -> byName.put(id.name(), node.fingerprint().value()));
    return byName;
  }

  private static Set<String> changed(Map<String, String> before, Map<String, String> after) {
    return after.keySet().stream()
        .filter(name -> !after.get(name).equals(before.get(name)))
        .collect(Collectors.toSet());
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aChangeMarksTheFunctionAndItsCallersAndNothingElse(int seed) {
    var project = new TestProject(directory);
    var random = new RandomProject(project, new Random(seed));
    Map<String, String> before = fingerprints(project, Map.of());
    String function = random.pick(random.functions());

    assertThat(changed(before, fingerprints(project, Map.of(function, "7"))))
        .isEqualTo(random.withCallers(function));

    Change change = OF_MEANING.get(seed % OF_MEANING.size());
    random.replace("functions/" + function + change.ending(), change.old(), change.replacement());
    Map<String, String> after = fingerprints(project, Map.of());
    assertThat(changed(before, after)).isEqualTo(random.withCallers(function));

    String model = random.pick(random.models());
    random.replace("models/" + model + ".sql", "'a b'", "'a c'");
    assertThat(changed(after, fingerprints(project, Map.of()))).containsExactly(model);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void formAndPathChangeNothing(int seed) {
    var original = new TestProject(directory.resolve("here"));
    new RandomProject(original, new Random(seed));
    var copy = new TestProject(directory.resolve("some where/else"));
    var random = new RandomProject(copy, new Random(seed));
    for (String function : random.functions()) {
      Change change = random.pick(OF_FORM);
      random.replace("functions/" + function + change.ending(), change.old(), change.replacement());
    }
    random.replace(
        "models/" + random.pick(random.models()) + ".sql",
        "SELECT ",
        "\ufeff/* new */ SELECT\r\n  ");

    assertThat(fingerprints(copy, Map.of())).isEqualTo(fingerprints(original, Map.of()));
  }

  @Test
  void aReaderChangesWithAnEphemeralModelsTextAndWithATablesPlace() {
    var project =
        new TestProject(directory)
            .model("inlined", "SELECT 1 AS id", "strategy = { type = \"ephemeral\" }")
            .model("built", "SELECT id FROM inlined")
            .model("last", "SELECT id FROM built");
    Map<String, String> before = fingerprints(project, Map.of());

    Map<String, String> edited = fingerprints(project.model("inlined", "SELECT 2 AS id"), Map.of());
    assertThat(changed(before, edited)).containsExactlyInAnyOrder("inlined", "built");

    project.file("models/built.toml", "target = { schema = \"marts\" }");
    assertThat(changed(edited, fingerprints(project, Map.of())))
        .containsExactlyInAnyOrder("built", "last");
  }
}
