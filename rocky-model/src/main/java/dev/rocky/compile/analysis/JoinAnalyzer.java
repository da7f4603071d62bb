package dev.rocky.compile.analysis;

import dev.rocky.compile.analysis.result.Column.Spelling;
import dev.rocky.compile.analysis.type.ColumnType;
import dev.rocky.compile.analysis.type.Nullability;
import dev.rocky.compile.analysis.type.TypeUnion;
import dev.rocky.compile.analysis.type.Value;
import dev.rocky.sql.SqlName.Part;
import dev.rocky.sql.tree.Expr;
import dev.rocky.sql.tree.From;
import dev.rocky.warehouse.dialect.QuerySemantics;
import dev.rocky.warehouse.dialect.QuerySemantics.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Joins relations from left to right. */
final class JoinAnalyzer {
  /** An {@code ON} and the relations that it joins. */
  record Condition(Expr on, List<Input> inputs) {}

  private final QuerySemantics semantics;
  private final Scope scope;

  /**
   * The relations before the last comma. A comma binds less tightly than a join on most warehouses.
   */
  private final List<Input> earlier = new ArrayList<>();

  private List<Input> left;

  JoinAnalyzer(List<Input> first, QuerySemantics semantics, Scope scope) {
    this.left = new ArrayList<>(first);
    this.semantics = semantics;
    this.scope = scope;
  }

  List<Input> inputs() {
    return concat(earlier, left);
  }

  Optional<Condition> add(From.Join join, List<Input> added) {
    List<Input> right = new ArrayList<>(added);
    Optional<Condition> condition =
        join.on() == null
            ? Optional.empty()
            : Optional.of(new Condition(join.on(), concat(left, right)));
    From.JoinKind kind = join.kind();
    if (kind == From.JoinKind.COMMA) {
      earlier.addAll(left);
      left = right;
    } else if (kind == From.JoinKind.OTHER || !canFollow(join, concat(left, right))) {
      left = blurred(concat(left, right));
    } else if (kind != From.JoinKind.SEMI && kind != From.JoinKind.ANTI) {
      combine(join, right);
    }
    return condition;
  }

  private void combine(From.Join join, List<Input> right) {
    From.JoinKind kind = join.kind();
    List<Field> merged = new ArrayList<>();
    for (Part name : join.natural() ? commonNames(right) : join.using()) {
      if (find(left, name).isEmpty() && !earlier.isEmpty()) {
        left = inputs();
        earlier.clear();
      }
      merged.add(
          merge(
              kind,
              Input.spelling(List.of(name), left, semantics),
              side(left, name),
              side(right, name)));
    }
    if (kind == From.JoinKind.RIGHT || kind == From.JoinKind.FULL) {
      left.replaceAll(input -> input.map(value -> value.with(Nullability.NULLABLE)));
      earlier.replaceAll(
          input -> input.map(value -> value.with(value.nullability().or(Nullability.UNKNOWN))));
    }
    if (kind == From.JoinKind.LEFT || kind == From.JoinKind.FULL) {
      right.replaceAll(input -> input.map(value -> value.with(Nullability.NULLABLE)));
    }
    List<Field> inFront = new ArrayList<>();
    for (Field field : merged) {
      right.replaceAll(input -> replacing(input, field, List.of()));
      boolean stays =
          semantics.has(Trait.USING_KEEPS_ORDER)
              && left.stream().filter(input -> !input.shown().find(field.name()).isEmpty()).count()
                  == 1;
      left.replaceAll(input -> replacing(input, field, stays ? List.of(field) : List.of()));
      if (!stays) {
        inFront.add(field);
      }
    }
    if (!inFront.isEmpty()) {
      left.add(0, Input.of("", "", Input.Kind.QUERY, RowType.of(inFront)));
    }
    left.addAll(right);
  }

  private static Field merge(From.JoinKind kind, Part name, Value left, Value right) {
    Value kept = kind == From.JoinKind.RIGHT ? right : left;
    Value value =
        kind == From.JoinKind.FULL
            ? Value.computed(
                left.type(), left.nullability().or(right.nullability()), List.of(left, right))
            : kept;
    return Field.named(name, value.with(TypeUnion.either(List.of(left, right)).type()));
  }

  private Value side(List<Input> inputs, Part name) {
    List<Value> found = find(inputs, name);
    if (found.isEmpty()) {
      if (semantics.has(Trait.ALIASES_HIDE_COLUMNS)
          || new DoubtfulNames(semantics, scope).warnsOfLaterAlias(name)) {
        return Value.UNKNOWN;
      }
      if (!scope.lenient()) {
        scope.findings().add(MissingNames.column(name, inputs, List.of()));
      }
      return Value.INVALID;
    }
    return found.size() == 1 ? found.get(0) : TypeUnion.either(found);
  }

  private static List<Value> find(List<Input> inputs, Part name) {
    List<Value> listed =
        inputs.stream()
            .flatMap(input -> input.shown().find(name.text()).stream())
            .map(Field::value)
            .toList();
    return listed.isEmpty()
        ? inputs.stream()
            .flatMap(input -> Stream.ofNullable(input.shown().unlisted(name.text())))
            .toList()
        : listed;
  }

  private List<Part> commonNames(List<Input> right) {
    return left.stream()
        .flatMap(input -> input.shown().fields().stream())
        .map(field -> new Part(field.name(), field.spelling() == Spelling.QUOTED, field.range()))
        .filter(name -> !find(right, name).isEmpty())
        .toList();
  }

  private static Input replacing(Input input, Field merged, List<Field> replacement) {
    List<Field> old = input.shown().find(merged.name());
    if (old.isEmpty()) {
      return input;
    }
    List<Field> fields = new ArrayList<>(input.shown().fields());
    int at = fields.indexOf(old.get(0));
    fields.removeAll(old);
    fields.addAll(at, replacement);
    return input.merging(merged.name(), input.shown().with(fields));
  }

  /** Whether it is known which columns the join merges. DuckDB renames a repeated one first. */
  private static boolean canFollow(From.Join join, List<Input> inputs) {
    Stream<RowType> rowTypes = inputs.stream().map(Input::shown);
    if (join.natural()) {
      return rowTypes.allMatch(
          each ->
              !each.isOpen()
                  && each.fields().stream().allMatch(field -> each.find(field.name()).size() == 1));
    }
    return join.using().isEmpty()
        || rowTypes.allMatch(
            each -> join.using().stream().allMatch(name -> each.find(name.text()).size() < 2));
  }

  /** The inputs after a join whose effect on their columns is not known. */
  private static List<Input> blurred(List<Input> inputs) {
    List<Input> blurred = new ArrayList<>();
    for (Input input : inputs) {
      RowType own = input.own().map(value -> Value.opaque(List.of(value)));
      RowType any = RowType.unknown(own.anyColumn().withoutLineage());
      blurred.add(
          new Input(
              input.name(), input.label(), input.kind(), own, any, Set.of(), ColumnType.UNKNOWN));
    }
    return blurred;
  }

  private static List<Input> concat(List<Input> first, List<Input> second) {
    List<Input> all = new ArrayList<>(first);
    all.addAll(second);
    return all;
  }
}
