package dev.rocky.plan.destination;

import dev.rocky.compile.render.SqlRenderer;
import dev.rocky.compile.result.CompiledModel;
import dev.rocky.compile.result.CompiledNode;
import dev.rocky.compile.result.CompiledSeed;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.graph.NodeId;
import dev.rocky.plan.destination.ColumnOrder.Match;
import dev.rocky.plan.ownership.LiveRows;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.project.Strategy;
import dev.rocky.sql.parse.SqlParser;
import dev.rocky.sql.tree.Query;
import dev.rocky.state.TargetState;
import dev.rocky.warehouse.catalog.LiveRelation;
import dev.rocky.warehouse.change.Change;
import dev.rocky.warehouse.dialect.Capability;
import dev.rocky.warehouse.name.Relation;
import dev.rocky.warehouse.name.TableColumn;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Keeps a deploy from reordering columns under a model that takes them by position, as {@code
 * SELECT * ... UNION ALL} does. It compares how that model pairs its columns now, after the deploy,
 * and as the whole project is written. What it cannot work out, it allows.
 */
final class SwappedColumns {
  /** Bounds the recursion through a chain of models. */
  private static final int DEEPEST = 100;

  private final CompiledTarget target;
  private final TargetState state;
  private final PlanOptions options;
  private final ViewQueries liveViews;
  private final Map<Relation, CompiledNode> nodes = new HashMap<>();
  private final Map<String, Optional<Query>> trees = new HashMap<>();
  private final Moment now = new Moment(node -> false);
  private final Moment written = new Moment(node -> !isSnapshot(node));

  /**
   * A table's or view's columns at one moment.
   *
   * @param movers the built nodes that have put them in another order
   */
  private record Columns(List<String> names, List<Match> matches, Set<NodeId> movers) {
    Columns(List<String> names) {
      this(names, List.of(), Set.of());
    }
  }

  SwappedColumns(TargetState state, PlanOptions options, LiveRows rows) {
    this.target = rows.target();
    this.state = state;
    this.options = options;
    this.liveViews = new ViewQueries(state, rows);
  }

  /** Whether a deploy that builds only these nodes would swap values. If so, it adds the reason. */
  boolean addObjections(Set<NodeId> built, Map<NodeId, String> objections) {
    // Where DDL does not roll back, a view's star may keep the columns that it was made with.
    if (options.goal() != PlanOptions.Goal.DEPLOY
        || !target.dialect().can(Capability.TRANSACTIONAL_DDL)) {
      return false;
    }
    Predicate<CompiledNode> rebuilt = node -> built.contains(node.id()) && !keepsColumns(node);
    List<CompiledNode> objects =
        target.nodes().values().stream()
            .filter(node -> !node.id().isFunction() && !node.isEphemeral())
            .toList();
    List<CompiledNode> suspects = objects.stream().filter(rebuilt).filter(this::mayMove).toList();
    if (suspects.isEmpty()) {
      return false;
    }
    objects.forEach(node -> nodes.put(keyOf(node), node));
    var after = new Moment(rebuilt);
    if (suspects.stream().allMatch(node -> after.at(keyOf(node)).movers().isEmpty())) {
      return false;
    }
    int before = objections.size();
    for (CompiledNode reader : objects) {
      for (NodeId mover : swappingIn(reader, built.contains(reader.id()), after)) {
        objections.putIfAbsent(mover, explain(target.node(mover), reader, after));
      }
    }
    return objections.size() > before;
  }

  /** Spares the usual deploy, which moves no column, from parsing any query. */
  private boolean mayMove(CompiledNode node) {
    TargetState.Status status = state.status(node, node.relation());
    if (status == TargetState.Status.MISSING) {
      return false;
    }
    if (node instanceof CompiledModel model
        && model.analysed()
        && !model.shape().open()
        && state.live().is(node.relation(), LiveRelation.Kind.TABLE)) {
      return moved(liveNames(node.relation()), lower(model.shape().names()));
    }
    return status != TargetState.Status.CURRENT;
  }

  /** A model that is built may pair its columns as the project does, and any may pair namesakes. */
  private Set<NodeId> swappingIn(CompiledNode reader, boolean isBuilt, Moment after) {
    String sql = isBuilt ? queryOf(reader) : liveQuery(reader.relation());
    Columns next = after.of(sql);
    if (next.movers().isEmpty()) {
      return Set.of();
    }
    List<Match> old = now.of(sql).matches();
    List<Match> meant = isBuilt ? written.of(sql).matches() : old;
    for (int index = 0; index < old.size(); index++) {
      Match match = next.matches().get(index);
      for (int at : match.positions().toArray()) {
        if (!match.left().get(at).equals(match.right().get(at))
            && match.pairsOtherwise(at, old.get(index))
            && match.pairsOtherwise(at, meant.get(index))) {
          return next.movers();
        }
      }
    }
    return Set.of();
  }

