package dev.rocky.compile.resolve;

import static java.util.stream.Collectors.toSet;

import dev.rocky.compile.render.SqlRenderer;
import dev.rocky.diagnostic.Span;
import dev.rocky.graph.NodeId;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.scan.Call;
import dev.rocky.sql.scan.TableRead;
import dev.rocky.warehouse.dialect.Dialect;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * SQL whose names are tied to the project's models and functions. {@link SqlRenderer} turns it into
 * the text for one place.
 *
 * @param modelReads a model's qualified read of its own target is one, but is no dependency
 * @param sourceReads the tables that no model builds
 * @param seedReads those of the source reads that mean a seed's table
 * @param calls those of the project's functions
 * @param sidecar the other SQL of the node, if this is a node's query or body
 */
public record BoundSql(
    ScannedSql scanned,
    List<ModelRead> modelReads,
    List<TableRead> sourceReads,
    List<SeedRead> seedReads,
    List<FunctionCall> calls,
    SidecarSql sidecar) {

  /** A table name that means a model. */
  public record ModelRead(TableRead read, NodeId model) {}

  /** A table name that means a seed. */
  public record SeedRead(TableRead read, NodeId seed) {}

  /** A call that means one of the project's functions. */
  public record FunctionCall(Call call, NodeId function) {}

  public BoundSql with(SidecarSql others) {
    return new BoundSql(scanned, modelReads, sourceReads, seedReads, calls, others);
  }

  /** This SQL, and then each default and each expression of a test. */
  public Stream<BoundSql> withSidecar() {
    return Stream.of(List.of(this), sidecar.defaults(), sidecar.tests()).flatMap(List::stream);
  }

  public Stream<FunctionCall> callsWithDefaults() {
    return Stream.concat(
        calls.stream(), sidecar.defaults().stream().flatMap(sql -> sql.calls().stream()));
  }

  /** The functions that it or a default calls and the models that it reads, sorted, each once. */
  public List<NodeId> mentioned() {
    return Stream.concat(
            callsWithDefaults().map(FunctionCall::function),
            modelReads.stream().map(ModelRead::model))
        .distinct()
        .sorted()
        .toList();
  }

  /** What it mentions, and then the seeds that it reads. */
  public List<NodeId> needs() {
    return seedReads.isEmpty()
        ? mentioned()
        : Stream.concat(
                mentioned().stream(), seedReads.stream().map(SeedRead::seed).distinct().sorted())
            .toList();
  }

  /** The seed that one of the source reads means, if any. */
  public Optional<NodeId> seedOf(TableRead source) {
    return seedReads.stream()
        .filter(each -> each.read().equals(source))
        .map(SeedRead::seed)
        .findFirst();
  }

  /** Where it first calls a function or reads a model. */
  public Optional<Span> firstMention(NodeId node) {
    return Stream.concat(
            calls.stream()
                .filter(each -> each.function().equals(node))
                .map(each -> each.call().name()),
            modelReads.stream()
                .filter(each -> each.model().equals(node))
                .map(each -> each.read().name()))
        .findFirst()
        .map(name -> scanned.span(name.range()))
        .or(
            () ->
                sidecar.defaults().stream()
                    .flatMap(sql -> sql.firstMention(node).stream())
                    .findFirst());
  }

  /** The names in the calls that mean neither a function of the project nor a built-in. */
  public Stream<SqlName> foreignCalls(Dialect dialect) {
    Set<Call> bound = calls.stream().map(FunctionCall::call).collect(toSet());
    return scanned.facts().calls().stream()
        .filter(call -> !bound.contains(call))
        .map(Call::name)
        .filter(name -> !name.isBare() || !dialect.isBuiltIn(name.last().text()));
  }
}
