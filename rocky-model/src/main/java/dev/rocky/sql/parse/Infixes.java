package dev.rocky.sql.parse;

import dev.rocky.sql.Feature;
import dev.rocky.sql.parse.OperatorToken.Shape;
import dev.rocky.sql.scan.DottedName;
import dev.rocky.sql.token.Keywords;
import dev.rocky.sql.token.TokenKind;
import dev.rocky.sql.tree.Expr;
import dev.rocky.sql.tree.Operator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads what may follow an operand, in every warehouse's spelling, as an {@code OperatorToken}. */
final class Infixes {
  private static final Set<String> TRUTHS = Keywords.setOf("NULL TRUE FALSE UNKNOWN");
  private static final Set<String> FORMS = Keywords.setOf("DOCUMENT NORMALIZED JSON");
  private static final Set<String> JSON_KINDS = Keywords.setOf("VALUE SCALAR ARRAY OBJECT");

  private Infixes() {}

  /** Null, and nothing is consumed, where the expression ends. */
  static @Nullable OperatorToken read(Cursor in) {
    if (in.kind(0) == TokenKind.SYMBOL) {
      return symbol(in);
    }
    return switch (in.key()) {
      case "AND" -> OperatorToken.take(in, 1, Shape.AND, Operator.AND);
      case "OR" -> OperatorToken.take(in, 1, Shape.OR, Operator.OR);
      case "IS" -> is(in);
      case "ISNULL", "NOTNULL" -> OperatorToken.take(in, 1, Shape.IS, Operator.IS);
      case "NOT" ->
          in.at(1, "NULL") ? OperatorToken.take(in, 2, Shape.IS, Operator.IS) : predicate(in, 1);
      case "GLOBAL" -> predicate(in, in.at(1, "NOT") ? 2 : 1);
      case "XOR" -> word(in, Shape.OR);
      case "DIV", "MOD" -> word(in, Shape.PRODUCT);
      case "OVERLAPS" -> word(in, Shape.COMPARISON);
      case "OPERATOR" -> in.at(1, "(") ? qualifiedOperator(in) : null;
      default -> predicate(in, 0);
    };
  }

  private static @Nullable OperatorToken symbol(Cursor in) {
    return switch (in.key()) {
      case "=", "==" -> comparison(in, Operator.EQUAL);
      case "<>", "!=" -> comparison(in, Operator.NOT_EQUAL);
      case "<" -> comparison(in, Operator.LESS);
      case "<=", "!>" -> comparison(in, Operator.LESS_OR_EQUAL);
      case ">" -> comparison(in, Operator.GREATER);
      case ">=", "!<" -> comparison(in, Operator.GREATER_OR_EQUAL);
      case "+" -> OperatorToken.take(in, 1, Shape.SUM, Operator.ADD);
      case "-" -> OperatorToken.take(in, 1, Shape.SUM, Operator.SUBTRACT);
      case "*" -> OperatorToken.take(in, 1, Shape.PRODUCT, Operator.MULTIPLY);
      case "/" -> OperatorToken.take(in, 1, Shape.PRODUCT, Operator.DIVIDE);
      case "%" -> OperatorToken.take(in, 1, Shape.PRODUCT, Operator.MODULO);
      case "//" -> OperatorToken.take(in, 1, Shape.PRODUCT, Operator.OTHER);
      case "**", "^" -> OperatorToken.take(in, 1, Shape.POWER, Operator.OTHER);
      case "||" -> OperatorToken.take(in, 1, Shape.LOOSE, Operator.CONCATENATE);
      case "~", "~*", "!~", "!~*", "~~", "~~*", "!~~", "!~~*" ->
          OperatorToken.take(in, 1, Shape.LOOSE, Operator.MATCH);
      case "<=>" -> in.has(Feature.NULL_SAFE_EQUALS) ? comparison(in, Operator.IS) : other(in);
      case "?" -> in.has(Feature.TERNARY_OPERATOR) ? ternary(in) : other(in);
      case ":" -> in.has(Feature.TERNARY_OPERATOR) ? ternary(in) : null;
      case ",", ";", ".", "::", ":=", "=>", "|>", "\\", "$", "!" -> null;
      default -> other(in);
    };
  }

