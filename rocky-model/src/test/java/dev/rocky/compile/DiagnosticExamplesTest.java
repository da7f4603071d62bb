package dev.rocky.compile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.compile.result.Compilation;
import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds each code's example to its console text, and the manual's page to the examples. Run it with
 * {@code -Dregenerate} to rewrite both, then read the difference as a user would.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DiagnosticExamplesTest {
  private static final boolean REGENERATE = System.getProperty("regenerate") != null;
  private static final Path PAGE = Path.of("../site/markdown/diagnostics.md");
  private static final String GENERATED =
      "<!-- DiagnosticExamplesTest writes the rest of this page. -->\n";

  static List<DiagnosticExample> examples() throws IOException {
    return DiagnosticExample.all();
  }

  @Order(1)
  @ParameterizedTest
  @MethodSource("examples")
  void printsWhatTheExampleShows(DiagnosticExample example, @TempDir Path directory)
      throws IOException {
    Compilation compilation = example.compile(directory);
    var printed = new StringBuilder();
    Progress console =
        (severity, line) ->
            printed.append('[').append(severity).append("] ").append(line).append('\n');
    compilation.diagnostics().forEach(each -> compilation.renderer().print(each, console));
    if (REGENERATE) {
      example.rewrite(printed.toString());
    } else {
      assertThat(printed)
          .as("-Dregenerate rewrites %s", example.path())
          .hasToString(example.console());
    }
    assertThat(compilation.diagnostics()).extracting(Diagnostic::code).containsOnly(example.code());
  }

  @Test
  void everyCodeHasAnExample() throws IOException {
    Set<Code> without = EnumSet.allOf(Code.class);
    examples().forEach(example -> without.remove(example.code()));
    assertThat(without).as("codes with no example").isEmpty();
  }

  @Test
  void theManualShowsTheExamples() throws IOException {
    String written = Files.readString(PAGE);
    String page =
        written.substring(0, written.indexOf(GENERATED)) + GENERATED + reference(examples());
    if (REGENERATE) {
      Files.writeString(PAGE, page);
    }
    assertThat(PAGE).as("-Dregenerate rewrites the page").content().isEqualTo(page);
  }

  private static String reference(List<DiagnosticExample> examples) {
    var text = new StringBuilder("\n| Code | Meaning |\n|---|---|\n");
    for (Code code : Code.values()) {
      text.append(
          "| [%s](#%s) | %s |\n"
              .formatted(code, code.toString().toLowerCase(Locale.ROOT), title(code)));
    }
    for (Code code : Code.values()) {
      text.append("\n## %s\n\n**%s.**\n".formatted(code, title(code)));
      examples.stream()
          .filter(each -> each.code() == code)
          .forEach(each -> text.append('\n').append(each.markdown()));
    }
    return text.toString();
  }

  private static String title(Code code) {
    return code.title().replace("*", "`*`");
  }
}
