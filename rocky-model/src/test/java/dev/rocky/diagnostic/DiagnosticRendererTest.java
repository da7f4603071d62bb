package dev.rocky.diagnostic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DiagnosticRendererTest {
  private static List<String> render(String text, String marked, String message) {
    var source = new SourceText("models/m.sql", text);
    int start = text.indexOf(marked);
    Diagnostic diagnostic =
        Diagnostic.of(
                Code.INVALID_FUNCTION_OR_CALL, source.span(start, start + marked.length()), message)
            .suggestNearest(marked, List.of("grams_to_kg", "net_price"));
    return new DiagnosticRenderer(file -> Optional.of(source)).render(diagnostic);
  }

  @Test
  void marksTheSpotAndGivesTheHint() {
    assertThat(render("SELECT\n\tgrams_ot_kg(w)\nFROM t", "grams_ot_kg", "unknown"))
        .containsExactly(
            "models/m.sql:[2,2] E051 unknown",
            "   2 |  grams_ot_kg(w)",
            "     |  ^^^^^^^^^^^",
            "     = did you mean grams_to_kg?");
  }

  @Test
  void clipsALongLineAroundTheMark() {
    List<String> lines = render("a, ".repeat(500) + "here" + ", b".repeat(500), "here", "x");

    assertThat(lines).hasSize(3);
    assertThat(lines.get(1)).hasSizeLessThan(140).startsWith("   1 | ...").endsWith("...");
    assertThat(lines.get(2).indexOf("^^^^")).isEqualTo(lines.get(1).indexOf("here"));
  }

  @Test
  void usersTextCannotForgeALogLine() {
    assertThat(render("x \u001b[2J", "x", "one\n[INFO] BUILD SUCCESS"))
        .allSatisfy(line -> assertThat(line).doesNotContain("\n", "\u001b"));
  }
}
