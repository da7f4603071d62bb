package dev.rocky.compile.analysis.type;

import dev.rocky.compile.analysis.type.TypeKind.Family;
import dev.rocky.sql.SqlName.Part;
import dev.rocky.sql.tree.Expr;
import dev.rocky.sql.tree.Operator;
import dev.rocky.warehouse.dialect.QuerySemantics;
import dev.rocky.warehouse.dialect.QuerySemantics.Result;
import dev.rocky.warehouse.dialect.QuerySemantics.Trait;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The types of literals, casts and operators on one warehouse. */
public final class TypeRules {
  /** Every number with this many digits fits the type. */
  static final int DIGITS_OF_INT32 = 9;

  static final int DIGITS_OF_INT64 = 18;

  private static final Map<String, ColumnType> RESULT_TYPES = new ConcurrentHashMap<>();

  private final QuerySemantics semantics;

  public TypeRules(QuerySemantics semantics) {
    this.semantics = semantics;
  }

  /** The warehouse's type for a result, or else what holds on every warehouse. */
  public ColumnType result(Result result, TypeKind otherwise) {
    String name = semantics.results().get(result);
    return name == null
        ? ColumnType.of(otherwise)
        : RESULT_TYPES.computeIfAbsent(name, TypeNames::read);
  }

  /** The type of a result that has its argument's type. */
  public ColumnType computedFrom(ColumnType argument) {
    return argument.kind() == TypeKind.DECIMAL && semantics.has(Trait.RESULTS_DROP_DIGITS)
        ? ColumnType.of(TypeKind.DECIMAL)
        : argument;
  }

  /** The type of a result that is NULL if an operand is. A decimal's follows its operands. */
  public ColumnType unlessErased(ColumnType type, List<Value> operands) {
    return type.kind() == TypeKind.DECIMAL && mayErase(operands) ? ColumnType.UNKNOWN : type;
  }

  /** A value that can be NULL and reads no column may be a constant NULL. */
  private boolean mayErase(List<Value> operands) {
    for (Value each : operands) {
      if (each.nullability() == Nullability.NULLABLE && each.lineage().isEmpty()) {
        return semantics.has(Trait.NULL_ERASES_TYPES);
      }
    }
    return false;
  }

  public ColumnType predicate() {
    return result(Result.PREDICATE, TypeKind.UNKNOWN);
  }

  /** Unknown for an array of arrays, which PostgreSQL takes for one array of two dimensions. */
  public ColumnType element(ColumnType array) {
    ColumnType element = array.element();
    return semantics.has(Trait.VARIANT_MEMBERS) || element.kind() == TypeKind.ARRAY
        ? ColumnType.UNKNOWN
        : element;
  }

  /** The field that a path of names leads to. With no names, it is the value itself. */
  public Value field(Value struct, List<Part> path) {
    ColumnType type = struct.type();
    for (Part name : path) {
      type = semantics.has(Trait.VARIANT_MEMBERS) ? ColumnType.UNKNOWN : type.field(name.text());
    }
    return struct.part(type);
  }

  public ColumnType literal(Expr.Literal literal) {
    return switch (literal.kind()) {
      case NULL -> ColumnType.of(TypeKind.NULL);
      case BOOLEAN -> ColumnType.of(TypeKind.BOOLEAN);
      case STRING -> ColumnType.of(TypeKind.STRING);
      case NUMBER -> number(literal.text());
      case OTHER -> ColumnType.UNKNOWN;
    };
  }

  private ColumnType number(String text) {
    int digits = 0;
    boolean point = false;
    boolean exponent = false;
    for (int at = 0; at < text.length(); at++) {
      char each = text.charAt(at);
      if (Character.isDigit(each)) {
        digits++;
      } else if (each == '.') {
        point = true;
      } else if (each == 'e' || each == 'E') {
        exponent = true;
      } else if (each != '-' && each != '+' && each != '_') {
        return ColumnType.of(TypeKind.SOME_NUMBER);
      }
    }
    if (exponent) {
      return result(Result.EXPONENT_LITERAL, TypeKind.SOME_NUMBER);
    }
    if (digits > DIGITS_OF_INT64) {
      return ColumnType.of(TypeKind.SOME_NUMBER);
    }
    if (point) {
      return result(Result.FRACTION_LITERAL, TypeKind.SOME_NUMBER);
    }
    return digits > DIGITS_OF_INT32
        ? ColumnType.of(TypeKind.SOME_INTEGER)
        : result(Result.WHOLE_LITERAL, TypeKind.SOME_INTEGER);
  }

  public Value cast(Expr.Cast cast, Value operand) {
    ColumnType target = TypeNames.read(cast.type(), semantics.typeMeanings());
    Nullability failure = failure(operand, target);
    // A date or a timestamp may lie outside the range of another kind of timestamp.
    boolean narrows =
        target.kind().isTimestamp()
            && (operand.kind() != target.kind() || !target.kind().isKnown());
    if (cast.orNull() && (narrows || failure != Nullability.NOT_NULL)) {
      failure = Nullability.NULLABLE;
    } else if (operand.form() == Value.Form.LITERAL) {
      failure = Nullability.NOT_NULL;
    }
    return Value.computed(target, operand.nullability().or(failure), List.of(operand));
  }

