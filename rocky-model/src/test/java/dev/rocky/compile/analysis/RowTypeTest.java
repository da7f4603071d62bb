package dev.rocky.compile.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.compile.analysis.result.Column.Spelling;
import dev.rocky.compile.analysis.type.Value;
import dev.rocky.sql.Range;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A narrow row is searched and a wide one is indexed, and both must give the same answers. */
class RowTypeTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 100})
  void findsEachNamedFieldInAnyLetterCase(int others) {
    RowType row =
        row(
            others,
            field("Id", Spelling.PLAIN),
            field("ID", Spelling.QUOTED),
            field("id", Spelling.GENERATED));

    assertThat(row.find("iD")).extracting(Field::name).containsExactly("Id", "ID");
    assertThat(row.map(Value::materialized).find("C0"))
        .extracting(Field::name)
        .containsExactly("c0");
    assertThat(row.find("absent")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 100})
  void mayHaveANumberedNameOnlyIfThatNameRepeats(int others) {
    Field id = field("id", Spelling.PLAIN);

    assertThat(row(others, id).unlisted("id_1")).isNull();
    assertThat(row(others, id, id).unlisted("id_1")).isNotNull();
  }

  private static RowType row(int others, Field... first) {
    List<Field> fields = new ArrayList<>(List.of(first));
    for (int at = 0; at < others; at++) {
      fields.add(field("c" + at, Spelling.PLAIN));
    }
    return RowType.of(fields);
  }

  private static Field field(String name, Spelling spelling) {
    return new Field(name, spelling, Value.UNKNOWN, new Range(0, 0));
  }
}
