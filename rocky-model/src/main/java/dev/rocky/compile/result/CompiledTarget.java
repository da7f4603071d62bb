package dev.rocky.compile.result;

import static java.util.stream.Collectors.joining;

import dev.rocky.compile.resolve.Binder;
import dev.rocky.compile.resolve.Placement;
import dev.rocky.compile.source.SourceSchemas;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.Redactor;
import dev.rocky.function.JavaFunction;
import dev.rocky.graph.Graph;
import dev.rocky.graph.NodeId;
import dev.rocky.graph.Reach;
import dev.rocky.project.Adapter;
import dev.rocky.project.Pipeline;
import dev.rocky.warehouse.Warehouse;
import dev.rocky.warehouse.Warehouses;
import dev.rocky.warehouse.dialect.Dialect;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The project as one warehouse sees it.
 *
 * @param pipelines the chosen pipelines that build here, in {@code depends_on} order
 * @param nodes each after what it needs, broken ones too. Models of pipelines that were not chosen
 *     are among them, since they can be read.
 * @param sqlTests those that run here, by path
 * @param filesNotRun why each file under {@code tests/} that is no query is left out, even if the
 *     build silences that warning
 * @param graph what must be built before what
 * @param graphWithTests also has an edge for each call in a test. A cycle in it is no mistake.
 * @param neededFunctions those that a deploy with no selection creates here: what the models and
 *     the tests on the target call at any depth, what is published, and all if the project has no
 *     models
 * @param redactor hides the secrets among the variables, in all that is shown of the target's SQL
 * @param selfContained the nodes and SQL tests whose findings depend on no unrelated node
 */
public record CompiledTarget(
    Adapter adapter,
    Warehouse warehouse,
    Placement placement,
    SourceSchemas sources,
    List<Pipeline> pipelines,
    Map<NodeId, CompiledNode> nodes,
    Map<NodeId, CompiledSqlTest> sqlTests,
    List<Diagnostic> filesNotRun,
    Graph graph,
    Graph graphWithTests,
    Binder binder,
    Set<NodeId> neededFunctions,
    Redactor redactor,
    Set<NodeId> selfContained) {

  /** The same project, with these nodes on another warehouse. */
  public CompiledTarget on(Warehouse other, Map<NodeId, CompiledNode> itsNodes) {
    return new CompiledTarget(
        adapter,
        other,
        placement,
        sources,
        pipelines,
        itsNodes,
        sqlTests,
        filesNotRun,
        graph,
        graphWithTests,
        binder,
        neededFunctions,
        redactor,
        selfContained);
  }

  public Dialect dialect() {
    return warehouse.dialect();
  }

  /** The models of the chosen pipelines, in dependency order. */
  public List<CompiledModel> models() {
    return all(CompiledModel.class).stream().filter(model -> covers(model.id())).toList();
  }

  /**
   * The functions, callees first. One that is ignored for having a built-in's name is not among
   * them.
   */
  public List<CompiledFunction> functions() {
    return all(CompiledFunction.class);
  }

  /**
   * This target's warehouse, reached with the settings of another adapter, such as another login.
   */
  public Warehouse warehouseAt(Adapter other) {
    return Warehouses.of(other).running(javaFunctions());
  }

  public List<JavaFunction> javaFunctions() {
    return JavaFunction.among(binder.functions().all());
  }

  /** A line for each Java function that the node's statement runs, as one may be why it is slow. */
  public String javaCallsOf(NodeId id) {
    Set<NodeId> pasted =
        Reach.from(
            List.of(id),
            each ->
                node(each).upstream().stream()
                    .filter(used -> used.isFunction() || node(used).isEphemeral())
                    .toList());
    return JavaFunction.among(
            pasted.stream()
                .filter(NodeId::isFunction)
                .map(each -> function(each).definition())
                .toList())
        .stream()
        .map(each -> "\nIt calls " + each.label())
        .collect(joining());
  }

  public List<CompiledSeed> seeds() {
    return all(CompiledSeed.class);
  }

  public CompiledSeed seed(NodeId id) {
    return (CompiledSeed) node(id);
  }

  /** Whether this is a function, a seed, or a model of a chosen pipeline. */
  public boolean covers(NodeId id) {
    CompiledNode node = nodes.get(id);
    return node instanceof CompiledModel model ? !model.pipelines().isEmpty() : node != null;
  }

  /** A SQL test's id gives its query. */
  public CompiledNode node(NodeId id) {
    CompiledNode node = nodes.get(id);
    return node != null ? node : Objects.requireNonNull(sqlTests.get(id), id::toString).query();
  }

  public CompiledModel model(NodeId id) {
    return (CompiledModel) node(id);
  }

  public CompiledFunction function(NodeId id) {
    return (CompiledFunction) node(id);
  }

  private <T> List<T> all(Class<T> kind) {
    return nodes.values().stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  @Override
  public String toString() {
    return adapter.toString();
  }

  /**
   * The tables among the nodes, with the views, ephemeral models, functions and seeds that they
   * read through. The walk stops at any other table, since that holds rows of its own.
   */
  public Set<NodeId> tablesAndTheirCode(Collection<NodeId> ids) {
    return Reach.from(
        ids.stream().filter(id -> node(id).isTable()).toList(),
        id ->
            node(id).upstream().stream()
                .filter(read -> !node(id).isExternal() && !node(read).isTable())
                .toList());
  }
}