  private String explain(CompiledNode mover, CompiledNode reader, Moment after) {
    return "its columns would come in the order %s, and %s takes them by position, so it would give values under the wrong names. Select %s too, with all that it reads and whose columns move; a table that keeps rows gets its new order only with fullRefresh. Or name the columns in %3$s, and select that too"
        .formatted(
            String.join(", ", after.at(keyOf(mover)).names()), reader.id(), reader.id().name());
  }

  private boolean keepsColumns(CompiledNode node) {
    return node instanceof CompiledModel model
        && Strategy.keepsRows(model.strategy().type())
        && (model.isSnapshot()
            || (state.live().is(model.relation(), LiveRelation.Kind.TABLE)
                && (options.refreshOf(model) != Change.Refresh.FULL
                    || model.strategy() instanceof Strategy.TimeInterval)));
  }

  private static boolean isSnapshot(CompiledNode node) {
    return node instanceof CompiledModel model && model.isSnapshot();
  }

  private String queryOf(CompiledNode node) {
    return node instanceof CompiledModel model && model.error().isEmpty()
        ? SqlRenderer.production(target).allRows(model)
        : "";
  }

  private String liveQuery(Relation place) {
    CompiledNode node = nodes.get(state.live().key(place));
    if (node == null || !state.live().is(place, LiveRelation.Kind.VIEW)) {
      return "";
    }
    return state.status(node, place) == TargetState.Status.CURRENT
        ? queryOf(node)
        : liveViews.of(place);
  }

  private List<String> liveNames(Relation place) {
    return lower(TableColumn.names(state.live().columns(place)));
  }

  private Relation keyOf(CompiledNode node) {
    return state.live().key(node.relation());
  }

  private static boolean moved(List<String> old, List<String> fresh) {
    return IntStream.range(0, fresh.size())
        .anyMatch(
            at ->
                old.contains(fresh.get(at))
                    && (at >= old.size() || !old.get(at).equals(fresh.get(at))));
  }

  private static List<String> lower(List<String> names) {
    return names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
  }

  /** The target once some nodes have been built from the project's code. */
  private final class Moment {
    private final Predicate<CompiledNode> rebuilt;
    private final Map<Relation, Columns> known = new HashMap<>();
    private int depth;

    Moment(Predicate<CompiledNode> rebuilt) {
      this.rebuilt = rebuilt;
    }

    Columns at(Relation key) {
      Columns columns = known.get(key);
      if (columns != null || depth == DEEPEST) {
        return columns != null ? columns : new Columns(List.of());
      }
      // A model may read its own table.
      known.put(key, new Columns(liveNames(key)));
      depth++;
      CompiledNode node = nodes.get(key);
      columns = node != null && rebuilt.test(node) ? asBuilt(node) : asLive(key);
      depth--;
      known.put(key, columns);
      return columns;
    }

    Columns of(String sql) {
      Set<NodeId> movers = new HashSet<>();
      var order =
          new ColumnOrder(
              table -> {
                Columns input = at(state.live().key(table));
                movers.addAll(input.movers());
                return input.names();
              });
      Optional<Query> tree =
          trees.computeIfAbsent(
              sql, text -> SqlParser.query(text, target.dialect().syntax()).toOptional());
      return new Columns(tree.map(order::of).orElse(List.of()), order.matches(), movers);
    }

    private Columns asBuilt(CompiledNode node) {
      List<String> names =
          node instanceof CompiledSeed seed && seed.table().isPresent()
              ? lower(TableColumn.names(seed.columns(target.dialect(), UnaryOperator.identity())))
              : of(queryOf(node)).names();
      return new Columns(
          names,
          List.of(),
          moved(now.at(keyOf(node)).names(), names) ? Set.of(node.id()) : Set.of());
    }

    /** A view's star follows its input, so the view passes on what has moved there. */
    private Columns asLive(Relation key) {
      String sql = liveQuery(key);
      if (sql.isEmpty()) {
        return new Columns(liveNames(key));
      }
      Columns view = of(sql);
      boolean follows = !view.movers().isEmpty() && moved(now.at(key).names(), view.names());
      return follows ? view : new Columns(view.names());
    }
  }
}
