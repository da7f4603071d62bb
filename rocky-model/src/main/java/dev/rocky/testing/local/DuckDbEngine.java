package dev.rocky.testing.local;

import dev.rocky.compile.render.SqlRenderer;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.compile.source.SampleSandbox;
import dev.rocky.diagnostic.Progress;
import dev.rocky.graph.NodeId;
import dev.rocky.project.Project;
import dev.rocky.sql.SqlName;
import dev.rocky.testing.cases.TestContext;
import dev.rocky.testing.result.TestResult;
import dev.rocky.warehouse.Warehouse;
import dev.rocky.warehouse.name.Relation;
import dev.rocky.warehouse.name.TableColumn;
import dev.rocky.warehouse.session.Database;
import dev.rocky.warehouse.session.Drivers;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** An in-memory DuckDB, which stands in for any target. */
final class DuckDbEngine implements LocalEngine {
  private final LocalWarehouse warehouse;
  private final LocalNaming naming;
  private final SampleSandbox sandbox = new SampleSandbox();
  private final Database database;
  private final TestContext context;
  private final SkipRules skipRules;

  DuckDbEngine(CompiledTarget target, Drivers drivers, Duration timeout) {
    this.warehouse = LocalWarehouse.standingInFor(target);
    this.naming = new LocalNaming(target);
    this.database = warehouse.open(drivers, Optional.of(timeout));
    var renderer = new SqlRenderer(target, warehouse.dialect(), naming);
    this.context =
        new TestContext(
            renderer, database.session(), warehouse.sql()::translate, target.dialect()::localType);
    this.skipRules = new SkipRules(target, naming, warehouse.sql());
  }

  @Override
  public boolean isForeign() {
    return warehouse.sql().isForeign();
  }

  @Override
  public Warehouse warehouse() {
    return warehouse;
  }

  @Override
  public Database database() {
    return database;
  }

  @Override
  public TestContext context() {
    return context;
  }

  @Override
  public List<TestResult> loadSources(Project project, Progress console) {
    return new LocalSources(warehouse, naming, context, sandbox).load(project, console);
  }

  @Override
  public List<TableColumn> describe(String query) {
    String describe = "DESCRIBE SELECT * FROM (\n" + context.translation().apply(query) + "\n)";
    return context.session().query(describe).stream()
        .map(row -> new TableColumn(row.text(0), row.text(1)))
        .toList();
  }

  @Override
  public Relation scratchTable(String name) {
    return new Relation(LocalNaming.HOME, "main", name);
  }

  @Override
  public Optional<String> skipReason(String error, NodeId node, String query) {
    return skipRules.reason(error, node, query);
  }

  @Override
  public Optional<String> missingSample(SqlName source) {
    return skipRules.missingSample(source);
  }

  @Override
  public void close() {
    context.session().close();
    database.close();
    sandbox.close();
  }
}
