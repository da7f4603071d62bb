package dev.rocky.sql.parse;

import dev.rocky.sql.Range;
import dev.rocky.sql.parse.OperatorToken.Shape;
import dev.rocky.sql.token.Tokens;
import dev.rocky.sql.tree.Expr;
import dev.rocky.sql.tree.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Cuts one level of an expression into operands and operators, and has JSqlParser bind them. */
final class Expressions {
  private static final int MOST_PREFIXES = 16;

  private Expressions() {}

  static Expr read(Cursor in) {
    return readUpTo(in, Integer.MAX_VALUE);
  }

  /**
   * Reads an expression that ends at the given token, even if that token looks like an operator.
   */
  static Expr readUpTo(Cursor in, int stop) {
    List<OperatorToken> pieces = new ArrayList<>();
    int openBetweens = 0;
    OperatorToken infix;
    do {
      prefixes(in, pieces);
      int first = in.index();
      Expr operand = Operands.read(in);
      int last = in.index() - 1;
      infix = infix(in, stop);
      if (infix == null && pieces.isEmpty()) {
        return operand;
      }
      pieces.add(OperatorToken.operand(operand, first, last));
      while (infix != null && infix.shape().isPostfix()) {
        pieces.add(infix);
        infix = infix(in, stop);
      }
      if (infix != null) {
        if (infix.shape() == Shape.AND && openBetweens > 0) {
          // The AND of a BETWEEN joins no conditions.
          infix =
              new OperatorToken(Shape.AND, Operator.OTHER, List.of(), infix.first(), infix.last());
          openBetweens--;
        }
        pieces.add(infix);
        openBetweens += infix.operator() == Operator.BETWEEN ? 1 : 0;
      }
    } while (infix != null);
    if (openBetweens > 0) {
      throw in.expected("the `AND` of `BETWEEN`");
    }
    return bind(in.tokens(), pieces);
  }

  static Expr readCase(Cursor in) {
    int first = in.index();
    in.expect("CASE");
    Expr subject = in.at("WHEN") ? null : read(in);
    List<Expr.When> branches = new ArrayList<>();
    do {
      in.expect("WHEN");
      Expr condition = read(in);
      in.expect("THEN");
      branches.add(new Expr.When(condition, read(in)));
    } while (in.at("WHEN"));
    Expr otherwise = in.accept("ELSE") ? read(in) : null;
    in.expect("END");
    return new Expr.Case(subject, branches, otherwise, in.since(first));
  }

  private static @Nullable OperatorToken infix(Cursor in, int stop) {
    return in.index() < stop ? Infixes.read(in) : null;
  }

  private static void prefixes(Cursor in, List<OperatorToken> pieces) {
    for (int count = 0; count <= MOST_PREFIXES; count++) {
      switch (in.key()) {
        case "NOT" -> pieces.add(OperatorToken.take(in, 1, Shape.NOT, Operator.NOT));
        case "-" -> pieces.add(OperatorToken.take(in, 1, Shape.SIGN, Operator.NEGATE));
        case "+", "~", "!", "@", "#", "|/", "||/", "!!", "@@" ->
            pieces.add(OperatorToken.take(in, 1, Shape.SIGN, Operator.OTHER));
        default -> {
          return;
        }
      }
    }
    throw in.unexpected();
  }

  private static Expr bind(Tokens tokens, List<OperatorToken> pieces) {
    OperatorToken first = pieces.get(0);
    if (pieces.size() == 1) {
      return first.value();
    }
    Range range = tokens.range(first.first(), pieces.get(pieces.size() - 1).last());
    if (isBinary(pieces)) {
      return new Expr.Operation(
          pieces.get(1).operator(), List.of(first.value(), pieces.get(2).value()), range);
    }
    Operator loosest = loosestJoin(pieces);
    if (loosest != null) {
      return new Expr.Operation(loosest, conditions(tokens, pieces, loosest), range);
    }
    // JSqlParser refuses chains that only some warehouses allow, such as a = b IS NULL.
    Optional<Precedence> binding = Precedence.of(pieces);
    return binding.isPresent()
        ? new Conversion(tokens, pieces).convert(binding.get())
        : new Expr.Operation(
            Operator.UNBOUND,
            pieces.stream().flatMap(piece -> piece.values().stream()).toList(),
            range);
  }

  /** One operator between two operands can bind in only one way, so JSqlParser is not asked. */
  private static boolean isBinary(List<OperatorToken> pieces) {
    return pieces.size() == 3
        && pieces.get(0).shape() == Shape.OPERAND
        && pieces.get(1).operator() != Operator.BETWEEN
        && pieces.get(2).shape() == Shape.OPERAND;
  }

  /**
   * OR and then AND bind loosest everywhere, so the conditions that they join are bound one at a
   * time. Null if there is neither, or beside XOR or a ternary, which each warehouse binds its way.
   */
  private static @Nullable Operator loosestJoin(List<OperatorToken> pieces) {
    Operator loosest = null;
    for (OperatorToken piece : pieces) {
      if (piece.shape() == Shape.OR && piece.operator() != Operator.OR) {
        return null;
      }
      if (piece.operator() == Operator.OR
          || (piece.operator() == Operator.AND && loosest == null)) {
        loosest = piece.operator();
      }
    }
    return loosest;
  }

  private static List<Expr> conditions(Tokens tokens, List<OperatorToken> pieces, Operator join) {
    List<Expr> conditions = new ArrayList<>();
    int start = 0;
    for (int at = 0; at <= pieces.size(); at++) {
      if (at == pieces.size() || pieces.get(at).operator() == join) {
        conditions.add(bind(tokens, pieces.subList(start, at)));
        start = at + 1;
      }
    }
    return conditions;
  }
}
