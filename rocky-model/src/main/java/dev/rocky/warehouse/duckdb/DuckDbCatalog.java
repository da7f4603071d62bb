package dev.rocky.warehouse.duckdb;

import dev.rocky.warehouse.ColumnRows;
import dev.rocky.warehouse.Dialect;
import dev.rocky.warehouse.LiveCatalog;
import dev.rocky.warehouse.LiveFunction;
import dev.rocky.warehouse.Rows;
import dev.rocky.warehouse.SchemaName;
import dev.rocky.warehouse.Session;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Reads every attached database: a filter on schemas would save DuckDB no work. */
record DuckDbCatalog(Dialect dialect, Session session) {
  private static final String RELATIONS =
      """
      SELECT lower(database_name), lower(schema_name), lower(table_name), 'TABLE', column_name, data_type, column_index
      FROM duckdb_columns() WHERE table_oid IN (SELECT table_oid FROM duckdb_tables() WHERE NOT temporary)
      UNION ALL
      SELECT lower(database_name), lower(schema_name), lower(view_name), 'VIEW', NULL, NULL, 0
      FROM duckdb_views() WHERE NOT internal AND NOT temporary
      ORDER BY 7""";
  private static final String MACROS =
      """
      SELECT lower(database_name), lower(schema_name), lower(function_name),
        array_to_string(parameters, ','), macro_definition, comment
      FROM duckdb_functions() WHERE function_type = 'macro' AND NOT internal ORDER BY ALL""";

  LiveCatalog read() {
    return read(session.query(RELATIONS));
  }

  LiveCatalog readWithoutRelations() {
    return read(Rows.NONE);
  }

  private LiveCatalog read(Rows relations) {
    Rows.Row home =
        session.query("SELECT lower(current_database()), lower(current_schema())").stream()
            .findFirst()
            .orElseThrow();
    return new LiveCatalog(
        dialect,
        new LiveCatalog.Contents(
            schema(home),
            session
                .query(
                    "SELECT lower(database_name), lower(schema_name) FROM duckdb_schemas() ORDER BY ALL")
                .stream()
                .map(DuckDbCatalog::schema)
                .toList(),
            ColumnRows.relations(relations),
            session.query(MACROS).stream().map(DuckDbCatalog::macro).toList(),
            List.of()));
  }

  private static SchemaName schema(Rows.Row row) {
    return new SchemaName(row.text(0), row.text(1));
  }

  private static LiveFunction macro(Rows.Row row) {
    return new LiveFunction(
        schema(row).relation(row.text(2)),
        List.of(StringUtils.split(row.text(3), ',')),
        List.of(),
        "",
        "(" + row.text(3) + ") AS " + MacroText.stable(row.text(4)) + " -- " + row.text(5),
        List.of());
  }
}