  private static OperatorToken ternary(Cursor in) {
    return OperatorToken.take(in, 1, Shape.OR, Operator.OTHER);
  }

  private static OperatorToken other(Cursor in) {
    return OperatorToken.take(in, 1, Shape.LOOSE, Operator.OTHER);
  }

  private static OperatorToken comparison(Cursor in, Operator operator) {
    return OperatorToken.take(in, 1, Shape.COMPARISON, operator);
  }

  /** Reads a word as an operator. With no operand after it, such a word is an alias. */
  private static @Nullable OperatorToken word(Cursor in, Shape shape) {
    return Words.mayStartValue(in.tokens(), in.index() + 1)
        ? OperatorToken.take(in, 1, shape, Operator.OTHER)
        : null;
  }

  private static OperatorToken qualifiedOperator(Cursor in) {
    int count = in.tokens().after(in.index() + 1) - in.index();
    return OperatorToken.take(in, count, Shape.LOOSE, Operator.OTHER);
  }

  private static OperatorToken is(Cursor in) {
    int word = in.at(1, "NOT") ? 2 : 1;
    if (in.at(word, "DISTINCT") && in.at(word + 1, "FROM")) {
      return OperatorToken.take(in, word + 2, Shape.COMPARISON, Operator.IS);
    }
    int end = in.at(word + 1, "NORMALIZED") ? word + 1 : word;
    if (FORMS.contains(in.key(end))) {
      // Unlike the other tests, these give NULL for NULL.
      end += in.at(end, "JSON") && JSON_KINDS.contains(in.key(end + 1)) ? 1 : 0;
      return OperatorToken.take(in, end + 1, Shape.IS, Operator.MATCH);
    }
    if (!TRUTHS.contains(in.key(word))) {
      in.skip(word);
      throw in.expected("NULL, TRUE, FALSE or DISTINCT FROM");
    }
    return OperatorToken.take(in, word + 1, Shape.IS, Operator.IS);
  }

  /**
   * Reads a predicate that NOT may precede, such as {@code LIKE}. Its keyword is the given number
   * of tokens ahead.
   */
  private static @Nullable OperatorToken predicate(Cursor in, int ahead) {
    boolean negated = ahead > 0 && in.at(ahead - 1, "NOT");
    return switch (in.key(ahead)) {
      case "IN" -> {
        int first = in.index();
        in.skip(ahead + 1);
        List<Expr> values = candidates(in);
        yield new OperatorToken(
            negated ? Shape.NOT_IN : Shape.IN, Operator.IN, values, first, in.index() - 1);
      }
      case "BETWEEN" -> {
        boolean ordered = in.at(ahead + 1, "SYMMETRIC") || in.at(ahead + 1, "ASYMMETRIC");
        int count = ahead + (ordered ? 2 : 1);
        yield OperatorToken.take(
            in, count, negated ? Shape.NOT_BETWEEN : Shape.BETWEEN, Operator.BETWEEN);
      }
      case "SIMILAR" ->
          in.at(ahead + 1, "TO")
              ? OperatorToken.take(in, ahead + 2, Shape.COMPARISON, Operator.MATCH)
              : null;
      case "LIKE", "ILIKE", "RLIKE", "REGEXP", "GLOB" ->
          Words.mayStartValue(in.tokens(), in.index() + ahead + 1)
              ? OperatorToken.take(in, ahead + 1, Shape.COMPARISON, Operator.MATCH)
              : null;
      default -> null;
    };
  }

  /**
   * Reads the right side of {@code IN}. Without parentheses that is a list or an {@code UNNEST}; a
   * table's name may stand with or without them.
   */
  private static List<Expr> candidates(Cursor in) {
    boolean mayBeTable =
        in.has(Feature.TABLE_AFTER_IN)
            && in.atName(1)
            && in.tokens().is(DottedName.end(in.tokens(), in.index() + 1), ")");
    if (in.at("(") && !mayBeTable) {
      return Operands.contents(in);
    }
    int first = in.index();
    Expr collection = Operands.read(in);
    return List.of(new Expr.Opaque(List.of(collection), in.since(first)));
  }
}
