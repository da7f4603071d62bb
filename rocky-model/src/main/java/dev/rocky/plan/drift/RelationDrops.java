package dev.rocky.plan.drift;

import dev.rocky.compile.resolve.Placement;
import dev.rocky.compile.result.CompiledSqlTest;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.UserError;
import dev.rocky.graph.NodeId;
import dev.rocky.plan.ownership.LiveRows;
import dev.rocky.plan.step.TargetReader;
import dev.rocky.project.ModelDefinition;
import dev.rocky.project.Project;
import dev.rocky.project.SeedDefinition;
import dev.rocky.project.Strategy;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.scan.SqlFacts;
import dev.rocky.sql.scan.TableRead;
import dev.rocky.state.Deployment;
import dev.rocky.state.Details;
import dev.rocky.state.ObjectKey;
import dev.rocky.state.TargetState;
import dev.rocky.warehouse.catalog.BoundView;
import dev.rocky.warehouse.catalog.LiveRelation;
import dev.rocky.warehouse.change.Change;
import dev.rocky.warehouse.name.Relation;
import dev.rocky.warehouse.session.Rows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Decides whether the chosen left-over models and seeds may be dropped from production on one
 * target.
 */
public final class RelationDrops {
  private final Project project;
  private final CompiledTarget target;
  private final TargetState state;
  private final DropChoice choice;
  private final LiveRows rows;
  private final List<Deployment> going;

  public RelationDrops(Project project, Drift drift, DropChoice choice, TargetReader reader) {
    this.project = project;
    this.target = drift.target();
    this.state = drift.state();
    this.choice = choice;
    this.rows = new LiveRows(target, state.live(), reader);
    this.going =
        drift.leftOver().stream()
            .filter(each -> choice.relations().contains(each.node()))
            .collect(Collectors.toCollection(ArrayList::new));
    Collections.reverse(going);
  }

  /** What to drop, newest first. Throws a {@link UserError} if any of it must stay. */
  public List<Deployment> checked(Change.Refresh refresh) {
    for (Deployment each : going) {
      doubt(each)
          .or(() -> readers(each))
          .or(() -> keptRows(each, refresh))
          .ifPresent(
              why -> {
                throw new UserError(
                    "The %s on %s cannot be dropped: %s. Nothing was dropped."
                        .formatted(each.key(), target, why));
              });
    }
    return going;
  }

  /**
   * A file that cannot be read, or a variable that is set otherwise, makes a living table look left
   * over.
   */
  private Optional<String> doubt(Deployment record) {
    NodeId node = record.node();
    if (project.diagnostics().stream().anyMatch(Diagnostic::isError)) {
      return Optional.of(
          "the project's settings have errors, so it may still be wanted. Fix those first");
    }
    boolean stillNamed =
        Stream.concat(
                Stream.concat(project.models().stream(), project.disabled().stream())
                    .map(ModelDefinition::id),
                project.seeds().stream().map(SeedDefinition::id))
            .anyMatch(node::equals);
    if (stillNamed && !choice.named().contains(node)) {
      return Optional.of(
          "the project still has the %s, disabled or in another place. If this one should go, select it by its name"
              .formatted(node));
    }
    return state.isReplaced(record, target)
        ? Optional.of("someone has replaced it since it was deployed. Drop it yourself")
        : state.live().obstacleAt(record.key().relation());
  }

