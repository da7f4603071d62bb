package dev.rocky.compile.analysis.type;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The type of a value.
 *
 * @param precision the digits of a decimal; 0 if they are not known, and for every other kind
 * @param members a struct's fields, or an array's element without a name; empty if not known
 */
public record ColumnType(TypeKind kind, int precision, int scale, List<Member> members) {
  private static final Map<TypeKind, ColumnType> PLAIN = plainTypes();

  public static final ColumnType UNKNOWN = of(TypeKind.UNKNOWN);

  /** A struct of two copies of the last struct doubles at each step of a query. */
  private static final int MOST_MEMBERS = 1000;

  /** A field or an element. */
  public record Member(String name, ColumnType type) {}

  public static ColumnType of(TypeKind kind) {
    return Objects.requireNonNull(PLAIN.get(kind));
  }

  private static Map<TypeKind, ColumnType> plainTypes() {
    Map<TypeKind, ColumnType> types = new EnumMap<>(TypeKind.class);
    for (TypeKind kind : TypeKind.values()) {
      types.put(kind, new ColumnType(kind, 0, 0, List.of()));
    }
    return types;
  }

  public static ColumnType decimal(int precision, int scale) {
    return new ColumnType(TypeKind.DECIMAL, precision, scale, List.of());
  }

  public static ColumnType arrayOf(ColumnType element) {
    return nested(TypeKind.ARRAY, List.of(new Member("", element)));
  }

  public static ColumnType nested(TypeKind kind, List<Member> members) {
    var type = new ColumnType(kind, 0, 0, List.copyOf(members));
    return type.size() > MOST_MEMBERS ? of(kind) : type;
  }

  private int size() {
    return 1 + members.stream().mapToInt(member -> member.type.size()).sum();
  }

  /** An array's element type, and unknown for any other type. */
  public ColumnType element() {
    return kind == TypeKind.ARRAY ? member("") : UNKNOWN;
  }

  /**
   * The type of a struct's field in any letter case, and unknown unless exactly one has the name.
   */
  public ColumnType field(String name) {
    return kind == TypeKind.STRUCT ? member(name) : UNKNOWN;
  }

  private ColumnType member(String name) {
    List<Member> found = members.stream().filter(each -> each.name.equalsIgnoreCase(name)).toList();
    return found.size() == 1 && found.get(0).type.kind != TypeKind.NULL
        ? found.get(0).type
        : UNKNOWN;
  }

  // Written out, since a record's own equals is slow until the JVM has warmed up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ColumnType type
        && kind == type.kind
        && precision == type.precision
        && scale == type.scale
        && members.equals(type.members);
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind, precision, scale, members);
  }

  /** Reads a type as DuckDB or a seed spells it, such as {@code VARCHAR(8)} or {@code INT[]}. */
  public static ColumnType fromSql(String name) {
    return TypeNames.read(name);
  }

  /**
   * The spelling in {@code compile.json}: {@code Int64}, {@code Decimal(12,2)}, {@code Unknown}.
   */
  public String label() {
    return precision == 0 ? kind.label() : kind.label() + "(" + precision + "," + scale + ")";
  }
}
