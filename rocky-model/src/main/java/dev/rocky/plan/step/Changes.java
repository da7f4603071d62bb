package dev.rocky.plan.step;

import dev.rocky.compile.check.FilteredGroups;
import dev.rocky.compile.render.SqlRenderer;
import dev.rocky.compile.result.CompiledModel;
import dev.rocky.compile.result.CompiledSeed;
import dev.rocky.project.Hook;
import dev.rocky.project.Hooks;
import dev.rocky.project.Strategy;
import dev.rocky.sql.parse.SqlParser;
import dev.rocky.sql.token.Marker;
import dev.rocky.sql.token.Tokens;
import dev.rocky.state.Window;
import dev.rocky.warehouse.catalog.LiveRelation;
import dev.rocky.warehouse.change.Build;
import dev.rocky.warehouse.change.BuildOptions;
import dev.rocky.warehouse.change.Change;
import dev.rocky.warehouse.change.ProjectViews;
import dev.rocky.warehouse.change.TableSettings;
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

/** Turns a node into what a warehouse is asked to do, with its SQL rendered. */
public record Changes(
    SqlRenderer renderer, ProjectViews views, PlanOptions options, ModelSettings settings) {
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

  /**
   * For any strategy but {@code time_interval}.
   *
   * @param origin see {@link Build.Snapshot}
   */
  public Change build(CompiledModel model, Change.Refresh rows, Optional<Relation> origin) {
    Relation place = renderer.naming().model(model);
    String query = filtered(model, renderer.dialect().alwaysTrue());
    return new Change.BuildModel(
        place,
        query,
        how(model, place, query, origin),
        rows,
        views,
        renderer.surrogateKeys(model),
        optionsOf(model, settings.of(model)));
  }

  public Change applySettings(CompiledModel model) {
    return new Change.ApplySettings(
        renderer.naming().model(model),
        model.isView() ? LiveRelation.Kind.VIEW : LiveRelation.Kind.TABLE,
        settings.of(model),
        views);
  }

  /** One change for each window. Under {@code FULL} the first of them starts the table anew. */
  public List<Change> build(
      CompiledModel model,
      Strategy.TimeInterval strategy,
      List<Window> windows,
      Change.Refresh rows) {
    List<Change> changes = new ArrayList<>();
    TableSettings first = settings.of(model);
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
              renderer.surrogateKeys(model),
              optionsOf(model, changes.isEmpty() ? first : first.onceApplied())));
    }
    return changes;
  }

  /** A plain string on every warehouse, since users write {@code TIMESTAMP @start_date}. */
  private static String bound(LocalDateTime time) {
    return "'" + BOUND.format(time) + "'";
  }

  /**
   * A hook's text names production's tables and roles. A copy therefore gets only the hooks that
   * change nothing but its own rows, and a test's database gets none.
   */
  public Hooks hooksOf(CompiledModel model) {
    Hooks hooks = model.definition().hooks();
    if (options.goal() == PlanOptions.Goal.TEST) {
      return Hooks.NONE;
    }
    boolean inProduction =
        options.destination().isProduction()
            && renderer.naming().model(model).equals(model.relation());
    return inProduction ? hooks : hooks.only(Hook::changesOnlyItsRows);
  }

  private BuildOptions optionsOf(CompiledModel model, TableSettings table) {
    return new BuildOptions(model.definition().nullableKey(), hooksOf(model), table);
  }

  private Build how(CompiledModel model, Relation place, String query, Optional<Relation> origin) {
    ColumnNames names = names(model);
    return model
        .strategy()
        .accept(
            new Strategy.Visitor<Optional<Build>>() {
              @Override
              public Optional<Build> visit(Strategy.FullRefresh strategy) {
                return Optional.of(new Build.Table());
              }

              @Override
              public Optional<Build> visit(Strategy.View strategy) {
                return Optional.of(new Build.View());
              }

              @Override
              public Optional<Build> visit(Strategy.Incremental strategy) {
                return Optional.of(
                    new Build.Incremental(
                        newRows(model, place, strategy),
                        names.of(strategy.uniqueKey()),
                        strategy.onSchemaChange(),
                        overlap(model, strategy)));
              }

              @Override
              public Optional<Build> visit(Strategy.Merge strategy) {
                return Optional.of(
                    new Build.Merge(
                        names.of(strategy.uniqueKey()),
                        strategy.updateColumns().map(names::of),
                        laterQuery(model)));
              }

              @Override
              public Optional<Build> visit(Strategy.Append strategy) {
                return Optional.of(
                    new Build.Incremental(
                        laterQuery(model).orElse(query),
                        List.of(),
                        strategy.onSchemaChange(),
                        Optional.empty()));
              }

              @Override
              public Optional<Build> visit(Strategy.DeleteInsert strategy) {
                return Optional.of(
                    new Build.DeleteInsert(names.of(strategy.partitionBy()), laterQuery(model)));
              }

              @Override
              public Optional<Build> visit(Strategy.Snapshot strategy) {
                return Optional.of(new Build.Snapshot(names.in(strategy), origin));
              }

              @Override
              public Optional<Build> visit(Strategy.TimeInterval strategy) {
                return Optional.empty();
              }

              @Override
              public Optional<Build> visit(Strategy.Ephemeral strategy) {
                return Optional.empty();
              }

              @Override
              public Optional<Build> visit(Strategy.Unusable strategy) {
                return Optional.empty();
              }
            })
        .orElseThrow(
            () -> new IllegalArgumentException(model.id() + " is not built by one change"));
  }

  private Optional<String> laterQuery(CompiledModel model) {
    return model.sql().scanned().incremental().parts().isEmpty()
        ? Optional.empty()
        : Optional.of(renderer.newRows(model, Map.of()));
  }

  private String newRows(CompiledModel model, Relation place, Strategy.Incremental written) {
    Strategy.Incremental strategy = names(model).in(written);
    String filter =
        isGroupedByTime(model, written)
            ? renderer.dialect().wholeGroupsFilter(place, strategy)
            : shiftedTime(model, written)
                .map(time -> renderer.dialect().shiftedFilter(place, strategy, time))
                .orElseGet(() -> renderer.dialect().incrementalFilter(place, strategy));
    String query = renderer.newRows(model, Map.of(Marker.Kind.INCREMENTAL_FILTER, filter));
    return isMarked(model) ? query : renderer.dialect().filteredOutside(query, place, strategy);
  }

  /** All markers get one text, so the timestamp's SQL fits only a query that has just one. */
  private Optional<String> shiftedTime(CompiledModel model, Strategy.Incremental strategy) {
    return model.sql().scanned().facts().markers().size() == 1
            && model.upstream().stream().noneMatch(ShiftedTime::hidesBuiltIn)
        ? ShiftedTime.in(model.sql().scanned().text(), renderer.dialect().syntax(), strategy)
        : Optional.empty();
  }

  private boolean isGroupedByTime(CompiledModel model, Strategy.Incremental strategy) {
    Tokens tokens = Tokens.of(model.sql().scanned().text(), renderer.dialect().syntax());
    return tokens.indexes().anyMatch(at -> tokens.is(at, "GROUP"))
        && SqlParser.query(tokens)
            .toOptional()
            .flatMap(query -> FilteredGroups.in(query, strategy))
            .filter(FilteredGroups::startAtTimestamp)
            .isPresent();
  }

  /**
   * An append can meet rows that it already has, unless the filter goes around the whole query and
   * has no lookback.
   */
  private Optional<Build.Overlap> overlap(CompiledModel model, Strategy.Incremental strategy) {
    if (!isMarked(model) && strategy.lookback().isEmpty()) {
      return Optional.empty();
    }
    Tokens tokens = Tokens.of(model.sql().scanned().text(), renderer.dialect().syntax());
    boolean combinesRows = tokens.indexes().mapToObj(tokens::key).anyMatch(COMBINES_ROWS::contains);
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
