package dev.rocky.testing;

import dev.rocky.compile.CompiledFunction;
import dev.rocky.compile.CompiledModel;
import dev.rocky.compile.CompiledNode;
import dev.rocky.compile.CompiledTarget;
import dev.rocky.compile.SampleSandbox;
import dev.rocky.compile.SqlRenderer;
import dev.rocky.diagnostic.NodeId;
import dev.rocky.diagnostic.Progress;
import dev.rocky.diagnostic.Severity;
import dev.rocky.run.LocalRun;
import dev.rocky.run.Result;
import dev.rocky.sql.Marker;
import dev.rocky.warehouse.Column;
import dev.rocky.warehouse.Database;
import dev.rocky.warehouse.Drivers;
import dev.rocky.warehouse.Warehouse;
import dev.rocky.warehouse.WarehouseException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** One target's project on a throwaway DuckDB: its sample data, seeds, functions and models. */
final class LocalBuild implements AutoCloseable {
  private final CompiledTarget target;
  private final LocalWarehouse warehouse;
  private final LocalNaming naming;
  private final Database database;
  private final SampleSandbox sandbox;
  private final TestSite site;
  private final SkipRules skipRules;
  private final Map<NodeId, Verdict> verdicts = new HashMap<>();
  private final Map<NodeId, Duration> durations = new HashMap<>();

  LocalBuild(CompiledTarget target, Drivers drivers, Duration timeout) {
    this.target = target;
    this.warehouse = LocalWarehouse.standingInFor(target);
    this.naming = new LocalNaming(target);
    this.sandbox = new SampleSandbox();
    this.database = warehouse.open(drivers, Optional.of(timeout));
    var renderer = new SqlRenderer(target, warehouse.dialect(), naming);
    this.site =
        new TestSite(
            renderer, database.session(), warehouse.sql()::translate, target.dialect()::localType);
    this.skipRules = new SkipRules(target, naming, warehouse.sql());
  }

  TestSite site() {
    return site;
  }

  Warehouse warehouse() {
    return warehouse;
  }

  SkipRules skipRules() {
    return skipRules;
  }

  boolean isForeign() {
    return warehouse.sql().isForeign();
  }

  LocalSources sources() {
    return new LocalSources(warehouse, naming, site, sandbox);
  }

  /** Builds nodes that include all that they need, as a deploy would. */
  void build(Set<NodeId> nodes, int threads, Progress console) {
    // What failed may yet prove to be a skip, so only the report says that it failed.
    Progress progress =
        (severity, line) -> {
          if (severity == Severity.INFO) {
            console.info(line);
          }
        };
    Map<NodeId, Result> results = new HashMap<>();
    for (Result result :
        LocalRun.build(standIn(), naming, nodes, database, threads, progress).results()) {
      result.id().node().ifPresent(node -> results.put(node, result));
    }
    for (CompiledNode node : target.nodes().values()) {
      if (nodes.contains(node.id())) {
        Optional<Result> result = Optional.ofNullable(results.get(node.id()));
        verdicts.put(node.id(), judge(node, result));
        result.ifPresent(ran -> durations.put(node.id(), ran.duration()));
      }
    }
  }

  TestResult result(NodeId node) {
    Verdict verdict = Objects.requireNonNull(verdicts.get(node));
    return new TestResult(
        node.name(),
        TestResult.Kind.BUILD,
        node.name(),
        verdict.status(),
        verdict.message(),
        durations.getOrDefault(node, Duration.ZERO));
  }

  /** Why a test that needs these nodes cannot run, if it cannot. */
  Optional<Verdict> obstacle(Collection<NodeId> needed) {
    for (NodeId node : needed) {
      Verdict verdict = verdicts.getOrDefault(node, Verdict.PASSED);
      if (verdict.status() == TestResult.Status.FAILED) {
        return Optional.of(Verdict.skipped(node + " failed"));
      }
      if (verdict.status() == TestResult.Status.SKIPPED) {
        return Optional.of(verdict);
      }
    }
    return Optional.empty();
  }

  /** A query for a model's rows, in the target's own SQL. */
  String select(CompiledModel model) {
    return model.isEphemeral() ? query(model, site) : "SELECT * FROM " + site.nameOf(model);
  }

  /** A model's own query over all of its rows, in the target's own SQL. */
  static String query(CompiledModel model, TestSite site) {
    return site.renderer()
        .query(
            model,
            Map.of(
                Marker.Kind.INCREMENTAL_FILTER, "TRUE",
                Marker.Kind.START_DATE, "'0001-01-01 00:00:00'",
                Marker.Kind.END_DATE, "'9999-12-31 23:59:59'"));
  }

  /** The names and DuckDB types of the columns of a query in the target's own SQL. */
  List<Column> describe(String query) {
    return site
        .session()
        .query("DESCRIBE SELECT * FROM (\n" + site.translation().apply(query) + "\n)")
        .stream()
        .map(row -> new Column(row.text(0), row.text(1)))
        .toList();
  }

  @Override
  public void close() {
    site.session().close();
    database.close();
    sandbox.close();
  }

  private Verdict judge(CompiledNode node, Optional<Result> result) {
    if (node.error().isPresent()) {
      return Verdict.failed(node.error().get());
    }
    if (result.filter(Result::succeeded).isPresent()) {
      return Verdict.PASSED;
    }
    return obstacle(node.upstream())
        .orElseGet(
            () ->
                result
                    .map(failed -> explain(node, failed.message()))
                    .orElseGet(() -> tryEphemeral(node)));
  }

  /** No step builds it, and no reader need show its mistakes. */
  private Verdict tryEphemeral(CompiledNode node) {
    try {
      describe(select(target.model(node.id())));
      return Verdict.PASSED;
    } catch (WarehouseException e) {
      return explain(node, e.getMessage());
    }
  }

  private Verdict explain(CompiledNode node, String error) {
    String query = (node.id().isFunction() ? "SELECT " : "") + node.sql().scanned().text();
    return skipRules
        .reason(error, node.id(), query)
        .map(Verdict::skipped)
        .orElseGet(() -> Verdict.failed(error + "\nin " + node.sql().scanned().file().file()));
  }

  /** What the target would refuse of a function that it never gets is no reason not to test it. */
  private CompiledTarget standIn() {
    Map<NodeId, CompiledNode> nodes = new LinkedHashMap<>(target.nodes());
    for (CompiledFunction each : target.functions()) {
      nodes.put(
          each.id(),
          new CompiledFunction(
              each.definition(),
              each.relation(),
              each.sql(),
              each.upstream(),
              each.deterministic(),
              each.fingerprint(),
              each.face(),
              each.selfContained(),
              each.error(),
              Optional.empty()));
    }
    return target.on(warehouse, nodes);
  }
}
