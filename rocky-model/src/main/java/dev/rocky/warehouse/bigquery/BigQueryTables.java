package dev.rocky.warehouse.bigquery;

import dev.rocky.warehouse.Dialect;
import dev.rocky.warehouse.LiveCatalog;
import dev.rocky.warehouse.Purpose;
import dev.rocky.warehouse.Relation;
import dev.rocky.warehouse.Script;
import dev.rocky.warehouse.StepwiseTables;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** BigQuery's steps. Each change of rows is one statement, as a transaction must be one job. */
final class BigQueryTables extends StepwiseTables {
  private final Map<Relation, Relation> stages = new HashMap<>();

  BigQueryTables(Dialect dialect, LiveCatalog live, Script script) {
    super(dialect, live, script);
  }

  @Override
  protected String columnsQuery(Relation stage) {
    return "SELECT column_name, data_type FROM %s.INFORMATION_SCHEMA.COLUMNS WHERE table_name = %s ORDER BY ordinal_position"
        .formatted(dialect.render(stage.schemaName()), dialect.literal(stage.name()));
  }

  @Override
  protected void createView(Purpose purpose, Relation view, String query) {
    super.createView(purpose, view, new StoredQuery(dialect, live).in(view, query));
  }

  /**
   * A table takes five changes in ten seconds and 1,500 in a day, so each window has a staging
   * table of its own. No later deploy would come across one that was left behind, so it expires.
   */
  @Override
  protected Relation stage(Relation target, String query) {
    Relation stage =
        stages.computeIfAbsent(
            target, first -> suffixed(target, "rows_" + Integer.toHexString(query.hashCode())));
    createScratch(
        stage,
        "OPTIONS (expiration_timestamp = TIMESTAMP_ADD(CURRENT_TIMESTAMP(), INTERVAL 1 DAY)) AS\n"
            + query);
    return stage;
  }

  @Override
  protected void rename(Relation table, Relation to) {
    script.execute(
        Purpose.SWAP,
        "ALTER TABLE " + dialect.render(table) + " RENAME TO " + dialect.quote(to.name()));
  }

  /** A column may have a size, but a cast may not. */
  @Override
  protected String value(String text, String type) {
    return super.value(text, type.replaceAll("\\([\\d\\s,]+\\)", ""));
  }

  /** BigQuery refuses a wider type by itself, and a column's own size is its owner's choice. */
  @Override
  protected Optional<String> altered(String column, String from, String to) {
    return Optional.empty();
  }

  /** A join needs a plain equality between its sides. */
  @Override
  protected String notDistinct(String left, String right) {
    return "TO_JSON_STRING(" + left + ") = TO_JSON_STRING(" + right + ")";
  }

  @Override
  protected void replaceRows(Relation target, Relation stage, String condition) {
    script.execute(
        Purpose.MERGE,
        """
        MERGE INTO %s AS rocky_old
        USING %s AS rocky_new ON FALSE
        WHEN NOT MATCHED BY SOURCE AND %s THEN DELETE
        WHEN NOT MATCHED THEN INSERT ROW"""
            .formatted(dialect.render(target), dialect.render(stage), condition));
  }
}
