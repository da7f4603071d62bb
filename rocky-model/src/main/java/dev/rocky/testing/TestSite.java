package dev.rocky.testing;

import dev.rocky.compile.CompiledFunction;
import dev.rocky.compile.CompiledModel;
import dev.rocky.compile.CompiledNode;
import dev.rocky.compile.CompiledTarget;
import dev.rocky.compile.Naming;
import dev.rocky.compile.SqlRenderer;
import dev.rocky.sql.Call;
import dev.rocky.sql.Edit;
import dev.rocky.sql.SqlFacts;
import dev.rocky.sql.TableRead;
import dev.rocky.warehouse.Dialect;
import dev.rocky.warehouse.FunctionSpec;
import dev.rocky.warehouse.Relation;
import dev.rocky.warehouse.Session;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.Strings;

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

  /**
   * The calls of the project's functions in a test's own SQL, with the function that each means.
   */
  static Map<Call, CompiledFunction> calls(String sql, CompiledTarget target) {
    Map<Call, CompiledFunction> calls = new LinkedHashMap<>();
    for (Call call : SqlFacts.scan(sql, target.dialect().syntax()).calls()) {
      String written = "." + call.name();
      target.functions().stream()
          .filter(
              function ->
                  call.form() == Call.Form.SCALAR
                      && Strings.CI.endsWith("." + function.relation(), written))
          .forEach(function -> calls.put(call, function));
    }
    return calls;
  }

  static FunctionSpec withBody(FunctionSpec function, String body) {
    return new FunctionSpec(
        function.name(),
        function.arguments(),
        function.returns(),
        body,
        function.deterministic(),
        function.description(),
        function.strict(),
        function.grants());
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
    return "(" + translation.apply(qualified(sql)) + "\n)";
  }

  /** The user's SQL with its calls and reads pointed at the functions and tables of this site. */
  String qualified(String sql) {
    List<Edit> names = new ArrayList<>();
    calls(sql, target())
        .forEach((call, function) -> names.add(new Edit(call.name().range(), nameOf(function))));
    TestNeeds.reads(sql, target())
        .forEach((read, node) -> redirect(read, node).ifPresent(names::add));
    return Edit.apply(sql, names);
  }

  /** A shadow's name has a suffix, so the written name stays on as its alias. */
  private Optional<Edit> redirect(TableRead read, CompiledNode node) {
    Relation place = renderer.naming().of(node);
    if (place.equals(node.relation())) {
      return Optional.empty();
    }
    String alias =
        read.alias() == TableRead.Alias.MAY_FOLLOW
            ? " AS " + dialect().identifier(node.relation().name())
            : "";
    return Optional.of(new Edit(read.name().range(), dialect().render(place) + alias));
  }

  TestSite under(Naming naming) {
    return new TestSite(
        new SqlRenderer(target(), dialect(), naming), session, translation, typeName);
  }
}
