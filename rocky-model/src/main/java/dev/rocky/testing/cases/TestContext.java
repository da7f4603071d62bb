package dev.rocky.testing.cases;

import dev.rocky.compile.render.Naming;
import dev.rocky.compile.render.SqlRenderer;
import dev.rocky.compile.result.CompiledFunction;
import dev.rocky.compile.result.CompiledModel;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.state.ClassifiedColumns;
import dev.rocky.state.TargetState;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.dialect.ValueSpelling;
import dev.rocky.warehouse.session.Session;
import dev.rocky.warehouse.session.WarehouseException;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Where tests run: a session, and the names and spellings that hold there.
 *
 * @param translation makes the target's SQL fit for the session's warehouse
 * @param typeName does the same for one of the target's type names
 */
public record TestContext(
    SqlRenderer renderer,
    Session session,
    UnaryOperator<String> translation,
    UnaryOperator<String> typeName) {

  /** The target itself, where nothing needs translating. */
  public static TestContext onTarget(SqlRenderer renderer, Session session) {
    return new TestContext(renderer, session, UnaryOperator.identity(), UnaryOperator.identity());
  }

  public CompiledTarget target() {
    return renderer.target();
  }

  public Dialect dialect() {
    return renderer.dialect();
  }

  /** Whether the session's warehouse reads another SQL than the target. */
  boolean isStandIn() {
    return dialect().syntax() != target().dialect().syntax();
  }

  public String nameOf(CompiledModel model) {
    return dialect().render(renderer.naming().model(model));
  }

  public String nameOf(CompiledFunction function) {
    return dialect().renderFunction(renderer.naming().function(function));
  }

  /** An expression of the user's, ready to stand in a statement. */
  String expression(String sql) {
    return "(" + translation.apply(renderer.expression(sql)) + ")";
  }

  /**
   * For a test of this query's or table's rows on the target, whose messages must keep their
   * secrets.
   */
  public TestContext guarding(CompiledModel model, Supplier<TargetState> production) {
    return new TestContext(
        renderer,
        ClassifiedColumns.guarding(session, model, target(), production),
        translation,
        typeName);
  }

  public TestContext under(Naming naming) {
    return new TestContext(
        new SqlRenderer(target(), dialect(), naming), session, translation, typeName);
  }

  /**
   * The type of a query's column, if the warehouse needs one to spell a value that is compared with
   * it. Else empty text, as for a query that fails: running it in earnest will say why.
   */
  UnaryOperator<String> neededTypes(String query) {
    return dialect() instanceof ValueSpelling ? types(query) : column -> "";
  }

  /** The type of each of a query's columns, and empty text if the query fails. */
  UnaryOperator<String> types(String query) {
    Map<String, String> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    try {
      session
          .query(query + " LIMIT 0")
          .columns()
          .forEach(column -> types.put(column.name(), column.type()));
    } catch (WarehouseException e) {
      types.clear();
    }
    return column -> types.getOrDefault(column, "");
  }
}
