package dev.rocky.warehouse.snowflake;

import dev.rocky.project.Adapter;
import dev.rocky.warehouse.CatalogQueries;
import dev.rocky.warehouse.Column;
import dev.rocky.warehouse.Database;
import dev.rocky.warehouse.Dialect;
import dev.rocky.warehouse.Drivers;
import dev.rocky.warehouse.FunctionWriter;
import dev.rocky.warehouse.Lease;
import dev.rocky.warehouse.LiveCatalog;
import dev.rocky.warehouse.LiveFunction;
import dev.rocky.warehouse.Rows;
import dev.rocky.warehouse.SchemaName;
import dev.rocky.warehouse.Script;
import dev.rocky.warehouse.Session;
import dev.rocky.warehouse.TableWriter;
import dev.rocky.warehouse.Warehouse;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** One Snowflake account. */
record SnowflakeWarehouse(Adapter adapter, Dialect dialect) implements Warehouse {
  @Override
  public Database open(Drivers drivers, Optional<Duration> timeout) {
    return new SnowflakeConnector(adapter, drivers)
        .open(
            dialect, timeout, Lease.locking(this, "DATE_PART(EPOCH_SECOND, CURRENT_TIMESTAMP())"));
  }

  @Override
  public LiveCatalog snapshot(Session session, Collection<SchemaName> schemas) {
    var queries = new CatalogQueries(dialect, session, schemas);
    List<LiveFunction> functions =
        queries.rows("functions.sql").stream().map(SnowflakeWarehouse::function).toList();
    return queries.snapshot(queries.relations(), functions, List.of());
  }

  private static LiveFunction function(Rows.Row row) {
    List<Column> arguments = Signatures.parse(row.text(3));
    return new LiveFunction(
        CatalogQueries.name(row),
        Column.names(arguments),
        arguments.stream().map(Column::type).toList(),
        row.text(4),
        String.join(" ", row.text(3), row.text(4), row.text(5)),
        List.of(),
        new LiveFunction.Parts(
            row.text(6), row.text(7), row.text(8).equals("YES") ? "SECURE" : ""));
  }

  @Override
  public TableWriter tables(LiveCatalog live, Script script) {
    return new SnowflakeTables(dialect, live, script);
  }

  @Override
  public FunctionWriter functions(LiveCatalog live, Script script) {
    return new SnowflakeFunctions(dialect, live, script);
  }
}
