package dev.rocky.compile.analysis;

import dev.rocky.compile.analysis.type.ColumnType;
import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.compile.analysis.type.TypeRules;
import dev.rocky.compile.analysis.type.TypeUnion;
import dev.rocky.compile.analysis.type.Value;
import dev.rocky.sql.Feature;
import dev.rocky.sql.SqlName.Part;
import dev.rocky.sql.SqlSyntax;
import dev.rocky.warehouse.dialect.QuerySemantics;
import dev.rocky.warehouse.dialect.QuerySemantics.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds what a name stands for, and notes one that certainly stands for nothing. */
final class NameResolver {
  private final QuerySemantics semantics;
  private final SqlSyntax syntax;
  private final TypeRules types;

  NameResolver(QuerySemantics semantics, SqlSyntax syntax) {
    this.syntax = syntax;
    this.semantics = semantics;
    this.types = new TypeRules(semantics);
  }

  /** What one level says of a name; unless it is certain, an outer level may be meant. */
  private record Match(Value value, boolean certain) {}

  Value resolve(List<Part> parts, Scope scope) {
    List<Value> possible = new ArrayList<>();
    Scope reporting = scope;
    for (NameLevel level = scope.level(); level != null; level = level.outer()) {
      Match match = parts.size() == 1 ? bare(parts.get(0), level, reporting) : dotted(parts, level);
      if (match != null) {
        boolean settled = match.certain() && level.kind() != NameLevel.Kind.NEIGHBOURS;
        if (settled && possible.isEmpty()) {
          return match.value();
        }
        possible.add(match.value());
        if (settled) {
          break;
        }
      }
      // The tree does not say whether a subquery may see the tables beside it.
      reporting = scope.leniently();
    }
    if (possible.isEmpty()) {
      return unresolved(parts, scope);
    }
    return possible.size() == 1 ? possible.get(0) : Value.opaque(possible);
  }

  private @Nullable Match bare(Part name, NameLevel level, Scope scope) {
    String key = Field.key(name.text());
    Value alias = level.aliases().get(key);
    if (level.bindsParameters()) {
      return alias == null ? null : new Match(alias, true);
    }
    List<Field> found = columns(key, level);
    if (BareWords.isStandard(key) && !name.quoted() && level.argument(key) == null) {
      boolean isReserved = syntax.has(Feature.RESERVED_SESSION_WORDS);
      // PostgreSQL reserves system_user only from version 16.
      if (isReserved && !key.equals("system_user")) {
        return null;
      }
      boolean isOuter = !level.equals(scope.level());
      if (!found.isEmpty()
          && (isReserved || (isOuter && syntax.has(Feature.LOCAL_SESSION_WORDS)))) {
        return new Match(Value.opaque(RowType.values(found)), true);
      }
    }
    if (found.isEmpty()) {
      return unlisted(name, level, alias);
    }
    Value column = choose(name, found);
    if (found.size() > 1
        && alias == null
        && !level.outputs().contains(key)
        && owners(name, level).size() > 1) {
      return new Match(ambiguous(name, level, scope) ? Value.INVALID : column, true);
    }
    Value argument = level.argument(key);
    if (argument != null) {
      String table = owners(name, level).get(0).label();
      scope.findings().add(new Finding.HiddenArgument(name.text(), table, name.range()));
      return new Match(TypeUnion.either(List.of(column, argument)), true);
    }
    boolean aliasMayWin =
        level.kind() == NameLevel.Kind.CLAUSE || semantics.has(Trait.ALIASES_HIDE_COLUMNS);
    if (alias != null && aliasMayWin) {
      return new Match(TypeUnion.either(List.of(column, alias)), true);
    }
    return new Match(
        isHiddenByTable(name, level) ? Value.opaque(List.of(column)) : column,
        level.outer() == null || hidesOuterNames(name, found.get(0)));
  }

  /**
   * Whether a column hides a name of an outer query. It does not if the warehouse may fold the two
   * names differently, or prefers an outer alias.
   */
  private boolean hidesOuterNames(Part name, Field column) {
    return !semantics.has(Trait.ALIASES_HIDE_COLUMNS) && column.isCalled(name, semantics);
  }

