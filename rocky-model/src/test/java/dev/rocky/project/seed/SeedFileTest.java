package dev.rocky.project.seed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocky.diagnostic.UserError;
import dev.rocky.project.load.ProjectLoader;
import dev.rocky.project.seed.SeedTable.Kind;
import dev.rocky.project.toml.TomlParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SeedFileTest {
  @TempDir private Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sep=;\nid;name\n1;\"a,\nb\"\n2;\n",
        "id , name\n1,\"a,\nb\"\n2,\n",
        "\uFEFFid,name\r\n1,\"a,\r\nb\"\r\n2,",
        "id;name;;\n;;;\n1;\"a,\nb\";;\n\n2;;;\n",
        "\n\"id\"\t\"name\"\n1\t\"a,\nb\"\n2\t\n",
        "id , name\n 1, \"a,\nb\" \n2, \n"
      })
  void readsEachWayOfSavingTheSameRows(String text) throws IOException {
    SeedTable table = read(text, "");
    assertThat(table.columns())
        .extracting(each -> each.name() + " " + each.kind())
        .containsExactly("id BIGINT", "name TEXT");
    assertThat(table.rows()).containsExactly(List.of("1", "a,\nb"), Arrays.asList("2", null));
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      BOOLEAN,   TRUE,                      false,      true
      BIGINT,    -5,                        0,          -5
      DOUBLE,    1,                         2.5e3,      1
      TIMESTAMP, 2025-03-01,                2025-03-01 07:30, 2025-03-01 00:00:00
      TIMESTAMP, 2025-03-01T07:00:00+02:00, 2025-03-01T07:00:00Z, 2025-03-01 05:00:00
      TEXT,      00123,                     124,        00123
      TEXT,      +4912345,                  1,          +4912345
      TEXT,      12345678901234567890,      1,          12345678901234567890
      TEXT,      9007199254740993,          0.5,        9007199254740993
      TEXT,      1E999,                     1,          1E999
      TEXT,      2025-02-30,                2025-03-01, 2025-02-30
      TEXT,      true,                      1,          true
      """)
  void infersOnlyATypeThatLosesNothing(Kind kind, String first, String second, String loaded)
      throws IOException {
    SeedTable table = read("a\n" + first + "\n" + second, "");
    assertThat(table.columns().get(0).kind()).isEqualTo(kind);
    assertThat(table.rows().get(0)).containsExactly(loaded);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      a¶2025-03-01¶01/02/2025 | seeds/a.csv:[3,1] 01/02/2025 in column a is not a date
      a¶1 Mar 2025            | seeds/a.csv:[2,1] 1 Mar 2025 in column a is not a date
      a¶1¶#DIV/0!¶2           | seeds/a.csv:[3,1] #DIV/0! in column a is not a number
      a¶1¶3.75-¶2             | seeds/a.csv:[3,1] 3.75- in column a is not a number
      a¶$1.50¶$-2             | seeds/a.csv:[2,1] $1.50 in column a has a unit
      a¶12 %¶7.5%             | seeds/a.csv:[2,1] 12 % in column a has a unit
      a,b¶x,1¶Total,1         | seeds/a.csv:[3,1] the last row looks like a total
      """)
  void doubtsWhatItLoadsAsWritten(String text, String doubt) throws IOException {
    assertThat(read(text.replace('¶', '\n'), "").doubts())
        .singleElement()
        .asString()
        .startsWith(doubt);
  }

  @Test
  void hasNoDoubtOfCodesOrOfDeclaredText() throws IOException {
    assertThat(read("a,b\n1,1\n2,2\n10A,n/a", "column_types.b = 'TEXT'").doubts()).isEmpty();
  }

  @Test
  void appliesAnOffsetThatADeclaredTypeCannotHold() throws IOException {
    assertThat(read("a\n2025-03-01T07:00:00+02:00", "column_types.a = 'TIMESTAMP'").rows())
        .containsExactly(List.of("2025-03-01 05:00:00"));
  }

  @Test
  void looksAtEveryRow() throws IOException {
    assertThat(read("a\n" + "1\n".repeat(2000) + "007", "").columns().get(0).kind())
        .isEqualTo(Kind.TEXT);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      ``                     |                         | a.csv:[1,1] the file is empty
      a,b¶"x¶y",1¶1,2,3      |                         | a.csv:[4,1] this row has 3 fields
      a,b¶1                  |                         | a.csv:[2,1] this row has 1 fields
      Prices,¶a,b¶1,2        |                         | Remove any title
      a,b¶1,2¶"x,3¶4,5       |                         | a.csv:[3,1] a quoted field
      a,A¶1,2                |                         | two columns are named A
      ,b¶1,2                 |                         | column 1 has no name
      a,b¶1,2¶a,b            |                         | a.csv:[3,1] this row repeats the header
      a,b;c¶1,2;3            |                         | Set delimiter in seeds/a.toml
      a;b¶1;2¶1;2,5          |                         | a.csv:[3,1] 2,5 in column b has a comma
      a¶1.5                  | column_types.a = 'INT'  | would be rounded
      a¶1e-1                 | column_types.a = 'INT'  | would be rounded
      a¶1.230¶1.235          | column_types.a = 'DECIMAL(5, 2)' | 1.235 in column a would be rounded
      a¶2025-03-01 00:00¶2025-03-01 00:01 | column_types.a = 'DATE' | a.csv:[3,1] 2025-03-01 00:01 in column a would lose its time
      a¶abc                  | column_types.a = 'VARCHAR(2)' | is too long
      a¶01/02/2025           | column_types.A = 'DATE' | its day or its month first
      code¶1                 | column_types.cod = 'INT' | Did you mean code?
      """)
  void refusesWithTheCause(String text, String sidecar, String message) {
    assertThatThrownBy(() -> read(text.replace('¶', '\n'), Objects.toString(sidecar, "")))
        .isInstanceOf(UserError.class)
        .hasMessageContaining(message);
  }

  @Test
  void obeysItsSidecar() throws IOException {
    SeedTable table = read("a,b;c\n1;2,5", "delimiter = ';'\ncolumn_types.c = 'VARCHAR'");
    assertThat(table.columns()).extracting(SeedTable.Column::name).containsExactly("a,b", "c");
    assertThat(table.rows()).containsExactly(List.of("1", "2,5"));
  }

  private SeedTable read(String text, String sidecar) throws IOException {
    Path seeds = Files.createDirectories(directory.resolve("seeds"));
    Files.writeString(seeds.resolve("a.csv"), text);
    Files.writeString(seeds.resolve("a.toml"), sidecar);
    return SeedFile.read(
        directory,
        ProjectLoader.load(directory, List.of(), TomlParser.verbatim(), Map.of(), data -> {})
            .seeds()
            .get(0));
  }
}
