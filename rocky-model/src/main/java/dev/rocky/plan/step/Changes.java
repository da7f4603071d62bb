package dev.rocky.plan.step;

import dev.rocky.compile.render.SqlRenderer;
import dev.rocky.compile.result.CompiledModel;
import dev.rocky.compile.result.CompiledSeed;
import dev.rocky.project.Strategy;
import dev.rocky.sql.token.Marker;
import dev.rocky.sql.token.Tokens;
import dev.rocky.state.Window;
import dev.rocky.warehouse.change.Build;
import dev.rocky.warehouse.change.Change;
import dev.rocky.warehouse.change.ProjectViews;
import dev.rocky.warehouse.name.Relation;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Turns a node into what a warehouse is asked to do, with its SQL rendered. */
public record Changes(SqlRenderer renderer, ProjectViews views, PlanOptions options) {
  private static final DateTimeFormatter BOUND =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
  private static final Set<String> COMBINES_ROWS =
      Set.of("GROUP", "OVER", "COUNT", "SUM", "AVG", "MIN", "MAX");

  public Change load(CompiledSeed seed) {
    return new Change.LoadRows(
        renderer.naming().seed(seed),
        seed.columns(renderer.dialect(), UnaryOperator.identity()),
        seed.table().orElseThrow().rows(),
        views);
  }

  /** For any strategy but {@code time_interval}. */
  public Change build(CompiledModel model) {
    Relation place = renderer.naming().model(model);
    String query = filtered(model, renderer.dialect().alwaysTrue());
    return new Change.BuildModel(
        place,
        query,
        how(model, place, query),
        options.refreshOf(model),
        views,
        renderer.surrogateKeys(model));
  }

  /** One change for each window. Under {@code FULL} the first of them starts the table anew. */
  public List<Change> build(
      CompiledModel model,
      Strategy.TimeInterval strategy,
      List<Window> windows,
      Change.Refresh rows) {
    List<Change> changes = new ArrayList<>();
    for (Window window : windows) {
      Map<Marker.Kind, String> bounds =
          Map.of(
              Marker.Kind.START_DATE, bound(window.start()),
              Marker.Kind.END_DATE, bound(window.end()));
      changes.add(
          new Change.BuildModel(
              renderer.naming().model(model),
              renderer.query(model, bounds),
              new Build.Window(
                  names(model).of(strategy.timeColumn()),
                  window.start(),
                  window.end(),
                  changes.isEmpty()),
              rows,
              views,
              renderer.surrogateKeys(model)));
    }
    return changes;
  }

  /** A plain string on every warehouse, since users write {@code TIMESTAMP @start_date}. */
  private static String bound(LocalDateTime time) {
    return "'" + BOUND.format(time) + "'";
  }

  private Build how(CompiledModel model, Relation place, String query) {
    Strategy strategy = model.strategy();
    ColumnNames names = names(model);
    if (strategy instanceof Strategy.Incremental incremental) {
      return new Build.Incremental(
          newRows(model, place, query, names.in(incremental)),
          names.of(incremental.uniqueKey()),
          incremental.onSchemaChange(),
          overlap(model, incremental));
    }
    if (strategy instanceof Strategy.Merge merge) {
      return new Build.Merge(names.of(merge.uniqueKey()), merge.updateColumns().map(names::of));
    }
    if (strategy instanceof Strategy.DeleteInsert partitions) {
      return new Build.DeleteInsert(names.of(partitions.partitionBy()));
    }
    if (strategy instanceof Strategy.View) {
      return new Build.View();
    }
    if (strategy instanceof Strategy.FullRefresh) {
      return new Build.Table();
    }
    throw new IllegalArgumentException(model.id() + " cannot be built as " + strategy.type());
  }

  private String newRows(
      CompiledModel model, Relation place, String query, Strategy.Incremental strategy) {
    return isMarked(model)
        ? filtered(model, renderer.dialect().incrementalFilter(place, strategy))
        : renderer.dialect().filteredOutside(query, place, strategy);
  }

  /** A filter around the query, with no lookback, lets through only what is past the table. */
  private Optional<Build.Overlap> overlap(CompiledModel model, Strategy.Incremental strategy) {
    if (!isMarked(model) && strategy.lookback().isEmpty()) {
      return Optional.empty();
    }
    Tokens tokens = Tokens.of(model.sql().scanned().text(), renderer.dialect().syntax());
    boolean combinesRows =
        IntStream.range(0, tokens.size()).mapToObj(tokens::key).anyMatch(COMBINES_ROWS::contains);
    return Optional.of(
        new Build.Overlap(
            names(model).of(strategy.timestampColumn()), model.deterministic() && !combinesRows));
  }

  private static boolean isMarked(CompiledModel model) {
    return model.sql().scanned().facts().markers().stream()
        .anyMatch(marker -> marker.kind() == Marker.Kind.INCREMENTAL_FILTER);
  }

  private ColumnNames names(CompiledModel model) {
    return new ColumnNames(model, renderer.dialect());
  }

  private String filtered(CompiledModel model, String filter) {
    return renderer.query(model, Map.of(Marker.Kind.INCREMENTAL_FILTER, filter));
  }
}
