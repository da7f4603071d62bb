package dev.rocky.sql.parse;

import dev.rocky.sql.tree.Expr;
import dev.rocky.sql.tree.Operator;
import java.util.List;

/**
 * An operand, operator or keyword of one level of an expression.
 *
 * @param shape what JSqlParser is shown in its place
 * @param operator what an operator really does
 * @param values an operand's value, or the list of an IN
 * @param first the index of its first token
 * @param last the index of its last token
 */
record OperatorToken(Shape shape, Operator operator, List<Expr> values, int first, int last) {
  /** One spelling for each way to bind, and always one that JSqlParser reads rightly. */
  enum Shape {
    OPERAND("x"),
    OR("OR"),
    AND("AND"),
    NOT("NOT"),
    COMPARISON("="),
    IS("IS NULL"),
    IN("IN (x)"),
    NOT_IN("IN (x)"),
    BETWEEN("BETWEEN"),
    NOT_BETWEEN("BETWEEN"),
    /** Binds less than a sum on most warehouses, but like one in JSqlParser. */
    LOOSE("+"),
    SUM("+"),
    PRODUCT("*"),
    /** Binds more than a product, but like one in JSqlParser. */
    POWER("*"),
    SIGN("-");

    private final String spelling;

    Shape(String spelling) {
      this.spelling = spelling;
    }

    String spelling() {
      return spelling;
    }

    boolean isPostfix() {
      return this == IS || this == IN || this == NOT_IN;
    }
  }

  /** Consumes the given number of tokens as one operator or keyword. */
  static OperatorToken take(Cursor in, int count, Shape shape, Operator operator) {
    in.skip(count);
    return new OperatorToken(shape, operator, List.of(), in.index() - count, in.index() - 1);
  }

  static OperatorToken operand(Expr value, int first, int last) {
    return new OperatorToken(Shape.OPERAND, Operator.OTHER, List.of(value), first, last);
  }

  /** The value of an operand. */
  Expr value() {
    return values.get(0);
  }
}
