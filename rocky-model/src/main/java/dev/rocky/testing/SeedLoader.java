package dev.rocky.testing;

import dev.rocky.diagnostic.DiagnosticRenderer;
import dev.rocky.diagnostic.Progress;
import dev.rocky.diagnostic.Span;
import dev.rocky.diagnostic.UserError;
import dev.rocky.project.SeedDefinition;
import dev.rocky.project.seed.SeedFile;
import dev.rocky.project.seed.SeedTable;
import dev.rocky.warehouse.Change;
import dev.rocky.warehouse.Column;
import dev.rocky.warehouse.LiveCatalog;
import dev.rocky.warehouse.PortableType;
import dev.rocky.warehouse.ProjectViews;
import dev.rocky.warehouse.Relation;
import dev.rocky.warehouse.Script;
import dev.rocky.warehouse.Session;
import dev.rocky.warehouse.Warehouse;
import dev.rocky.warehouse.WarehouseException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Loads seeds through one session.
 *
 * @param declaredType spells a type of {@code [column_types]} for this warehouse
 */
record SeedLoader(
    Path projectDirectory,
    Warehouse warehouse,
    Session session,
    List<Relation> views,
    UnaryOperator<String> declaredType,
    Progress console) {

  /** Gives the number of rows. Throws {@link UserError}, which says what became of the table. */
  int load(SeedDefinition seed, Relation place, Consumer<String> hooks) {
    SeedTable table = SeedFile.read(projectDirectory, seed);
    table.doubts().forEach(doubt -> console.warn(DiagnosticRenderer.printable(doubt)));
    List<Column> columns = table.columns().stream().map(this::column).toList();
    attempt(
        seed,
        "was not loaded, because its pre_hook failed",
        () -> seed.preHook().forEach(hook -> hooks.accept(hook.sql(warehouse.dialect().syntax()))));
    attempt(
        seed,
        "was not loaded, and its table is as it was",
        () -> {
          LiveCatalog live =
              warehouse.snapshot(
                  session,
                  Stream.concat(Stream.of(place), views.stream())
                      .map(Relation::schemaName)
                      .distinct()
                      .toList());
          Script script = Script.executing(session);
          warehouse.apply(new Change.CreateSchema(place.schemaName()), live, List.of(), script);
          warehouse.apply(
              new Change.LoadRows(
                  place, columns, table.rows(), ProjectViews.restoring(views, live)),
              live,
              List.of(),
              script);
        });
    attempt(
        seed,
        "was loaded, but its post_hook failed",
        () ->
            seed.postHook().forEach(hook -> hooks.accept(hook.sql(warehouse.dialect().syntax()))));
    return table.rows().size();
  }

  private Column column(SeedTable.Column column) {
    String inferred = warehouse.dialect().typeName(PortableType.valueOf(column.kind().name()));
    return new Column(column.name(), column.declaredType().map(declaredType).orElse(inferred));
  }

  private static void attempt(SeedDefinition seed, String outcome, Runnable step) {
    try {
      step.run();
    } catch (WarehouseException e) {
      throw new UserError(
          Span.startOf(seed.file()), "seed " + seed.name() + " " + outcome + ": " + e.getMessage());
    }
  }
}
