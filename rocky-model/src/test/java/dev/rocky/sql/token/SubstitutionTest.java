package dev.rocky.sql.token;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.rocky.sql.Edit;
import dev.rocky.sql.Range;
import dev.rocky.sql.SqlSyntax;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubstitutionTest {
  private static final Map<String, String> VALUES = Map.of("zone", "south", "loop", "@var(zone)");

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '§',
      textBlock =
          """
          '@var(zone, north)'            ¦ 'south'
          a>@var( n ,  1, 2 )            ¦ a>1, 2
          t_@var(zone)_@var(none,)       ¦ t_south_
          @var(loop)                     ¦ @var(zone)
          @var(a, --) @var(zone)         ¦ -- south
          @var(zone, it's) @var(zone)    ¦ south south
          '--@var(zone)' -- @var(zone)   ¦ '--south' -- @var(zone)
          /* @var(none) */ @variable(a)  ¦ /* @var(none) */ @variable(a)
          """)
  void replacesMarkersOutsideComments(String sql, String expected) {
    Substitution substitution = Substitution.of(sql, SqlSyntax.DUCKDB, VALUES);

    assertThat(substitution.text()).isEqualTo(expected);
    assertThat(substitution.missing()).isEmpty();
  }

  @Test
  void reportsMissingVariablesAndMapsPositionsBack() {
    String sql = "SELECT @var(zone), @var(size) + oops";

    Substitution substitution = Substitution.of(sql, SqlSyntax.DUCKDB, VALUES);

    assertThat(substitution.text()).isEqualTo("SELECT south, NULL + oops");
    assertThat(substitution.missing())
        .extracting(use -> use.range().of(sql))
        .containsExactly("@var(size)");
    assertThat(substitution.originalRange(new Range(21, 25)).of(sql)).isEqualTo("oops");
    assertThat(substitution.originalRange(new Range(8, 10)).of(sql)).isEqualTo("@var(zone)");
  }

  @Test
  void insertionsKeepTheirOrderAndComeBeforeAReplacement() {
    List<Edit> edits =
        List.of(new Edit(new Range(1, 2), "B"), Edit.insert(1, "1"), Edit.insert(1, "2"));

    assertThat(Edit.apply("abc", edits)).isEqualTo("a12Bc");
  }

  @Test
  void refusesEditsThatOverlap() {
    List<Edit> edits = List.of(new Edit(new Range(0, 2), ""), new Edit(new Range(1, 3), ""));

    assertThatIllegalArgumentException().isThrownBy(() -> Edit.apply("abc", edits));
  }
}
