package dev.rocky.warehouse;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The steps for a warehouse that cannot roll back a {@code CREATE} or a {@code DROP}. Whatever can
 * fail for the query's sake is done beside the target, before the target is touched.
 */
public abstract class StepwiseTables extends TableWriter {
  protected StepwiseTables(Dialect dialect, LiveCatalog live, Script script) {
    super(dialect, live, script);
  }

  /**
   * Creates a table of the plugin's own, over any that a killed deploy left.
   *
   * @param contents what follows the name: columns, or {@code AS} and a query
   */
  protected void createScratch(Relation table, String contents) {
    script.execute(
        Purpose.STAGE, "CREATE OR REPLACE TABLE " + dialect.render(table) + " " + contents);
  }

  /** Puts the query's rows in the place of a table or nothing, in one step. */
  protected void overwrite(Relation target, String query) {
    script.execute(
        Purpose.CREATE_TABLE,
        "CREATE OR REPLACE TABLE " + dialect.render(target) + " AS\n" + query);
  }

  /** Puts a view in the place of a view or nothing. */
  protected void createView(Purpose purpose, Relation view, String query) {
    script.execute(purpose, "CREATE OR REPLACE VIEW " + dialect.render(view) + " AS\n" + query);
  }

  protected void rename(Relation table, Relation to) {
    script.execute(
        Purpose.SWAP, "ALTER TABLE " + dialect.render(table) + " RENAME TO " + dialect.render(to));
  }

  @Override
  protected void putTable(Relation target, String query, ProjectViews views) {
    if (!live.is(target, LiveRelation.Kind.VIEW)) {
      overwrite(target, query);
      return;
    }
    Relation next = suffixed(target, "next");
    createScratch(next, "AS\n" + query);
    using(
        next,
        () -> {
          drop(target, LiveRelation.Kind.VIEW);
          rename(next, target);
        });
  }

  /** A catalog hides a table that is spelled in another case, or that the role may not read. */
  @Override
  protected void startTable(Relation target, String query, ProjectViews views) {
    script.execute(
        Purpose.CREATE_TABLE, "CREATE TABLE " + dialect.render(target) + " AS\n" + query);
  }

  @Override
  protected void putView(Relation target, String query, ProjectViews views) {
    if (live.is(target, LiveRelation.Kind.TABLE)) {
      Relation trial = suffixed(target, "view");
      createView(Purpose.STAGE, trial, query);
      script.execute(Purpose.STAGE, "DROP VIEW IF EXISTS " + dialect.render(trial));
      drop(target, LiveRelation.Kind.TABLE);
    }
    createView(Purpose.CREATE_VIEW, target, query);
  }

  @Override
  protected Relation stage(Relation target, String query) {
    return staged(target, "AS\n" + query);
  }

  @Override
  protected Relation stageEmpty(Relation target, List<Column> columns) {
    return staged(target, definitions(columns));
  }

  protected Relation staged(Relation target, String contents) {
    Relation stage = suffixed(target, "rows");
    createScratch(stage, contents);
    return stage;
  }

  @Override
  protected void replacePartitions(Relation target, Relation stage, List<String> partitionBy) {
    List<String> columns = liveColumns(target);
    String keysAlone =
        columns.stream()
            .map(column -> partitionBy.contains(column) ? column : "NULL")
            .collect(joining(", "));
    String samePartition =
        partitionBy.stream()
            .map(
                column ->
                    notDistinct(
                        "rocky_old." + column,
                        "rocky_new.rocky_" + requireColumn(target, columns, column)))
            .collect(joining(" AND "));
    replaceByMerge(
        target,
        stage,
        "%s FROM %s GROUP BY %s"
            .formatted(keysAlone, dialect.render(stage), String.join(", ", partitionBy)),
        samePartition);
  }

  @Override
  protected String notDistinct(String left, String right) {
    return left + " IS NOT DISTINCT FROM " + right;
  }

  /**
   * Deletes and inserts in one {@code MERGE}. Its source is the staged rows, which match nothing,
   * and marker rows, which match what is to go. Its columns are the target's by position, named
   * {@code rocky_1}, {@code rocky_2} and so on.
   *
   * @param markers the select list and the rest of a query for the marker rows
   */
  protected final void replaceByMerge(
      Relation target, Relation stage, String markers, String matched) {
    List<String> columns = liveColumns(target);
    script.execute(
        Purpose.MERGE,
        """
        MERGE INTO %1$s AS rocky_old
        USING (
        SELECT FALSE AS rocky_gone, %2$s FROM %1$s WHERE FALSE
        UNION ALL SELECT FALSE, rocky_rows.* FROM %3$s AS rocky_rows
        UNION ALL SELECT TRUE, %4$s
        ) AS rocky_new ON rocky_new.rocky_gone AND %5$s
        WHEN MATCHED THEN DELETE
        WHEN NOT MATCHED AND NOT rocky_new.rocky_gone THEN INSERT (%6$s) VALUES (%7$s)"""
            .formatted(
                dialect.render(target),
                numbered(columns, "%s AS rocky_%s"),
                dialect.render(stage),
                markers,
                matched,
                String.join(", ", columns),
                numbered(columns, "rocky_new.rocky_%2$s")));
  }

  /** The columns that the snapshot has for a table, ready for SQL. */
  protected final List<String> liveColumns(Relation table) {
    return live.relation(table).stream()
        .flatMap(found -> found.columns().stream())
        .map(column -> dialect.quote(column.name()))
        .toList();
  }

  /** For a warehouse whose {@code DROP} takes a schema's contents with it. */
  protected final void requireEmpty(SchemaName schema, String contentsQuery) {
    if (!script.query(contentsQuery).isEmpty()) {
      throw new WarehouseException(
          "the schema " + schema + " holds other objects, so it was not dropped");
    }
  }

  private static int requireColumn(Relation target, List<String> columns, String column) {
    if (!columns.contains(column)) {
      throw new WarehouseException(
          "partition_by names %s, which is no column of %s".formatted(column, target));
    }
    return columns.indexOf(column) + 1;
  }

  private static String numbered(List<String> columns, String format) {
    return IntStream.range(0, columns.size())
        .mapToObj(index -> format.formatted(columns.get(index), index + 1))
        .collect(joining(", "));
  }
}