  /** A name that no input lists: an alias, a whole row, or a column of an open input. */
  private static @Nullable Match unlisted(Part name, NameLevel level, @Nullable Value alias) {
    String key = Field.key(name.text());
    // If a table's columns are not known, a name that matches an argument is taken to be the
    // argument.
    boolean isArgument = level.argument(key) != null && !level.qualifiesArgument(key);
    List<Value> columns = new ArrayList<>();
    for (Input input : level.inputs()) {
      if (input.isCalled(name.text()) && input.kind() == Input.Kind.OPAQUE) {
        return new Match(input.own().anyColumn().part(input.row()), true);
      }
      Value column = input.unlisted(input.shown(), name.text());
      if (column != null && input.row().field(key).kind() != TypeKind.UNKNOWN && alias == null) {
        return new Match(column, !isArgument);
      }
      if (column != null && !isArgument) {
        columns.add(column);
      } else if (input.isCalled(name.text())) {
        columns.add(input.own().anyColumn());
      }
    }
    if (alias != null) {
      return new Match(columns.isEmpty() ? alias : Value.opaque(List.of(alias)), false);
    }
    if (columns.isEmpty()) {
      return level.outputs().contains(key) && !isArgument ? new Match(Value.UNKNOWN, false) : null;
    }
    return new Match(
        columns.size() == 1 ? columns.get(0) : Value.opaque(columns).withoutLineage(), false);
  }

  /** A column with its table, which may have its schema and catalog; or a field of a column. */
  private @Nullable Match dotted(List<Part> parts, NameLevel level) {
    for (int at = 0; at < Math.min(3, parts.size() - 1); at++) {
      Match match = qualified(parts.get(at), parts.get(at + 1), level);
      if (match != null && at + 2 == parts.size()) {
        return at == 0 || owners(parts.get(0), level).isEmpty() ? match : partOf(match.value());
      }
      if (match != null) {
        return at == 0 ? fieldOf(match.value(), parts, 2) : partOf(match.value());
      }
    }
    Part first = parts.get(0);
    Value alias = level.aliases().get(Field.key(first.text()));
    List<Field> found = columns(Field.key(first.text()), level);
    if (!found.isEmpty()) {
      return fieldOf(choose(first, found), parts, 1);
    }
    if (level.inputs().stream().anyMatch(input -> input.isCalled(first.text()))) {
      return alias == null ? null : partOf(alias);
    }
    if (level.bindsParameters()) {
      return parameter(parts, level, alias);
    }
    for (Input input : level.inputs()) {
      // With its schema, a table's name still stands for its whole row.
      if (input.kind() == Input.Kind.TABLE
          && input.isCalled(parts.get(parts.size() - 1).text())
          && !namesOuterTable(first, level)) {
        return new Match(input.own().anyColumn(), true);
      }
    }
    boolean outer =
        namesOuterTable(first, level) || level.qualifiesArgument(Field.key(parts.get(1).text()));
    Match rest = outer ? null : unlisted(first, level, alias);
    return rest == null ? null : fieldOf(rest.value(), parts, 1);
  }

  /** A field of a parameter, or an argument qualified by its function's name. */
  private @Nullable Match parameter(List<Part> parts, NameLevel level, @Nullable Value whole) {
    if (whole != null) {
      return fieldOf(whole, parts, 1);
    }
    String key = Field.key(parts.get(1).text());
    Value argument = level.aliases().get(key);
    if (argument == null || level.kind() == NameLevel.Kind.LAMBDA) {
      return null;
    }
    return level.qualifiesArgument(key) ? fieldOf(argument, parts, 2) : partOf(argument);
  }

  private static boolean namesOuterTable(Part name, NameLevel level) {
    for (NameLevel each = level.outer(); each != null; each = each.outer()) {
      if (each.inputs().stream().anyMatch(input -> input.isCalled(name.text()))) {
        return true;
      }
    }
    return false;
  }

  /** The field that the parts from an index on lead to. */
  private Match fieldOf(Value whole, List<Part> parts, int from) {
    return new Match(types.field(whole, parts.subList(from, parts.size())), true);
  }

  /** Something in a value, when it is not certain which parts of the name are fields. */
  private static Match partOf(Value whole) {
    return new Match(whole.part(ColumnType.UNKNOWN), true);
  }

  /** Two tables may share a name, and differ only in their schemas or in letter case. */
  private @Nullable Match qualified(Part table, Part name, NameLevel level) {
    List<Value> values = new ArrayList<>(1);
    for (Input input : level.inputs()) {
      if (input.isCalled(table.text())) {
        List<Field> found = input.own().find(name.text());
        Value value =
            found.isEmpty() ? input.unlisted(input.own(), name.text()) : choose(name, found);
        if (value != null) {
          values.add(value);
        }
      }
    }
    return values.isEmpty()
        ? null
        : new Match(values.size() == 1 ? values.get(0) : TypeUnion.either(values), true);
  }

