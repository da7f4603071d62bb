package dev.rocky.testing;

import dev.rocky.compile.CompiledFunction;
import dev.rocky.compile.CompiledModel;
import dev.rocky.compile.CompiledNode;
import dev.rocky.compile.CompiledTarget;
import dev.rocky.diagnostic.NodeId;
import dev.rocky.project.Assertion;
import dev.rocky.project.FunctionTest;
import dev.rocky.project.TestValue;
import dev.rocky.project.UnitTest;
import dev.rocky.sql.SqlFacts;
import dev.rocky.sql.TableRead;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/** Finds the models and functions that a node's tests use, beyond those that the node needs. */
final class TestNeeds {
  private TestNeeds() {}

  static List<NodeId> of(CompiledFunction function, CompiledTarget target) {
    List<TestValue> values = new ArrayList<>();
    for (FunctionTest test : function.overload().metadata().tests()) {
      values.addAll(test.arguments());
      if (test.expected() instanceof FunctionTest.Returns returns) {
        values.add(returns.value());
      }
    }
    return calledBy(values.stream().flatMap(TestValue::expressions), target);
  }

  static List<NodeId> of(Assertion assertion, CompiledTarget target) {
    List<NodeId> needs = new ArrayList<>(calledBy(assertion.expressions().stream(), target));
    tablesOf(assertion, target).stream().filter(NodeId::isModel).forEach(needs::add);
    return needs;
  }

  /** The models and seeds that an assertion names, as its {@code to_table} or in a subquery. */
  static List<NodeId> tablesOf(Assertion assertion, CompiledTarget target) {
    Stream<CompiledNode> read =
        assertion.expressions().stream().flatMap(sql -> reads(sql, target).values().stream());
    return Stream.concat(related(assertion, target).stream(), read)
        .map(CompiledNode::id)
        .distinct()
        .toList();
  }

  /**
   * The reads of the project's own tables in a test's SQL, which means a name as the warehouse
   * does.
   */
  static Map<TableRead, CompiledNode> reads(String sql, CompiledTarget target) {
    Map<TableRead, CompiledNode> reads = new LinkedHashMap<>();
    for (TableRead read : SqlFacts.scan(sql, target.dialect().syntax()).reads()) {
      builderOf(String.join(".", read.name().texts()), target)
          .filter(
              node ->
                  !read.name().isBare()
                      || node.relation().schema().isEmpty()
                      || target
                          .dialect()
                          .usualSchema()
                          .filter(node.relation().schema()::equalsIgnoreCase)
                          .isPresent())
          .ifPresent(node -> reads.put(read, node));
    }
    return reads;
  }

  static List<NodeId> of(UnitTest test, CompiledTarget target) {
    Stream<String> cells =
        Stream.concat(
                test.given().stream().flatMap(fixture -> fixture.rows().stream()),
                test.expected().value().stream())
            .flatMap(row -> row.values().stream())
            .flatMap(TestValue::expressions);
    return calledBy(
        Stream.concat(cells, test.stubs().stream().map(stub -> stub.body().value())), target);
  }

  /** The one model that builds the table which a {@code relationships} assertion names. */
  static Optional<CompiledModel> relatedModel(Assertion assertion, CompiledTarget target) {
    return related(assertion, target)
        .filter(CompiledModel.class::isInstance)
        .map(CompiledModel.class::cast);
  }

  /** As {@link #relatedModel}, but it may be a seed. */
  static Optional<CompiledNode> related(Assertion assertion, CompiledTarget target) {
    return assertion.rule() instanceof Assertion.Relationship relationship
        ? builderOf(relationship.table(), target)
        : Optional.empty();
  }

  private static Optional<CompiledNode> builderOf(String table, CompiledTarget target) {
    String name = table.substring(table.lastIndexOf('.') + 1);
    List<CompiledNode> named =
        target.nodes().values().stream()
            .filter(
                node ->
                    node.relation().name().equalsIgnoreCase(name) && isNamed(node, table, target))
            .toList();
    List<CompiledNode> models = named.stream().filter(node -> node.id().isModel()).toList();
    List<CompiledNode> builders = models.isEmpty() ? named : models;
    return builders.size() == 1 ? Optional.of(builders.get(0)) : Optional.empty();
  }

  private static boolean isNamed(CompiledNode node, String table, CompiledTarget target) {
    Stream<Object> declared =
        node.match(
            function -> Stream.empty(),
            model ->
                model.isEphemeral()
                    ? Stream.empty()
                    : Stream.of(
                        target.placement().complete(model.relation()), model.definition().target()),
            seed ->
                Stream.of(
                    target.placement().complete(seed.relation()), seed.definition().target()));
    return declared.anyMatch(place -> Strings.CI.endsWith("." + place, "." + table));
  }

  private static List<NodeId> calledBy(Stream<String> expressions, CompiledTarget target) {
    return expressions
        .flatMap(sql -> TestSite.calls(sql, target).values().stream())
        .map(CompiledFunction::id)
        .distinct()
        .toList();
  }
}
