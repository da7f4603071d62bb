package dev.rocky.sql.tree;

/** What an {@link Expr.Operation} does, as finely as types and nullability need. */
public enum Operator {
  AND,
  OR,
  NOT,
  EQUAL,
  NOT_EQUAL,
  LESS,
  LESS_OR_EQUAL,
  GREATER,
  GREATER_OR_EQUAL,
  /** The value and both bounds. The negated form is {@code NOT} around it, as for {@code IN}. */
  BETWEEN,
  /** The value, then each entry of the list, or one subquery. */
  IN,
  /** {@code LIKE}, {@code ILIKE}, {@code SIMILAR TO} and the like, negated or not. */
  MATCH,
  /** {@code IS [NOT] NULL}, {@code TRUE}, {@code FALSE} or {@code DISTINCT FROM}: never NULL. */
  IS,
  EXISTS,
  ADD,
  SUBTRACT,
  MULTIPLY,
  /** Only {@code /}; {@code //} and {@code DIV} are {@code OTHER}. */
  DIVIDE,
  MODULO,
  /** A leading minus. */
  NEGATE,
  /** {@code ||}. */
  CONCATENATE,
  /** {@code INTERVAL value unit}, with the value as its operand. */
  INTERVAL,
  /** {@code [a, b]}, {@code ARRAY[a, b]} or {@code ARRAY(query)}. */
  ARRAY,
  /** {@code a[i]} with one index, which is no slice. */
  SUBSCRIPT,
  /** The operands of a chain whose grouping is not known, such as {@code a = b IS NULL}. */
  UNBOUND,
  /** Any other whose operands are all plain values, such as a slice, a row or {@code ->>}. */
  OTHER
}
