package dev.rocky.compile.analysis.builtin;

import dev.rocky.compile.analysis.type.ColumnType;
import dev.rocky.compile.analysis.type.Nullability;
import dev.rocky.compile.analysis.type.Origin;
import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.compile.analysis.type.TypeKind.Family;
import dev.rocky.compile.analysis.type.TypeRules;
import dev.rocky.compile.analysis.type.TypeUnion;
import dev.rocky.compile.analysis.type.Value;
import dev.rocky.sql.token.Keywords;
import dev.rocky.warehouse.dialect.QuerySemantics.Result;
import java.util.List;
import java.util.Set;

/** The results of the built-ins that mean the same wherever they exist. */
public final class BuiltIns {
  private static final Set<String> ORDER_DEPENDENT =
      Keywords.setOf(
          """
          any_value arbitrary array_agg list listagg string_agg group_concat collect_list collect_set
          json_agg jsonb_agg json_group_array array_concat_agg grouparray groupuniqarray first last
          first_value last_value nth_value lag lead row_number ntile mode anylast""");

  private final TypeRules types;

  public BuiltIns(TypeRules types) {
    this.types = types;
  }

  /** Whether the result depends on the order of rows unless the call gives one. */
  public static boolean isOrderDependent(String function) {
    return ORDER_DEPENDENT.contains(function);
  }

  /** The result of a call; {@code inputs} are all that it reads, its window included. */
  public Value call(String function, List<Value> arguments, List<Value> inputs) {
    BuiltInRule rule = BuiltInRule.of(function);
    if (rule == null || arguments.size() < rule.fewest() || arguments.size() > rule.most()) {
      return Value.computed(ColumnType.UNKNOWN, Nullability.UNKNOWN, inputs);
    }
    return Value.computed(
        rule.nulls() == BuiltInRule.Nulls.STRICT
            ? types.unlessErased(type(rule.gives(), arguments), arguments)
            : type(rule.gives(), arguments),
        nullability(rule.nulls(), arguments),
        inputs);
  }

  private ColumnType type(BuiltInRule.Gives gives, List<Value> arguments) {
    ColumnType first =
        arguments.isEmpty() ? ColumnType.UNKNOWN : arguments.get(0).materialized().type();
    boolean isStringConstant =
        first.kind() == TypeKind.STRING && arguments.get(0).form() == Value.Form.LITERAL;
    // A string constant beside bytes is read as bytes.
    boolean isBytes = isStringConstant && Value.anyOf(Family.BINARY, arguments);
    TypeKind kind = isBytes ? TypeKind.BINARY : first.kind();
    return switch (gives) {
      // A string constant takes the type that its function needs.
      case FIRST -> isStringConstant ? ColumnType.UNKNOWN : types.computedFrom(first);
      case FIRST_OR_LAST -> kind == TypeKind.UNKNOWN ? first : unlessWidened(first, arguments);
      case COMMON -> TypeUnion.common(arguments);
      case BRANCHES -> TypeUnion.common(arguments.subList(1, arguments.size()));
      case COUNT -> ColumnType.of(TypeKind.INT64);
      case RANK -> types.result(Result.RANK, TypeKind.SOME_INTEGER);
      case LENGTH ->
          kind == TypeKind.STRING
              ? types.result(Result.LENGTH, TypeKind.SOME_INTEGER)
              : ColumnType.of(TypeKind.SOME_NUMBER);
      case DATE_PART -> types.result(Result.DATE_PART, TypeKind.SOME_INTEGER);
      case SUM -> sum(kind);
      case AVERAGE ->
          kind == TypeKind.INT32 || kind == TypeKind.INT64
              ? types.result(Result.INTEGER_AVERAGE, TypeKind.SOME_NUMBER)
              : numberLike(kind);
      case ROUNDED -> kind == TypeKind.DECIMAL ? ColumnType.of(kind) : numberLike(kind);
      case REAL -> ColumnType.of(kind == TypeKind.FLOAT64 ? kind : TypeKind.SOME_NUMBER);
      case NUMBER -> kind.isNumber() ? ColumnType.of(TypeKind.SOME_NUMBER) : ColumnType.UNKNOWN;
      case INTEGER -> ColumnType.of(TypeKind.SOME_INTEGER);
      case TEXT -> kind == TypeKind.STRING ? first : text(kind);
      case PART_OF_TEXT -> kind == TypeKind.STRING ? first : ColumnType.UNKNOWN;
      case JOINED_TEXT -> TypeRules.concatenation(arguments);
      case STRING -> ColumnType.of(TypeKind.STRING);
      case DIGEST -> types.result(Result.DIGEST, TypeKind.UNKNOWN);
      case PREDICATE -> types.predicate();
      case DATE -> ColumnType.of(TypeKind.DATE);
      case TIMESTAMP -> ColumnType.of(TypeKind.SOME_TIMESTAMP);
      case MOVED_TIME ->
          Value.anyOf(Family.TEMPORAL, arguments)
              ? ColumnType.of(TypeKind.SOME_DATE_OR_TIME)
              : ColumnType.UNKNOWN;
      case ARRAY -> ColumnType.arrayOf(TypeUnion.common(arguments));
      case ELEMENT -> types.element(first);
      case UNKNOWN -> ColumnType.UNKNOWN;
    };
  }

