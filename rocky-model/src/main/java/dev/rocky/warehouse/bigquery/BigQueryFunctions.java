package dev.rocky.warehouse.bigquery;

import dev.rocky.warehouse.Dialect;
import dev.rocky.warehouse.FunctionSpec;
import dev.rocky.warehouse.FunctionWriter;
import dev.rocky.warehouse.LiveCatalog;
import dev.rocky.warehouse.LiveFunction;
import dev.rocky.warehouse.ProjectViews;
import dev.rocky.warehouse.Purpose;
import dev.rocky.warehouse.Script;
import dev.rocky.warehouse.Spellings;

/** A dataset holds one function of a name, so any change is one replacement. */
record BigQueryFunctions(Dialect dialect, LiveCatalog live, Script script)
    implements FunctionWriter {
  @Override
  public void create(FunctionSpec function, ProjectViews views) {
    script.execute(
        Purpose.CREATE_FUNCTION,
        "CREATE OR REPLACE FUNCTION %s(%s) RETURNS %s AS (%s)%s"
            .formatted(
                dialect.renderFunction(function.name()),
                Spellings.arguments(dialect, function),
                function.returns(),
                new StoredQuery(dialect, live)
                    .in(function.name(), Spellings.body(dialect, function)),
                function
                    .description()
                    .map(text -> " OPTIONS (description = " + dialect.literal(text) + ")")
                    .orElse("")));
  }

  @Override
  public void drop(LiveFunction function) {
    script.execute(
        Purpose.DROP, "DROP FUNCTION IF EXISTS " + dialect.renderFunction(function.name()));
  }
}
