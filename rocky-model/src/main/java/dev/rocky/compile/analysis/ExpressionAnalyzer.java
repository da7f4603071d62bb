package dev.rocky.compile.analysis;

import dev.rocky.compile.analysis.builtin.BuiltIns;
import dev.rocky.compile.analysis.clause.Widths;
import dev.rocky.compile.analysis.type.ColumnType;
import dev.rocky.compile.analysis.type.Nullability;
import dev.rocky.compile.analysis.type.Origin;
import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.compile.analysis.type.TypeRules;
import dev.rocky.compile.analysis.type.TypeUnion;
import dev.rocky.compile.analysis.type.Value;
import dev.rocky.sql.SqlName.Part;
import dev.rocky.sql.token.Marker;
import dev.rocky.sql.tree.Expr;
import dev.rocky.sql.tree.Operator;
import dev.rocky.sql.tree.Query;
import dev.rocky.warehouse.dialect.Dialect;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out the value of an expression. */
final class ExpressionAnalyzer {
  private static final Pattern POSITION = Pattern.compile("\\$[1-9]\\d{0,2}");

  private static final Set<Operator> ON_SINGLE_VALUES =
      EnumSet.of(
          Operator.EQUAL,
          Operator.NOT_EQUAL,
          Operator.LESS,
          Operator.LESS_OR_EQUAL,
          Operator.GREATER,
          Operator.GREATER_OR_EQUAL,
          Operator.IN,
          Operator.ADD,
          Operator.SUBTRACT,
          Operator.MULTIPLY,
          Operator.DIVIDE);

  private final Dialect dialect;
  private final String sql;
  private final NameResolver names;
  private final TypeRules types;
  private final CallAnalyzer calls;
  private final BiFunction<Query, Scope, RowType> queries;

  ExpressionAnalyzer(SqlInput input, BiFunction<Query, Scope, RowType> queries) {
    this.names = new NameResolver(input.semantics(), input.dialect().syntax());
    this.types = new TypeRules(input.semantics());
    this.calls = new CallAnalyzer(input, new BuiltIns(types));
    this.queries = queries;
    this.sql = input.sql();
    this.dialect = input.dialect();
  }

  /** The rows of a call in FROM, if it is a call of one of the project's table functions. */
  Optional<RowType> rows(Expr.Call call, Scope scope) {
    return calls.rows(call, scope, this);
  }

  /** The argument that {@code $1} means in a body. */
  private static Optional<Value> byPosition(String text, Scope scope) {
    NameLevel level = scope.level();
    if (level == null
        || level.outermost().kind() != NameLevel.Kind.ARGUMENTS
        || !POSITION.matcher(text).matches()) {
      return Optional.empty();
    }
    return level.outermost().aliases().values().stream()
        .skip(Integer.parseInt(text.substring(1)) - 1L)
        .findFirst();
  }

  List<Value> values(List<Expr> expressions, Scope scope) {
    if (expressions.isEmpty()) {
      return List.of();
    }
    List<Value> values = new ArrayList<>(expressions.size());
    for (Expr expression : expressions) {
      values.add(value(expression, scope));
    }
    return values;
  }

  /** How many calls of aggregates and window functions have been met so far. */
  int aggregatesMet() {
    return calls.aggregatesMet();
  }

  void visit(@Nullable Expr expression, Scope scope) {
    if (expression != null) {
      value(expression, scope);
    }
  }

  Value value(Expr expression, Scope scope) {
    return expression.accept(new ValueIn(scope));
  }

  /** The value of an expression that stands where a row of several values cannot. */
  Value single(Expr expression, Scope scope) {
    return expression instanceof Expr.Subquery subquery
        ? orNull(onlyColumn(subquery, scope, scope))
        : value(expression, scope);
  }

  /** A subquery without rows gives NULL. */
  private static Value orNull(Value column) {
    return column.with(column.nullability().or(Nullability.PRESUMED));
  }

  /** A row or a struct may be compared with several columns, and a string may be read as one. */
  private static boolean isNoRow(Value value) {
    TypeKind.Family family = value.kind().family();
    return family != TypeKind.Family.NESTED
        && family != TypeKind.Family.OTHER
        && (value.form() != Value.Form.LITERAL || value.kind() != TypeKind.STRING);
  }

  /** The value of each kind of expression in one scope. */
  private final class ValueIn implements Expr.Visitor<Value> {
    private final Scope scope;

    ValueIn(Scope scope) {
      this.scope = scope;
    }

    @Override
    public Value visit(Expr.Reference reference) {
      Value called = calls.ofRow(reference, scope, names).orElse(null);
      return called != null ? called : names.resolve(reference.parts(), scope);
    }

    @Override
    public Value visit(Expr.Literal literal) {
      return Value.literal(types.literal(literal));
    }

    @Override
    public Value visit(Expr.Operation operation) {
      return operation(operation, scope);
    }

    @Override
    public Value visit(Expr.Call call) {
      return calls.value(call, scope, ExpressionAnalyzer.this);
    }

    @Override
    public Value visit(Expr.Cast cast) {
      return types.cast(cast, value(cast.operand(), scope));
    }

    @Override
    public Value visit(Expr.Case choice) {
      return choice(choice, scope);
    }

    @Override
    public Value visit(Expr.Subquery subquery) {
      return orNull(onlyColumn(subquery, scope, scope.leniently()));
    }

    @Override
    public Value visit(Expr.Lambda lambda) {
      return lambda(lambda, ColumnType.UNKNOWN, scope);
    }

    @Override
    public Value visit(Expr.Struct struct) {
      return struct(struct, scope);
    }

