package dev.rocky.compile.analysis.type;

import dev.rocky.compile.analysis.type.TypeKind.Family;
import java.util.List;

/** The type of a value that comes from one of several. */
public final class TypeUnion {
  private TypeUnion() {}

  /** The type that the warehouse converts all to, as in a union or a {@code CASE}. */
  public static ColumnType common(List<Value> values) {
    ColumnType result = ColumnType.of(TypeKind.NULL);
    for (Value value : values) {
      result = common(result, value.type());
    }
    return result;
  }

  /** One of the values, when it is not known which, or whether it is converted. */
  public static Value either(List<Value> values) {
    Value first = values.get(0);
    boolean sameType = true;
    boolean sameNulls = true;
    for (Value each : values) {
      sameType &= each.type().equals(first.type());
      sameNulls &= each.nullability() == first.nullability();
    }
    ColumnType type = sameType ? first.type() : ColumnType.of(common(values).kind().widthless());
    return Value.computed(type, sameNulls ? first.nullability() : Nullability.UNKNOWN, values)
        .with(Value.Form.UNKNOWN);
  }

  private static ColumnType common(ColumnType left, ColumnType right) {
    if (right.kind() == TypeKind.NULL || left.equals(right)) {
      return left;
    }
    return left.kind() == TypeKind.NULL ? right : ColumnType.of(common(left.kind(), right.kind()));
  }

  static TypeKind common(TypeKind left, TypeKind right) {
    if (left == right) {
      return left;
    }
    if (left.family() == Family.TEMPORAL && right.family() == Family.TEMPORAL) {
      boolean timestamp = left.isTimestamp() || right.isTimestamp();
      return timestamp ? TypeKind.SOME_TIMESTAMP : TypeKind.SOME_DATE_OR_TIME;
    }
    return left.isNumber() && right.isNumber() ? number(left, right) : TypeKind.UNKNOWN;
  }

  private static TypeKind number(TypeKind left, TypeKind right) {
    if (left == TypeKind.FLOAT64 || right == TypeKind.FLOAT64) {
      return TypeKind.FLOAT64;
    }
    if (left.isInteger() && right.isInteger()) {
      boolean sized = left != TypeKind.SOME_INTEGER && right != TypeKind.SOME_INTEGER;
      return sized ? TypeKind.INT64 : TypeKind.SOME_INTEGER;
    }
    return fitsDecimal(left) && fitsDecimal(right) ? TypeKind.DECIMAL : TypeKind.SOME_NUMBER;
  }

  private static boolean fitsDecimal(TypeKind kind) {
    return kind == TypeKind.DECIMAL || kind == TypeKind.INT32 || kind == TypeKind.INT64;
  }
}
