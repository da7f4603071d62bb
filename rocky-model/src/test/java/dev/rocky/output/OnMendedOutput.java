package dev.rocky.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.compile.Compilation;
import dev.rocky.compile.CompileRequest;
import dev.rocky.compile.Compiler;
import dev.rocky.compile.select.Selection;
import dev.rocky.diagnostic.DiagnosticRenderer;
import dev.rocky.fixture.TestProject;
import dev.rocky.warehouse.Drivers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Mended output must be, byte for byte, what a cold compile writes. */
abstract class OnMendedOutput {
  @TempDir Path directory;
  TestProject project;
  private Compiler compiler;
  private IncrementalOutput output;

  @BeforeEach
  void start() {
    project =
        new TestProject(directory.resolve("project"))
            .sampleData("CREATE SCHEMA raw; CREATE TABLE raw.items (id BIGINT NOT NULL)");
    compiler = new Compiler(Drivers.CLASS_PATH, Optional.of(directory.resolve("cache")));
    output = new IncrementalOutput(directory.resolve("kept"), directory.resolve("cache"));
  }

  /** Does as the compile goal does, and holds the outcome to a compile that reuses nothing. */
  boolean isMended(CompileRequest request) throws IOException {
    Optional<IncrementalOutput.Mended> mended = output.mend(request, compiler);
    Compilation whole = new Compiler(Drivers.CLASS_PATH, Optional.empty()).compile(request);
    Selection everything = Selection.everything(whole);
    CompileOutput.write(whole, everything, directory.resolve("cold"));
    if (mended.isPresent()) {
      CompileTotals totals = CompileTotals.of(whole, everything);
      assertThat(mended.get().totals()).isEqualTo(totals);
      assertThat(shown(totals, mended.get().renderer())).isEqualTo(shown(totals, whole.renderer()));
    } else {
      Compilation cached = compiler.compile(request);
      output.write(request, cached, Selection.everything(cached));
    }
    assertThat(texts("kept")).isEqualTo(texts("cold"));
    return mended.isPresent();
  }

  private static List<List<String>> shown(CompileTotals totals, DiagnosticRenderer renderer) {
    return totals.diagnostics().stream().map(renderer::render).toList();
  }

  private Map<Path, String> texts(String name) throws IOException {
    Path folder = directory.resolve(name);
    Map<Path, String> texts = new TreeMap<>();
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        texts.put(folder.relativize(file), Files.readString(file));
      }
    }
    return texts;
  }
}
