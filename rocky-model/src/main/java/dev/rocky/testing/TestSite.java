package dev.rocky.testing;

import dev.rocky.compile.CompiledFunction;
import dev.rocky.compile.CompiledModel;
import dev.rocky.compile.CompiledTarget;
import dev.rocky.compile.Naming;
import dev.rocky.compile.SqlRenderer;
import dev.rocky.warehouse.Dialect;
import dev.rocky.warehouse.Session;
import java.util.function.UnaryOperator;

/**
 * Where tests run: a session, and the names and spellings that hold there.
 *
 * @param translation makes the target's SQL fit for the session's warehouse
 * @param typeName does the same for one of the target's type names
 */
record TestSite(
    SqlRenderer renderer,
    Session session,
    UnaryOperator<String> translation,
    UnaryOperator<String> typeName) {

  /** The target itself, where nothing needs translating. */
  static TestSite onTarget(SqlRenderer renderer, Session session) {
    return new TestSite(renderer, session, UnaryOperator.identity(), UnaryOperator.identity());
  }

  CompiledTarget target() {
    return renderer.target();
  }

  Dialect dialect() {
    return renderer.dialect();
  }

  String nameOf(CompiledModel model) {
    return dialect().render(renderer.naming().model(model));
  }

  String nameOf(CompiledFunction function) {
    return dialect().renderFunction(renderer.naming().function(function));
  }

  /** An expression of the user's, ready to stand in a statement. */
  String expression(String sql) {
    return "(" + translation.apply(renderer.expression(sql)) + ")";
  }

  TestSite under(Naming naming) {
    return new TestSite(
        new SqlRenderer(target(), dialect(), naming), session, translation, typeName);
  }
}
