package dev.rocky.compile.analysis.clause;

import dev.rocky.sql.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The expressions directly inside one that are in the same scope, so not those of a subquery. */
final class Parts implements Expr.Visitor<List<Expr>> {
  private static final Parts VISITOR = new Parts();

  private Parts() {}

  static List<Expr> of(Expr expression) {
    return expression.accept(VISITOR);
  }

  static boolean anyMatch(Expr expression, Predicate<Expr> test) {
    if (test.test(expression)) {
      return true;
    }
    for (Expr part : of(expression)) {
      if (anyMatch(part, test)) {
        return true;
      }
    }
    return false;
  }

  /** Whether it may read columns that its parts do not show. */
  static boolean hidesNames(Expr expression) {
    return expression instanceof Expr.Opaque
        || expression instanceof Expr.Subquery
        || expression instanceof Expr.Lambda
        || expression instanceof Expr.Marker;
  }

  @Override
  public List<Expr> visit(Expr.Call call) {
    List<Expr> parts = new ArrayList<>();
    for (Expr.Argument argument : call.arguments()) {
      parts.add(argument.value());
    }
    if (!call.orderBy().isEmpty() || !call.others().isEmpty()) {
      parts.addAll(call.orderBy());
      parts.addAll(call.others());
    }
    if (call.over() != null) {
      parts.addAll(call.over().partitionBy());
      parts.addAll(call.over().orderBy());
    }
    return parts;
  }

  @Override
  public List<Expr> visit(Expr.Case choice) {
    List<Expr> parts = new ArrayList<>();
    if (choice.subject() != null) {
      parts.add(choice.subject());
    }
    for (Expr.When branch : choice.branches()) {
      parts.add(branch.condition());
      parts.add(branch.result());
    }
    if (choice.otherwise() != null) {
      parts.add(choice.otherwise());
    }
    return parts;
  }

  @Override
  public List<Expr> visit(Expr.Cast cast) {
    return List.of(cast.operand());
  }

  @Override
  public List<Expr> visit(Expr.Struct struct) {
    return struct.fields().stream().map(Expr.Argument::value).toList();
  }

  @Override
  public List<Expr> visit(Expr.Member member) {
    return List.of(member.owner());
  }

  @Override
  public List<Expr> visit(Expr.Operation operation) {
    return operation.operands();
  }

  @Override
  public List<Expr> visit(Expr.Reference reference) {
    return List.of();
  }

  @Override
  public List<Expr> visit(Expr.Literal literal) {
    return List.of();
  }

  @Override
  public List<Expr> visit(Expr.Marker marker) {
    return List.of();
  }

  @Override
  public List<Expr> visit(Expr.Star star) {
    return List.of();
  }

  @Override
  public List<Expr> visit(Expr.Subquery subquery) {
    return List.of();
  }

  @Override
  public List<Expr> visit(Expr.Lambda lambda) {
    return List.of();
  }

  @Override
  public List<Expr> visit(Expr.Opaque opaque) {
    return List.of();
  }
}