  private static List<Input> owners(Part name, NameLevel level) {
    return level.inputs().stream()
        .filter(input -> !input.shown().find(name.text()).isEmpty())
        .toList();
  }

  /** The columns that a bare name may mean, in the order of their inputs. */
  private static List<Field> columns(String key, NameLevel level) {
    List<Input> inputs = level.inputs();
    if (inputs.size() == 1) {
      return inputs.get(0).shown().withKey(key);
    }
    List<Field> found = new ArrayList<>(1);
    for (Input input : inputs) {
      found.addAll(input.shown().withKey(key));
    }
    return found;
  }

  private Value choose(Part name, List<Field> found) {
    if (found.size() == 1) {
      return found.get(0).value();
    }
    List<Field> same = found.stream().filter(field -> field.isCalled(name, semantics)).toList();
    return same.size() == 1 ? same.get(0).value() : TypeUnion.either(RowType.values(found));
  }

  private boolean ambiguous(Part name, NameLevel level, Scope scope) {
    List<String> tables =
        level.inputs().stream()
            .filter(
                owner ->
                    owner.shown().find(name.text()).stream()
                        .anyMatch(field -> field.isCalled(name, semantics)))
            .filter(owner -> !owner.name().isEmpty())
            .map(Input::name)
            .toList();
    // Some warehouses prefer a column of USING to any other of its name.
    boolean merged =
        level.inputs().stream()
            .anyMatch(
                input ->
                    semantics.has(Trait.USING_SETTLES_ALL_NAMES)
                        ? !input.merged().isEmpty()
                        : input.merged().contains(Field.key(name.text())));
    boolean certain =
        tables.size() > 1
            && !merged
            && !scope.lenient()
            && !semantics.has(Trait.FIRST_TABLE_WINS)
            && !isHiddenByTable(name, level)
            && level.argument(Field.key(name.text())) == null
            && !BareWords.isNiladic(name)
            && !new DoubtfulNames(semantics, scope).warnsOfSharedKey(name);
    if (certain) {
      scope.findings().add(new Finding.AmbiguousColumn(name.text(), tables, name.range()));
    }
    return certain;
  }

  private boolean isHiddenByTable(Part name, NameLevel level) {
    return semantics.has(Trait.TABLES_HIDE_COLUMNS)
        && level.inputs().stream().anyMatch(input -> input.isCalled(name.text()));
  }

  private static boolean namesInput(List<Part> parts, Scope scope) {
    NameLevel level = scope.level();
    return parts.size() == 2
        && level != null
        && level.inputs().stream().anyMatch(input -> input.isCalled(parts.get(0).text()));
  }

  private static boolean namesTable(List<Part> parts, Scope scope) {
    NameLevel level = scope.level();
    return namesInput(parts, scope)
        || (parts.size() == 2 && level != null && namesOuterTable(parts.get(0), level));
  }

  private Value unresolved(List<Part> parts, Scope scope) {
    Part last = parts.get(parts.size() - 1);
    Optional<Value> word = parts.size() == 1 ? BareWords.value(last) : Optional.empty();
    if (word.isPresent()) {
      return word.get();
    }
    boolean pseudo =
        parts.stream()
            .anyMatch(part -> semantics.pseudoColumns().matcher(Field.key(part.text())).matches());
    if (pseudo && semantics.has(Trait.TABLES_ARE_TYPES) && namesTable(parts, scope)) {
      // Such as t.to_json, which holds all of the row.
      return Value.opaque(List.of(resolve(parts.subList(0, 1), scope.leniently())));
    }
    int longestChecked = semantics.has(Trait.LOOSE_QUALIFIERS) ? 1 : 2;
    if (pseudo || scope.lenient() || (parts.size() > longestChecked && !namesInput(parts, scope))) {
      return Value.UNKNOWN;
    }
    var doubts = new DoubtfulNames(semantics, scope);
    Part first = parts.get(0);
    if (!namesTable(parts, scope)
        && (doubts.mayBeDeclared(first)
            || (parts.size() == 1
                ? doubts.warnsOfLaterAlias(first)
                : doubts.warnsOfHiddenTable(first)))) {
      return Value.UNKNOWN;
    }
    Optional<Finding> missing = MissingNames.explain(parts, scope.level());
    missing.ifPresent(scope.findings()::add);
    return missing.isPresent() ? Value.INVALID : Value.UNKNOWN;
  }
}
