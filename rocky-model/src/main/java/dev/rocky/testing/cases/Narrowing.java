package dev.rocky.testing.cases;

import dev.rocky.compile.analysis.type.ColumnType;
import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.setting.TestValue;

/** Foresees what a cast would do to an expected array or struct. Types are in DuckDB's spelling. */
final class Narrowing {
  private Narrowing() {}

  /** Whether the cast would round a number or drop a field, at any depth. */
  static boolean changes(TestValue value, String type) {
    return changes(value, ColumnType.fromSql(type));
  }

  private static boolean changes(TestValue value, ColumnType column) {
    if (value instanceof TestValue.Items array) {
      return array.items().stream().anyMatch(each -> changes(each, column.element()));
    }
    if (value instanceof TestValue.Fields table
        && column.kind() == TypeKind.STRUCT
        && !column.members().isEmpty()) {
      return table.fields().entrySet().stream()
          .anyMatch(
              field ->
                  column.members().stream()
                          .noneMatch(member -> member.name().equalsIgnoreCase(field.getKey()))
                      || changes(field.getValue(), column.field(field.getKey())));
    }
    boolean hasScale =
        column.kind() == TypeKind.DECIMAL ? column.precision() > 0 : column.kind().isInteger();
    return hasScale
        && value instanceof TestValue.Numeric number
        && number.value().stripTrailingZeros().scale() > column.scale();
  }
}
