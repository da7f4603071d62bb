package dev.rocky.compile.analysis;

import dev.rocky.compile.analysis.result.Column;
import dev.rocky.compile.analysis.result.TableShape;
import dev.rocky.compile.analysis.type.Origin;
import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.compile.analysis.type.Value;
import dev.rocky.diagnostic.NearestName;
import dev.rocky.sql.Range;
import dev.rocky.sql.SqlName.Part;
import dev.rocky.warehouse.dialect.QuerySemantics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of a table or a query, with look-up by name. */
final class RowType {
  static final RowType UNKNOWN = new RowType(List.of(), UnknownColumns.UNKNOWN, false);

  /** Stars over self-joins double the columns at each step; no warehouse allows this many. */
  private static final int MOST_FIELDS = 100_000;

  /** Up to this width, comparing a name with each column's is cheaper than building a map. */
  private static final int MOST_SCANNED = 24;

  private static final Pattern RENAMED_REPEAT = Pattern.compile("(.*)[_:]\\d+");

  private final List<Field> fields;
  private final @Nullable UnknownColumns remainder;
  private final boolean sampled;
  private @Nullable String @Nullable [] keys;
  private @Nullable Map<String, List<Field>> byName;

  /**
   * A row type is sampled if it lists a source's columns from the sample data, since production may
   * have more.
   */
  RowType(List<Field> fields, @Nullable UnknownColumns remainder, boolean sampled) {
    boolean tooWide = fields.size() > MOST_FIELDS;
    this.fields = tooWide ? List.of() : fields;
    this.remainder = tooWide ? UnknownColumns.UNKNOWN : remainder;
    this.sampled = sampled;
  }

  /** Made on first use, since most row types are one item of a select list, and never searched. */
  private @Nullable String[] keys() {
    if (keys == null) {
      @Nullable String[] made = new String[fields.size()];
      for (int at = 0; at < made.length; at++) {
        Field field = fields.get(at);
        made[at] = field.isNamed() ? Field.key(field.name()) : null;
      }
      keys = made;
    }
    return keys;
  }

  private Map<String, List<Field>> index() {
    if (byName == null) {
      byName = new HashMap<>(fields.size() * 2);
      for (Field field : fields) {
        if (field.isNamed()) {
          byName.computeIfAbsent(Field.key(field.name()), key -> new ArrayList<>(1)).add(field);
        }
      }
    }
    return byName;
  }

  static RowType of(List<Field> fields) {
    return new RowType(fields, null, false);
  }

  static RowType unknown(Value value) {
    return new RowType(List.of(), UnknownColumns.untraced(value), false);
  }

  /** A model's or a source's columns as its reader sees them. */
  static RowType of(Origin table, TableShape shape, Range read) {
    List<Field> fields = new ArrayList<>(shape.columns().size());
    for (Column column : shape.columns()) {
      List<Origin> lineage = List.of(table.withColumn(column.name()));
      var value =
          new Value(
              column.type(),
              column.nullability(),
              Value.Form.COPIED,
              lineage,
              column.classification());
      fields.add(new Field(column.name(), column.spelling(), value, read));
    }
    UnknownColumns rest =
        shape.open()
            ? new UnknownColumns(List.of(table), Value.UNKNOWN.with(Value.Form.COPIED))
            : null;
    return new RowType(fields, rest, table.kind() == Origin.Kind.SOURCE);
  }

  List<Field> fields() {
    return fields;
  }

  @Nullable UnknownColumns remainder() {
    return remainder;
  }

  boolean isOpen() {
    return remainder != null;
  }

  boolean isSampled() {
    return sampled;
  }

  /** The listed fields of that name in any letter case. */
  List<Field> find(String name) {
    return withKey(Field.key(name));
  }

  /** The same for a name that has been through {@link Field#key}. */
  List<Field> withKey(String key) {
    if (fields.size() > MOST_SCANNED) {
      return index().getOrDefault(key, List.of());
    }
    List<Field> found = List.of();
    @Nullable String[] all = keys();
    for (int at = 0; at < all.length; at++) {
      if (key.equals(all[at])) {
        found =
            found.isEmpty()
                ? List.of(fields.get(at))
                : Stream.concat(found.stream(), Stream.of(fields.get(at))).toList();
      }
    }
    return found;
  }

