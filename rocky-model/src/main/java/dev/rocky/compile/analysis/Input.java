package dev.rocky.compile.analysis;

import dev.rocky.compile.analysis.type.ColumnType;
import dev.rocky.compile.analysis.type.Value;
import dev.rocky.sql.SqlName.Part;
import dev.rocky.warehouse.dialect.QuerySemantics;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One relation of a {@code FROM} clause.
 *
 * @param name its alias or the last part of its name; empty if it has none
 * @param label what messages call it
 * @param own its columns, for a qualified name
 * @param shown its columns for a bare name and for {@code *}, after {@code USING} has merged some
 * @param merged the keys of the columns that {@code USING} has merged
 * @param row the type of its alias as a value, which is known for some uses of {@code UNNEST}
 */
record Input(
    String name,
    String label,
    Kind kind,
    RowType own,
    RowType shown,
    Set<String> merged,
    ColumnType row) {
  enum Kind {
    TABLE,
    QUERY,
    OPAQUE
  }

  static Input of(String name, String label, Kind kind, RowType rowType) {
    return new Input(name, label, kind, rowType, rowType, Set.of(), ColumnType.UNKNOWN);
  }

  /** A column that this input's row type does not list, or null if there certainly is none. */
  @Nullable Value unlisted(RowType rowType, String column) {
    Value value = rowType.unlisted(column);
    return value == null || row.members().isEmpty() ? value : value.part(row.field(column));
  }

  /** The name of the output column that copies a column of these inputs. */
  static Part spelling(List<Part> column, List<Input> inputs, QuerySemantics semantics) {
    Part name = column.get(column.size() - 1);
    if (semantics.has(QuerySemantics.Trait.COLUMNS_KEEP_THEIR_CASE)) {
      String key = Field.key(name.text());
      for (int at = 0; at < inputs.size(); at++) {
        Input input = inputs.get(at);
        List<Field> found = input.own.withKey(key);
        if (!found.isEmpty()
            && (column.size() == 1 || input.isCalled(column.get(column.size() - 2).text()))) {
          return new Part(found.get(0).name(), name.quoted(), name.range());
        }
      }
    }
    return Field.stored(name, semantics);
  }

  boolean isCalled(String qualifier) {
    return name.equalsIgnoreCase(qualifier);
  }

  Input merging(String column, RowType rest) {
    Set<String> keys = new HashSet<>(merged);
    keys.add(Field.key(column));
    return new Input(name, label, kind, own, rest, keys, row);
  }

  Input map(UnaryOperator<Value> change) {
    RowType changed = own.map(change);
    return new Input(
        name, label, kind, changed, shown.equals(own) ? changed : shown.map(change), merged, row);
  }
}