    @Override
    public Value visit(Expr.Member member) {
      return types.field(value(member.owner(), scope), List.of(member.name()));
    }

    @Override
    public Value visit(Expr.Marker marker) {
      return marker(marker);
    }

    @Override
    public Value visit(Expr.Opaque opaque) {
      return byPosition(opaque.range().of(sql), scope)
          .orElseGet(() -> Value.opaque(values(opaque.parts(), scope.leniently())));
    }

    @Override
    public Value visit(Expr.Star star) {
      return Value.UNKNOWN;
    }
  }

  private Value operation(Expr.Operation operation, Scope scope) {
    Operator operator = operation.operator();
    int count = operation.operands().size();
    List<Value> operands = new ArrayList<>(count);
    for (int at = 0; at < count; at++) {
      Expr operand = operation.operands().get(at);
      boolean wholeList = operator == Operator.IN && at == 1 && count == 2;
      boolean single = at == 1 && ON_SINGLE_VALUES.contains(operator) && isNoRow(operands.get(0));
      if (wholeList && operand instanceof Expr.Subquery list) {
        operands.add(onlyColumn(list, scope, single ? scope : scope.leniently()));
      } else if (single && operand instanceof Expr.Subquery) {
        operands.add(single(operand, scope));
      } else {
        // An interval's unit may be part of its operand.
        boolean doubtful = operand instanceof Expr.Reference && operator == Operator.INTERVAL;
        operands.add(value(operand, doubtful ? scope.leniently() : scope).operand());
      }
    }
    if (operands.isEmpty() && operator != Operator.ARRAY) {
      return Value.UNKNOWN;
    }
    Value result = types.operation(operator, operator == Operator.EXISTS ? List.of() : operands);
    if (result.nullability() == Nullability.NULLABLE && testsForNull(operation)) {
      return result.with(Nullability.UNKNOWN);
    }
    boolean signed = operator == Operator.NEGATE && operands.get(0).form() == Value.Form.LITERAL;
    return signed ? result.with(Value.Form.LITERAL) : result;
  }

  /** A second column is reported to {@code place}, which is lenient where a row may stand. */
  private Value onlyColumn(Expr.Subquery subquery, Scope scope, Scope place) {
    RowType rowType = queries.apply(subquery.query(), scope);
    if (!rowType.isOpen()) {
      new Widths(dialect, place::report)
          .single(new Widths.Sized(subquery.query(), rowType.fields().size()));
    }
    return rowType.isOpen() || rowType.fields().size() != 1
        ? rowType.anyColumn()
        : rowType.fields().get(0).value().materialized();
  }

  private Value choice(Expr.Case choice, Scope scope) {
    List<Value> inputs = new ArrayList<>();
    List<Value> results = new ArrayList<>();
    if (choice.subject() != null) {
      inputs.add(value(choice.subject(), scope));
    }
    Set<Origin> tested = new HashSet<>();
    for (Expr.When branch : choice.branches()) {
      Value condition = value(branch.condition(), scope);
      inputs.add(condition);
      if (testsForNull(branch.condition())) {
        tested.addAll(condition.lineage());
      }
      Value result =
          value(branch.result(), scope).operand().guardedBy(tested).guardedBy(condition.lineage());
      inputs.add(result);
      results.add(result);
    }
    Value otherwise =
        choice.otherwise() == null
            ? Value.literal(ColumnType.of(TypeKind.NULL))
            : value(choice.otherwise(), scope).operand().guardedBy(tested);
    inputs.add(otherwise);
    results.add(otherwise);
    return Value.computed(TypeUnion.common(results), Value.anyNull(results), inputs);
  }

  /** Such as {@code a IS NULL OR a > 0}, which is never NULL although one side can be. */
  private static boolean testsForNull(Expr condition) {
    if (!(condition instanceof Expr.Operation operation)) {
      return false;
    }
    Operator operator = operation.operator();
    if (operator == Operator.AND || operator == Operator.OR || operator == Operator.NOT) {
      for (Expr operand : operation.operands()) {
        if (testsForNull(operand)) {
          return true;
        }
      }
    }
    return operator == Operator.IS || operator == Operator.UNBOUND;
  }

  private Value struct(Expr.Struct struct, Scope scope) {
    List<Value> values = new ArrayList<>();
    List<ColumnType.Member> fields = new ArrayList<>();
    for (Expr.Argument field : struct.fields()) {
      Value value = value(field.value(), scope).operand();
      values.add(value);
      if (field.name() != null) {
        fields.add(new ColumnType.Member(field.name().text(), value.type()));
      }
    }
    return Value.computed(ColumnType.nested(TypeKind.STRUCT, fields), Nullability.NOT_NULL, values);
  }

  /** A lambda whose first parameter takes each element of an array. */
  Value lambda(Expr.Lambda lambda, ColumnType array, Scope scope) {
    Map<String, Value> parameters = new HashMap<>();
    for (Part name : lambda.parameters()) {
      ColumnType type = parameters.isEmpty() ? types.element(array) : ColumnType.UNKNOWN;
      parameters.put(Field.key(name.text()), Value.UNKNOWN.with(type));
    }
    Scope inner = scope.in(NameLevel.binding(scope.level(), NameLevel.Kind.LAMBDA, parameters));
    return Value.opaque(List.of(value(lambda.body(), inner)));
  }

  private static Value marker(Expr.Marker marker) {
    String text = "@" + marker.name();
    boolean bound =
        text.equals(Marker.Kind.START_DATE.text()) || text.equals(Marker.Kind.END_DATE.text());
    return bound ? Value.literal(ColumnType.UNKNOWN) : Value.UNKNOWN;
  }
}