  private Optional<String> readers(Deployment record) {
    Relation table = record.key().relation();
    SortedSet<String> readers = new TreeSet<>();
    Stream.concat(
            target.nodes().values().stream(),
            target.sqlTests().values().stream().map(CompiledSqlTest::query))
        .filter(node -> !choice.declared().contains(node.id()))
        .filter(
            node ->
                node.sql().withSidecar().stream()
                    .flatMap(sql -> sql.sourceReads().stream())
                    .anyMatch(read -> means(read.name(), table)))
        .forEach(node -> readers.add(node.id().toString()));
    if (readers.isEmpty()) {
      Stream.of(views(table), recordedViews(record), functions(table))
          .flatMap(found -> found)
          .filter(reader -> !isGoing(reader))
          .forEach(
              reader ->
                  readers.add(
                      "the deployed "
                          + (reader.isFunction() ? "function " : "view ")
                          + reader.relation()));
    }
    return readers.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "it is still read by "
                + String.join(", ", readers)
                + ". Change those and deploy first");
  }

  private boolean means(SqlName name, Relation table) {
    Placement placement = target.placement();
    return name.last().text().equalsIgnoreCase(table.name())
        && (name.isBare()
            || placement.mayBeSame(placement.identity(name.texts()), placement.identity(table)));
  }

  /** Few warehouses track what a view reads, but most show its text. */
  private Stream<ObjectKey> views(Relation table) {
    Stream<Relation> byText =
        rows
            .query(
                "SELECT table_schema, table_name, view_definition FROM INFORMATION_SCHEMA.VIEWS WHERE LOWER(view_definition) LIKE "
                    + target.dialect().literal("%" + table.name().toLowerCase(Locale.ROOT) + "%"))
            .stream()
            .flatMap(Rows::stream)
            .filter(row -> reads(row.text(2), row.text(0), table))
            .map(row -> new Relation(table.catalog(), row.text(0), row.text(1)));
    return Stream.concat(state.live().viewsOver(table).stream().map(BoundView::name), byText)
        .map(view -> ObjectKey.of(NodeId.Kind.MODEL, view, state.live()));
  }

  /**
   * The project's live views that read it when they were deployed, and have not been deployed since
   * their edit.
   */
  private Stream<ObjectKey> recordedViews(Deployment record) {
    return state.deployments().values().stream()
        .filter(
            each ->
                each.owner().equals(record.owner())
                    && state.live().is(each.key().relation(), LiveRelation.Kind.VIEW))
        .filter(each -> each.details().inputs().containsKey(record.node().toString()))
        .filter(
            each ->
                Optional.ofNullable(target.nodes().get(each.node()))
                    .filter(now -> now.fingerprint().value().equals(each.fingerprint()))
                    .isEmpty())
        .map(Deployment::key);
  }

  private Stream<ObjectKey> functions(Relation table) {
    return state.live().contents().functions().stream()
        .filter(each -> reads(each.parts().body(), each.name().schema(), table))
        .map(each -> ObjectKey.of(NodeId.Kind.FUNCTION, each.name(), state.live()));
  }

  /** A bare name is taken to mean the reader's own schema, or the connection's. */
  private boolean reads(String sql, String readerSchema, Relation table) {
    boolean mayBeBare =
        Stream.of(readerSchema, state.live().contents().home().schema())
            .anyMatch(table.schema()::equalsIgnoreCase);
    return SqlFacts.scan(sql, target.dialect().syntax()).reads().stream()
        .map(TableRead::name)
        .anyMatch(name -> means(name, table) && (mayBeBare || !name.isBare()));
  }

  private boolean isGoing(ObjectKey reader) {
    return going.stream().anyMatch(each -> each.key().equals(reader))
        || state
            .deployment(reader)
            .filter(
                each ->
                    reader.isFunction()
                        && (choice.leftOver().contains(each.name())
                            || choice.declared().contains(each.node())))
            .isPresent();
  }

  private Optional<String> keptRows(Deployment record, Change.Refresh refresh) {
    Relation table = record.key().relation();
    Details details = record.details();
    boolean rebuildable =
        record.node().isSeed()
            ? !rows.differFrom(record, table)
            : !details.strategy().isEmpty() && !Strategy.keepsRows(details.strategy());
    boolean allowed =
        refresh == Change.Refresh.FULL
            && (!details.neverRebuilt() || choice.named().contains(record.node()));
    if (rebuildable
        || allowed
        || state.live().is(table, LiveRelation.Kind.VIEW)
        || rows.isEmptyTable(table)) {
      return Optional.empty();
    }
    String why =
        record.node().isSeed()
            ? "it has other rows than were loaded"
            : details.strategy().isEmpty()
                ? "the state does not tell by which strategy it was built"
                : "it was built by the strategy " + details.strategy();
    return Optional.of(
        "%s, so its rows may exist nowhere else. To give them up, run rocky:drop -Drocky.fullRefresh -Drocky.select=%s"
            .formatted(why, record.name()));
  }
}
