package dev.rocky.testing;

import dev.rocky.compile.CompiledTarget;
import dev.rocky.compile.SampleSandbox;
import dev.rocky.compile.SqlRenderer;
import dev.rocky.diagnostic.NodeId;
import dev.rocky.diagnostic.Progress;
import dev.rocky.project.Project;
import dev.rocky.sql.SqlName;
import dev.rocky.warehouse.Column;
import dev.rocky.warehouse.Database;
import dev.rocky.warehouse.Drivers;
import dev.rocky.warehouse.Relation;
import dev.rocky.warehouse.Warehouse;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** An in-memory DuckDB, which stands in for any target. */
final class DuckDbEngine implements LocalEngine {
  private final LocalWarehouse warehouse;
  private final LocalNaming naming;
  private final SampleSandbox sandbox = new SampleSandbox();
  private final Database database;
  private final TestSite site;
  private final SkipRules skipRules;

  DuckDbEngine(CompiledTarget target, Drivers drivers, Duration timeout) {
    this.warehouse = LocalWarehouse.standingInFor(target);
    this.naming = new LocalNaming(target);
    this.database = warehouse.open(drivers, Optional.of(timeout));
    var renderer = new SqlRenderer(target, warehouse.dialect(), naming);
    this.site =
        new TestSite(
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
  public TestSite site() {
    return site;
  }

  @Override
  public List<TestResult> loadSources(Project project, Progress console) {
    return new LocalSources(warehouse, naming, site, sandbox).load(project, console);
  }

  @Override
  public List<Column> describe(String query) {
    String describe = "DESCRIBE SELECT * FROM (\n" + site.translation().apply(query) + "\n)";
    return site.session().query(describe).stream()
        .map(row -> new Column(row.text(0), row.text(1)))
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
    site.session().close();
    database.close();
    sandbox.close();
  }
}
