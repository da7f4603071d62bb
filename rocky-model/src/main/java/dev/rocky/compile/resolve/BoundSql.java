package dev.rocky.compile.resolve;

import static java.util.stream.Collectors.toSet;

import dev.rocky.compile.render.SqlRenderer;
import dev.rocky.diagnostic.Span;
import dev.rocky.graph.NodeId;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.scan.Call;
import dev.rocky.sql.scan.TableRead;
import dev.rocky.warehouse.dialect.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * SQL whose names are tied to the project's models and functions. {@link SqlRenderer} turns it into
 * the text for one place.
 *
 * @param modelReads a model's qualified read of its own target is one, but is no dependency
 * @param sourceReads the tables that no model builds
 * @param seedReads those of the source reads that mean a seed's table
 * @param calls those of the project's functions
 * @param overloads the texts of each overload, if this is the first body of a function
 * @param sidecar the other SQL of the node, if this is a node's query or body
 */
public record BoundSql(
    ScannedSql scanned,
    List<ModelRead> modelReads,
    List<TableRead> sourceReads,
    List<SeedRead> seedReads,
    List<FunctionCall> calls,
    SidecarSql sidecar,
    List<BoundOverload> overloads) {

  public BoundSql(
      ScannedSql scanned,
      List<ModelRead> modelReads,
      List<TableRead> sourceReads,
      List<SeedRead> seedReads,
      List<FunctionCall> calls,
      SidecarSql sidecar) {
    this(scanned, modelReads, sourceReads, seedReads, calls, sidecar, List.of());
  }

  /** All the SQL of a function. Its own fields are those of the first body. */
  public static BoundSql of(List<BoundOverload> overloads) {
    BoundSql first = overloads.get(0).code();
    return new BoundSql(
        first.scanned,
        first.modelReads,
        first.sourceReads,
        first.seedReads,
        first.calls,
        SidecarSql.NONE,
        overloads);
  }

  /** A model's query, or each body of a function and the statement around it. */
  public Stream<BoundSql> texts() {
    return overloads.isEmpty() ? Stream.of(this) : overloads.stream().flatMap(BoundOverload::texts);
  }

  /** The source reads of all its {@link #texts}. */
  public List<TableRead> allSourceReads() {
    return overloads.isEmpty()
        ? sourceReads
        : texts().flatMap(sql -> sql.sourceReads.stream()).toList();
  }

  /** The model reads of all its {@link #texts}. */
  public List<ModelRead> allModelReads() {
    return overloads.isEmpty()
        ? modelReads
        : texts().flatMap(sql -> sql.modelReads.stream()).toList();
  }

  /** The name in one of {@link #allSourceReads}, with its quotes. */
  public String written(TableRead source) {
    return source
        .name()
        .range()
        .of(
            texts()
                .filter(sql -> sql.sourceReads.contains(source))
                .findFirst()
                .orElseThrow()
                .scanned
                .text());
  }

  /** The files that hold its {@link #texts}. */
  public List<String> files() {
    return texts().map(sql -> sql.scanned.file().file()).distinct().toList();
  }

  /** The same, with each of its {@link #texts} changed. */
  public BoundSql map(UnaryOperator<BoundSql> change) {
    return overloads.isEmpty()
        ? change.apply(this)
        : of(overloads.stream()
                .map(each -> new BoundOverload(change.apply(each.code()), each.frame().map(change)))
                .toList())
            .with(sidecar);
  }

  /** A table name that means a model. */
  public record ModelRead(TableRead read, NodeId model) {}

  /** A table name that means a seed. */
  public record SeedRead(TableRead read, NodeId seed) {}

  /** A call that means one of the project's functions. */
  public record FunctionCall(Call call, NodeId function) {}

  public BoundSql with(SidecarSql others) {
    return new BoundSql(scanned, modelReads, sourceReads, seedReads, calls, others, overloads);
  }

  /** This SQL, and then each default and each expression of a test. */
  public List<BoundSql> withSidecar() {
    List<BoundSql> all = new ArrayList<>(allTexts());
    all.addAll(sidecar.defaults());
    all.addAll(sidecar.tests());
    return all;
  }

  public List<FunctionCall> callsWithDefaults() {
    if (overloads.isEmpty() && sidecar.defaults().isEmpty()) {
      return calls;
    }
    return Stream.concat(texts(), sidecar.defaults().stream())
        .flatMap(sql -> sql.calls().stream())
        .toList();
  }

  /** The functions that it or a default calls and the models that it reads, sorted, each once. */
  public List<NodeId> mentioned() {
    SortedSet<NodeId> nodes = new TreeSet<>();
    for (FunctionCall call : callsWithDefaults()) {
      nodes.add(call.function());
    }
    for (ModelRead read : allModelReads()) {
      nodes.add(read.model());
    }
    return List.copyOf(nodes);
  }

  /** Its {@link #texts}, for the loops that run once for each model. */
  public List<BoundSql> allTexts() {
    return overloads.isEmpty() ? List.of(this) : texts().toList();
  }

  /** What it mentions, and then the seeds that it reads. */
  public List<NodeId> needs() {
    SortedSet<NodeId> seeds = new TreeSet<>();
    for (BoundSql text : allTexts()) {
      for (SeedRead each : text.seedReads) {
        seeds.add(each.seed());
      }
    }
    return seeds.isEmpty()
        ? mentioned()
        : Stream.concat(mentioned().stream(), seeds.stream()).toList();
  }

  /** The seed that one of the source reads means, if any. */
  public Optional<NodeId> seedOf(TableRead source) {
    for (BoundSql text : allTexts()) {
      for (SeedRead each : text.seedReads) {
        if (each.read().equals(source)) {
          return Optional.of(each.seed());
        }
      }
    }
    return Optional.empty();
  }

  /** Where it first calls a function or reads a model. */
  public Optional<Span> firstMention(NodeId node) {
    return Stream.concat(texts(), sidecar.defaults().stream())
        .flatMap(sql -> sql.ownMention(node).stream())
        .findFirst();
  }

  private Optional<Span> ownMention(NodeId node) {
    return Stream.concat(
            calls.stream()
                .filter(each -> each.function().equals(node))
                .map(each -> each.call().name()),
            modelReads.stream()
                .filter(each -> each.model().equals(node))
                .map(each -> each.read().name()))
        .findFirst()
        .map(name -> scanned.span(name.range()));
  }

  /** The names in the calls that mean neither a function of the project nor a built-in. */
  public Stream<SqlName> foreignCalls(Dialect dialect) {
    return texts().flatMap(sql -> sql.ownForeignCalls(dialect));
  }

  private Stream<SqlName> ownForeignCalls(Dialect dialect) {
    Set<Call> bound = calls.stream().map(FunctionCall::call).collect(toSet());
    return scanned.facts().calls().stream()
        .filter(call -> !bound.contains(call))
        .map(Call::name)
        .filter(name -> !name.isBare() || !dialect.isBuiltIn(name.last().text()));
  }
}
