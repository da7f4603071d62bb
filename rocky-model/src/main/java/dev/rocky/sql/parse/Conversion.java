package dev.rocky.sql.parse;

import dev.rocky.sql.Range;
import dev.rocky.sql.parse.OperatorToken.Shape;
import dev.rocky.sql.token.Tokens;
import dev.rocky.sql.tree.Expr;
import dev.rocky.sql.tree.Operator;
import java.util.ArrayList;
import java.util.List;

/** Builds the tree of one level of an expression, from its operator tokens and their precedence. */
record Conversion(Tokens tokens, List<OperatorToken> pieces) {
  private static final int MOST_CHANGES_OF_OPERATOR = 64;

  Expr convert(Precedence binding) {
    OperatorToken first = pieces.get(binding.first());
    return switch (binding.form()) {
      case OPERAND -> first.value();
      case PREFIX ->
          new Expr.Operation(first.operator(), operands(binding), range(binding, binding));
      case POSTFIX, BETWEEN -> predicate(binding, operands(binding));
      case CHAIN ->
          keepsItsShape(binding.operands())
              ? nest(binding.operands())
              : new Expr.Operation(Operator.OTHER, operands(binding), range(binding, binding));
    };
  }

  private List<Expr> operands(Precedence binding) {
    List<Expr> operands = new ArrayList<>(binding.operands().size());
    for (Precedence operand : binding.operands()) {
      operands.add(convert(operand));
    }
    return operands;
  }

  private Expr predicate(Precedence binding, List<Expr> operands) {
    OperatorToken keyword = after(binding.operands().get(0));
    operands.addAll(keyword.values());
    Expr test = new Expr.Operation(keyword.operator(), operands, range(binding, binding));
    boolean negated = keyword.shape() == Shape.NOT_IN || keyword.shape() == Shape.NOT_BETWEEN;
    return negated ? new Expr.Operation(Operator.NOT, List.of(test), test.range()) : test;
  }

  /**
   * Whether JSqlParser's grouping can be trusted. It cannot if it read {@code a || b + c} from the
   * left, or if the tree would be too deep.
   */
  private boolean keepsItsShape(List<Precedence> links) {
    int changes = 0;
    for (int index = 1; index < links.size() - 1; index++) {
      Precedence link = links.get(index);
      Shape left = before(link).shape();
      Shape right = after(link).shape();
      if ((left == Shape.LOOSE && right == Shape.SUM)
          || (left == Shape.PRODUCT && right == Shape.POWER)) {
        return false;
      }
      changes += endsRun(link) ? 1 : 0;
    }
    return changes <= MOST_CHANGES_OF_OPERATOR;
  }

  /** One node for each run of one operator. */
  private Expr nest(List<Precedence> links) {
    List<Expr> run = new ArrayList<>(2);
    run.add(convert(links.get(0)));
    int last = links.size() - 1;
    for (int index = 1; index <= last; index++) {
      Precedence link = links.get(index);
      run.add(convert(link));
      if (index == last || endsRun(link)) {
        Expr left = new Expr.Operation(before(link).operator(), run, range(links.get(0), link));
        run = new ArrayList<>(2);
        run.add(left);
      }
    }
    return run.get(0);
  }

  private boolean endsRun(Precedence link) {
    Operator operator = before(link).operator();
    return operator != after(link).operator() || operator == Operator.MATCH;
  }

  private OperatorToken before(Precedence binding) {
    return pieces.get(binding.first() - 1);
  }

  private OperatorToken after(Precedence binding) {
    return pieces.get(binding.end());
  }

  private Range range(Precedence first, Precedence last) {
    return tokens.range(pieces.get(first.first()).first(), pieces.get(last.end() - 1).last());
  }
}
