package dev.rocky.project.toml;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BlankFormTest {
  private static final List<String> LINES =
      List.of(
          "",
          "# a \"comment\"",
          "[table#]",
          "[[rows]]",
          "[\"quoted ] #\"]",
          "key# = \"@\"",
          "key# = \"@\"",
          "  dotted#.key  =  \"@\"",
          "\"quoted @\" = \"@\"",
          "key# = \"@\" # after",
          "key# = \"@\" ",
          "key# = '@'",
          "key# = 1.5",
          "key# = ${SET}",
          "key# = [\"@\", \"@\"]",
          "key# = [\n  \"@\",\n  \"@\"\n]",
          "key# = [[\n\"@\"\n], [1]]",
          "key# = { a = \"@\", b = \"@\" }",
          "key# = \"\"\"\ninner = \"@\"\n\"\"\"",
          "key# = '''\ninner = \"@\"\n'''",
          "key# = \"\"\"@\"\"\"",
          "key# = \"@",
          "\"@\"");

  private static final List<String> CONTENTS =
      List.of(
          "",
          "plain",
          "two words",
          "a ] b [ { #",
          "it's",
          "größe 表",
          "😀",
          "\\n",
          "\\\"",
          "\\q",
          "\t",
          "\b",
          "\u007F",
          "${SET}",
          "${UNSET}",
          "$${");

  @Test
  void sidecarsThatDifferOnlyInTheirStringsHaveOneForm() {
    assertThat(BlankForm.of("description = \"Orders\"\n[strategy]\ntype = \"view\"").text())
        .isEqualTo("description = \"\"\n[strategy]\ntype = \"\"");
  }

  @Test
  void aFilledFormHasTheValuesPlacesAndFaultsOfTheTextItself() {
    var random = new Random(1);
    for (TomlParser parser :
        List.of(TomlParser.verbatim(), TomlParser.filling(Map.of("SET", "yes")))) {
      int valid = 0;
      for (int round = 0; round < 1500; round++) {
        String text = randomText(random);
        TomlParser.Parsed direct = parser.parse(text);
        // The texts also show the order of the keys, which equal maps need not share.
        assertThat(parser.parseByForm(text)).as(text).hasToString(direct.toString());
        valid += direct.fault().isEmpty() ? 1 : 0;
      }
      assertThat(valid).isBetween(300, 1200);
    }
  }

  private static String randomText(Random random) {
    var text = new StringBuilder();
    for (int lines = 1 + random.nextInt(5); lines > 0; lines--) {
      String line = LINES.get(random.nextInt(LINES.size())).replaceFirst("(?<=\\w)#", "" + lines);
      for (char next : line.toCharArray()) {
        text.append(next == '@' ? CONTENTS.get(random.nextInt(CONTENTS.size())) : next);
      }
      text.append(lines > 1 || random.nextBoolean() ? "\n" : "");
    }
    return text.toString();
  }
}
