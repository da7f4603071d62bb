package dev.rocky.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.compile.result.Compilation;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WarmUpTest {
  @Test
  void analysesItsModelAndWritesNothing(@TempDir Path build) {
    Compilation compilation = WarmUp.start(build.resolve("nowhere")).join();

    assertThat(compilation.diagnostics()).isEmpty();
    assertThat(compilation.models()).singleElement().matches(model -> model.analysed());
    assertThat(build).isEmptyDirectory();
  }
}