  /** Whether each field has a name, and no other field has it in any letter case. */
  private boolean hasDistinctNames() {
    if (fields.size() > MOST_SCANNED) {
      return index().size() == fields.size();
    }
    for (String key : keys()) {
      if (key == null || withKey(key).size() > 1) {
        return false;
      }
    }
    return true;
  }

  /** What a column that is not listed may be, or null if there certainly is none. */
  @Nullable Value unlisted(String name) {
    if (remainder != null) {
      return remainder.column(name);
    }
    if (isMisspelt(name)) {
      return Value.INVALID;
    }
    if (hasDistinctNames()) {
      return null;
    }
    List<Field> candidates = new ArrayList<>();
    // A warehouse may call the second id id_1, and number that again if it is taken.
    String stem = name;
    while (true) {
      for (Field field : fields) {
        if (!field.isNamed() && GeneratedNames.mayGive(field.name(), stem)) {
          candidates.add(field);
        }
      }
      Matcher repeat = RENAMED_REPEAT.matcher(stem);
      if (!repeat.matches()) {
        return candidates.isEmpty() ? null : Value.opaque(values(candidates));
      }
      stem = repeat.group(1);
      if (find(stem).size() > 1) {
        candidates.addAll(find(stem));
      }
    }
  }

  /** The columns of a subquery or a CTE, under the list of names that follows its alias. */
  RowType asTable(List<Part> names, QuerySemantics semantics) {
    RowType table =
        names.isEmpty()
            ? this
            : renamed(names.stream().map(name -> Field.stored(name, semantics)).toList());
    if (table.hasDistinctNames()
        || table.isOpen()
        || !semantics.has(QuerySemantics.Trait.NUMBERS_REPEATED_NAMES)
        || !table.fields.stream().allMatch(Field::isNamed)) {
      return table;
    }
    Set<String> taken = new HashSet<>();
    Map<String, Integer> repeats = new HashMap<>();
    List<Field> numbered = new ArrayList<>();
    for (Field field : table.fields) {
      String name = field.name();
      while (!taken.add(Field.key(name))) {
        name = field.name() + "_" + repeats.merge(Field.key(field.name()), 1, Integer::sum);
      }
      numbered.add(new Field(name, field.spelling(), field.value(), field.range()));
    }
    return table.with(numbered);
  }

  /** Whether a column that has been reported as missing was probably meant to have this name. */
  private boolean isMisspelt(String name) {
    List<String> reported =
        fields.stream()
            .filter(field -> field.value().kind() == TypeKind.INVALID)
            .map(Field::name)
            .toList();
    return !reported.isEmpty() && NearestName.among(reported, name).isPresent();
  }

  RowType with(List<Field> others) {
    return new RowType(others, remainder, sampled);
  }

  /** The same columns, each changed alike. */
  RowType map(UnaryOperator<Value> change) {
    List<Field> changed = new ArrayList<>(fields.size());
    for (Field field : fields) {
      changed.add(field.with(change.apply(field.value())));
    }
    UnknownColumns rest =
        remainder == null
            ? null
            : new UnknownColumns(remainder.tables(), change.apply(remainder.value()));
    var mapped = new RowType(changed, rest, sampled);
    mapped.keys = keys;
    return mapped;
  }

  /** The columns renamed by a list such as {@code t(a, b)}, which may be shorter than the row. */
  RowType renamed(List<Part> names) {
    if (names.isEmpty()) {
      return this;
    }
    List<Field> renamed = new ArrayList<>();
    if (isOpen() || names.size() > fields.size()) {
      Value any = anyColumn();
      names.forEach(name -> renamed.add(Field.named(name, any)));
      return new RowType(renamed, UnknownColumns.untraced(any), sampled);
    }
    for (int at = 0; at < fields.size(); at++) {
      Field field = fields.get(at);
      renamed.add(at < names.size() ? Field.named(names.get(at), field.value()) : field);
    }
    return with(renamed);
  }

  /** A value that may hold any of the columns, such as a whole row. */
  Value anyColumn() {
    List<Value> all = new ArrayList<>(values(fields));
    if (remainder != null) {
      all.add(remainder.value());
    }
    return Value.opaque(all);
  }

  static List<Value> values(List<Field> fields) {
    return fields.stream().map(Field::value).toList();
  }
}
