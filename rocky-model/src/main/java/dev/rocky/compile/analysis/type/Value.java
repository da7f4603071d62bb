package dev.rocky.compile.analysis.type;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What is known of an expression.
 *
 * @param lineage without repeats
 * @param functions the project's functions that it has passed through in this query
 */
public record Value(
    ColumnType type,
    Nullability nullability,
    Form form,
    List<Origin> lineage,
    List<String> classification,
    List<String> functions) {
  public Value(
      ColumnType type,
      Nullability nullability,
      Form form,
      List<Origin> lineage,
      List<String> classification) {
    this(type, nullability, form, lineage, classification, List.of());
  }

  public static final Value UNKNOWN = of(TypeKind.UNKNOWN, Nullability.UNKNOWN);
  public static final Value INVALID = of(TypeKind.INVALID, Nullability.UNKNOWN);

  /** Where a value comes from. */
  public enum Form {
    LITERAL,
    /** Straight from a table that its own {@code SELECT} reads. */
    COPIED,
    /** Exactly one call of a project function. */
    CALLED,
    COMPUTED,
    UNKNOWN
  }

  public static Value of(TypeKind kind, Nullability nullability) {
    return new Value(ColumnType.of(kind), nullability, Form.UNKNOWN, List.of(), List.of());
  }

  public static Value literal(ColumnType type) {
    Nullability nullability =
        type.kind() == TypeKind.NULL ? Nullability.NULLABLE : Nullability.NOT_NULL;
    return new Value(type, nullability, Form.LITERAL, List.of(), List.of());
  }

  /** A value made from others, with their lineage and classification. */
  public static Value computed(ColumnType type, Nullability nullability, List<Value> inputs) {
    List<Origin> lineage = List.of();
    Set<Origin> merged = null;
    Set<String> labels = null;
    List<String> called = List.of();
    boolean invalid = false;
    for (int at = 0; at < inputs.size(); at++) {
      Value input = inputs.get(at);
      // As a rule only one input reads columns, and its list is shared.
      if (lineage.isEmpty()) {
        lineage = input.lineage;
      } else if (!input.lineage.isEmpty()) {
        merged = merged == null ? new LinkedHashSet<>(lineage) : merged;
        merged.addAll(input.lineage);
      }
      if (!input.classification.isEmpty()) {
        labels = labels == null ? new TreeSet<>() : labels;
        labels.addAll(input.classification);
      }
      called = union(called, input.functions);
      invalid |= input.kind() == TypeKind.INVALID;
    }
    return new Value(
        invalid && type.kind() == TypeKind.UNKNOWN ? INVALID.type : type,
        nullability,
        Form.COMPUTED,
        merged == null ? lineage : List.copyOf(merged),
        labels == null ? List.of() : List.copyOf(labels),
        called);
  }

  private static List<String> union(List<String> first, List<String> second) {
    if (first.isEmpty() || second.isEmpty()) {
      return first.isEmpty() ? second : first;
    }
    return Stream.concat(first.stream(), second.stream()).distinct().toList();
  }

  /** This value as the result of a project function. */
  public Value through(String function) {
    return new Value(
        type, nullability, form, lineage, classification, union(functions, List.of(function)));
  }

  /** A value of which nothing is known but what it may read. */
  public static Value opaque(List<Value> inputs) {
    return computed(ColumnType.UNKNOWN, Nullability.UNKNOWN, inputs).with(Form.UNKNOWN);
  }

  /** The nullability of a result that is NULL when any of these values is. */
  public static Nullability anyNull(List<Value> values) {
    Nullability result = Nullability.NOT_NULL;
    for (int at = 0; at < values.size(); at++) {
      result = result.or(values.get(at).nullability);
    }
    return result;
  }

  /** Whether the type of any of these values is of that family. */
  public static boolean anyOf(TypeKind.Family family, List<Value> values) {
    for (int at = 0; at < values.size(); at++) {
      if (values.get(at).kind().family() == family) {
        return true;
      }
    }
    return false;
  }

  public TypeKind kind() {
    return type.kind();
  }

  public Value with(ColumnType other) {
    return new Value(other, nullability, form, lineage, classification, functions);
  }

  public Value with(Nullability other) {
    return new Value(type, other, form, lineage, classification, functions);
  }

  public Value with(Form other) {
    return new Value(type, nullability, other, lineage, classification, functions);
  }

  /** One of its elements or fields, or something else that is taken out of it. */
  public Value part(ColumnType partType) {
    return computed(partType, Nullability.UNKNOWN, List.of(this)).with(Form.UNKNOWN);
  }

  /**
   * This value as an operand. An expression over a project function's result has no certain width.
   */
  public Value operand() {
    return form == Form.CALLED && kind().isNumber()
        ? with(ColumnType.of(kind().widthless()))
        : this;
  }

  /**
   * This value in a branch whose condition reads these columns, and so may have ruled out their
   * NULLs.
   */
  public Value guardedBy(Collection<Origin> tested) {
    return nullability == Nullability.NULLABLE && !Collections.disjoint(tested, lineage)
        ? with(Nullability.UNKNOWN)
        : this;
  }

  public Value withoutLineage() {
    return new Value(type, nullability, form, List.of(), classification);
  }

  public Value classified(Collection<String> labels) {
    return new Value(
        type, nullability, form, lineage, labels.stream().distinct().sorted().toList(), functions);
  }

  /**
   * This value as a column of a subquery. Warehouses differ in the type that they then give a bare
   * NULL.
   */
  public Value materialized() {
    ColumnType stored = kind() == TypeKind.NULL ? ColumnType.UNKNOWN : type;
    return new Value(stored, nullability, Form.COMPUTED, lineage, classification, functions);
  }
}