  private ColumnType text(TypeKind kind) {
    return kind == TypeKind.BINARY
        ? ColumnType.UNKNOWN
        : types.result(Result.TEXT, TypeKind.UNKNOWN);
  }

  private static ColumnType unlessWidened(ColumnType first, List<Value> arguments) {
    Value last = arguments.get(arguments.size() - 1);
    TypeKind common = TypeUnion.common(List.of(arguments.get(0), last)).kind();
    if (common != first.kind()) {
      return ColumnType.of(common.widthless());
    }
    return last.form() == Value.Form.LITERAL || last.type().equals(first)
        ? first
        : ColumnType.of(common);
  }

  private ColumnType sum(TypeKind kind) {
    if (kind == TypeKind.INT32 || kind == TypeKind.INT64) {
      return types.result(
          kind == TypeKind.INT32 ? Result.INT32_SUM : Result.INT64_SUM, TypeKind.SOME_INTEGER);
    }
    return kind == TypeKind.DECIMAL ? ColumnType.of(kind) : numberLike(kind);
  }

  private static ColumnType numberLike(TypeKind kind) {
    if (kind == TypeKind.FLOAT64) {
      return ColumnType.of(kind);
    }
    return kind.isNumber() ? ColumnType.of(TypeKind.SOME_NUMBER) : ColumnType.UNKNOWN;
  }

  /** A condition that can be NULL itself sends the NULLs to the second branch. */
  private static Nullability branches(Value condition, Value then, Value otherwise) {
    List<Origin> tested = condition.lineage();
    Value second =
        condition.nullability() == Nullability.NULLABLE ? otherwise : otherwise.guardedBy(tested);
    return then.guardedBy(tested).nullability().or(second.nullability());
  }

  private static Nullability nullability(BuiltInRule.Nulls nulls, List<Value> arguments) {
    Nullability any = Value.anyNull(arguments);
    return switch (nulls) {
      case NEVER -> Nullability.NOT_NULL;
      case STRICT -> any;
      case COALESCING -> arguments.stream().map(Value::nullability).reduce(any, Nullability::and);
      case LENIENT -> any.and(Nullability.UNKNOWN);
      case BRANCHES -> branches(arguments.get(0), arguments.get(1), arguments.get(2));
      case STRICT_ON_TEXT ->
          arguments.get(0).kind() == TypeKind.UNKNOWN ? any.or(Nullability.UNKNOWN) : any;
      case PRESUMED -> any.or(Nullability.PRESUMED);
      case ALWAYS -> Nullability.NULLABLE;
      case UNKNOWN -> Nullability.UNKNOWN;
    };
  }
}