  /** Contracts count a cast that can fail as nullable. */
  private static Nullability failure(Value operand, ColumnType target) {
    TypeKind from = operand.kind();
    TypeKind to = target.kind();
    boolean safe =
        (from.isKnown() && operand.type().equals(target) && from.family() != Family.NESTED)
            || (to == TypeKind.STRING && from.family() != Family.OTHER)
            || (from.isNumber() && to == TypeKind.FLOAT64)
            || (from == TypeKind.INT32 && to == TypeKind.INT64)
            || (from.isTimestamp() && (to == TypeKind.DATE || to.isTimestamp()))
            || (from == TypeKind.DATE && to.isTimestamp());
    if (safe && !(from == to && from == TypeKind.INT32)) {
      return Nullability.NOT_NULL;
    }
    return from == TypeKind.STRING ? Nullability.PRESUMED : Nullability.UNKNOWN;
  }

  public Value operation(Operator operator, List<Value> operands) {
    return Value.computed(
        unlessErased(type(operator, operands), operands),
        nullability(operator, operands),
        operands);
  }

  private ColumnType type(Operator operator, List<Value> operands) {
    return switch (operator) {
      case AND,
          OR,
          NOT,
          EQUAL,
          NOT_EQUAL,
          LESS,
          LESS_OR_EQUAL,
          GREATER,
          GREATER_OR_EQUAL,
          BETWEEN,
          IN,
          MATCH,
          IS,
          EXISTS ->
          predicate();
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO -> arithmetic(operator, operands);
      case NEGATE -> negation(operands.get(0).type());
      case CONCATENATE -> mayErase(operands) ? ColumnType.UNKNOWN : concatenation(operands);
      case INTERVAL -> ColumnType.of(TypeKind.INTERVAL);
      case ARRAY -> ColumnType.arrayOf(TypeUnion.common(operands));
      case SUBSCRIPT -> element(operands.get(0).type());
      case UNBOUND, OTHER -> ColumnType.UNKNOWN;
    };
  }

  private static Nullability nullability(Operator operator, List<Value> operands) {
    Nullability any = Value.anyNull(operands);
    return switch (operator) {
      case IS, EXISTS, ARRAY -> Nullability.NOT_NULL;
      case AND, OR, NOT, ADD, SUBTRACT, MULTIPLY, NEGATE, CONCATENATE, INTERVAL, MATCH -> any;
      // Rows and lists compare as NULL when they hold one.
      case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL, BETWEEN, IN ->
          Value.anyOf(Family.NESTED, operands) ? any.or(Nullability.UNKNOWN) : any;
      case DIVIDE, MODULO -> any.or(Nullability.PRESUMED);
      case SUBSCRIPT, UNBOUND, OTHER -> Nullability.UNKNOWN;
    };
  }

  private ColumnType negation(ColumnType operand) {
    if (operand.kind().isInteger()) {
      return integers(operand.kind(), operand.kind());
    }
    return operand.kind().isNumber() || operand.kind() == TypeKind.INTERVAL
        ? computedFrom(operand)
        : ColumnType.UNKNOWN;
  }

  /** Lists, bytes and JSON concatenate too, so every operand has to be known. */
  public static ColumnType concatenation(List<Value> operands) {
    boolean text =
        Value.anyOf(Family.STRING, operands)
            && !Value.anyOf(Family.BINARY, operands)
            && !Value.anyOf(Family.NESTED, operands)
            && !Value.anyOf(Family.OTHER, operands);
    return text ? ColumnType.of(TypeKind.STRING) : ColumnType.UNKNOWN;
  }

  private ColumnType arithmetic(Operator operator, List<Value> operands) {
    ColumnType result = operands.get(0).type();
    for (int at = 1; at < operands.size(); at++) {
      result = arithmetic(operator, result.kind(), operands.get(at).kind());
    }
    return result;
  }

  private ColumnType arithmetic(Operator operator, TypeKind left, TypeKind right) {
    if (!left.isNumber() || !right.isNumber()) {
      boolean moves = operator == Operator.ADD || operator == Operator.SUBTRACT;
      boolean byAmount = right == TypeKind.INTERVAL || right.isInteger();
      return moves && byAmount && left.family() == Family.TEMPORAL
          ? ColumnType.of(TypeKind.SOME_DATE_OR_TIME)
          : ColumnType.UNKNOWN;
    }
    TypeKind common = TypeUnion.common(left, right);
    if (common.isInteger()) {
      return operator == Operator.DIVIDE && !semantics.has(Trait.INTEGER_DIVISION)
          ? result(Result.INTEGER_QUOTIENT, TypeKind.SOME_NUMBER)
          : integers(left, right);
    }
    if (common == TypeKind.DECIMAL && operator == Operator.DIVIDE) {
      return result(Result.DECIMAL_QUOTIENT, TypeKind.SOME_NUMBER);
    }
    boolean varies =
        common == TypeKind.FLOAT32 || (common == TypeKind.DECIMAL && operator == Operator.MODULO);
    return ColumnType.of(varies ? TypeKind.SOME_NUMBER : common);
  }

  private ColumnType integers(TypeKind left, TypeKind right) {
    TypeKind common = TypeUnion.common(left, right);
    if (common == TypeKind.SOME_INTEGER) {
      return ColumnType.of(common);
    }
    Result width = common == TypeKind.INT32 ? Result.INT32_ARITHMETIC : Result.INT64_ARITHMETIC;
    return result(width, TypeKind.SOME_INTEGER);
  }
}
