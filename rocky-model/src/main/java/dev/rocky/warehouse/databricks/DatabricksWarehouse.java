package dev.rocky.warehouse.databricks;

import dev.rocky.project.Adapter;
import dev.rocky.warehouse.CatalogQueries;
import dev.rocky.warehouse.Database;
import dev.rocky.warehouse.Dialect;
import dev.rocky.warehouse.Drivers;
import dev.rocky.warehouse.FunctionWriter;
import dev.rocky.warehouse.Grant;
import dev.rocky.warehouse.Lease;
import dev.rocky.warehouse.LiveCatalog;
import dev.rocky.warehouse.LiveFunction;
import dev.rocky.warehouse.Relation;
import dev.rocky.warehouse.Rows;
import dev.rocky.warehouse.SchemaName;
import dev.rocky.warehouse.Script;
import dev.rocky.warehouse.Session;
import dev.rocky.warehouse.TableWriter;
import dev.rocky.warehouse.Warehouse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One SQL warehouse or cluster of a Databricks workspace. */
record DatabricksWarehouse(Adapter adapter, Dialect dialect) implements Warehouse {
  @Override
  public Database open(Drivers drivers, Optional<Duration> timeout) {
    return new DatabricksConnector(adapter, drivers)
        .open(dialect, timeout, Lease.locking(this, "unix_timestamp()"));
  }

  @Override
  public LiveCatalog snapshot(Session session, Collection<SchemaName> schemas) {
    var queries = new CatalogQueries(dialect, session, schemas);
    Map<Relation, List<Rows.Row>> grants = CatalogQueries.byName(queries.rows("grants.sql"));
    List<LiveFunction> functions = new ArrayList<>();
    CatalogQueries.byName(queries.rows("functions.sql"))
        .forEach(
            (name, rows) ->
                functions.add(
                    CatalogQueries.function(
                        rows,
                        grants(grants.getOrDefault(name, List.of())),
                        new LiveFunction.Parts(rows.get(0).text(7), rows.get(0).text(8), ""))));
    return queries.snapshot(queries.relations(), functions, List.of());
  }

  private List<Grant> grants(List<Rows.Row> rows) {
    return rows.stream()
        .map(row -> new Grant(row.text(3).replace('_', ' '), dialect.quote(row.text(4))))
        .toList();
  }

  @Override
  public TableWriter tables(LiveCatalog live, Script script) {
    return new DatabricksTables(dialect, live, script);
  }

  @Override
  public FunctionWriter functions(LiveCatalog live, Script script) {
    return new DatabricksFunctions(dialect, live, script);
  }
}
