package dev.rocky.plan.step;

import dev.rocky.graph.NodeId;
import dev.rocky.project.Strategy;
import dev.rocky.sql.Range;
import dev.rocky.sql.SqlName.Part;
import dev.rocky.sql.SqlSyntax;
import dev.rocky.sql.parse.SqlParser;
import dev.rocky.sql.tree.Expr;
import dev.rocky.sql.tree.From;
import dev.rocky.sql.tree.Operator;
import dev.rocky.sql.tree.Query;
import dev.rocky.sql.tree.SelectItem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds a timestamp column that is the filter's column moved by a constant or into a time zone. The
 * table's newest timestamp then lies ahead of rows that it has yet to load.
 */
final class ShiftedTime {
  /** {@code OTHER} covers {@code AT TIME ZONE}. */
  private static final Set<Operator> MOVES =
      Set.of(
          Operator.ADD,
          Operator.SUBTRACT,
          Operator.MULTIPLY,
          Operator.NEGATE,
          Operator.INTERVAL,
          Operator.OTHER);

  private static final Pattern MOVING_CALL =
      Pattern.compile(
          "(date|datetime|timestamp)_?(add|sub)|(add_?|to_)(minute|hour|day|week|month|year)s|(convert_)?timezone|(from|to)_utc_timestamp");
  private static final Pattern UNIT = Pattern.compile("(second|minute|hour|day|week|month|year)s?");
  private static final Pattern TIME_TYPE = Pattern.compile("(?is).*(time|date|interval).*");

  private final String sql;
  private final String filterColumn;
  private final Map<String, Query> ctes = new HashMap<>();
  private boolean moved;

  private ShiftedTime(String sql, String filterColumn) {
    this.sql = sql;
    this.filterColumn = filterColumn;
  }

  /** The timestamp as SQL that is valid where the query's only marker stands, if it is shifted. */
  static Optional<String> in(String sql, SqlSyntax syntax, Strategy.Incremental strategy) {
    String written = strategy.filterColumn().orElse(strategy.timestampColumn()).value();
    var walk = new ShiftedTime(sql, bare(written.substring(written.lastIndexOf('.') + 1)));
    return SqlParser.query(sql, syntax)
        .toOptional()
        .flatMap(query -> walk.valueOf(bare(strategy.timestampColumn().value()), query))
        .filter(value -> walk.moved);
  }

  /** A call of such a function is the project's own, whose name only the renderer can spell. */
  static boolean hidesBuiltIn(NodeId used) {
    return used.isFunction() && MOVING_CALL.matcher(bare(used.bareName())).matches();
  }

  private Optional<String> valueOf(String column, Query query) {
    if (query instanceof Query.With with) {
      with.ctes()
          .forEach(
              cte ->
                  ctes.put(
                      bare(cte.name().text()),
                      cte.columns().isEmpty()
                          ? cte.query()
                          : new Query.Opaque(List.of(), List.of(), cte.query().range())));
      return valueOf(column, with.body());
    }
    if (query instanceof Query.Ordered ordered) {
      return valueOf(column, ordered.body());
    }
    if (!(query instanceof Query.Select select)
        || select.grouping().kind() != Query.Grouping.Kind.NONE) {
      return Optional.empty();
    }
    for (SelectItem item : select.items()) {
      if (item instanceof SelectItem.Single single && nameOf(single).equals(column)) {
        return spelled(single.value(), select);
      }
      if (item instanceof SelectItem.Star star) {
        for (SelectItem.Single replaced : star.replaced()) {
          if (nameOf(replaced).equals(column)) {
            return spelled(replaced.value(), select);
          }
        }
      }
    }
    return hasMarker(select.where()) ? Optional.empty() : inInput(column, select);
  }

  private Optional<String> spelled(Expr value, Query.Select select) {
    List<Expr.Reference> columns = new ArrayList<>();
    if (!isShift(value, columns) || columns.size() != 1) {
      return Optional.empty();
    }
    String column = last(columns.get(0).parts());
    Range whole = value.range();
    Range read = columns.get(0).range();
    Optional<String> input =
        hasMarker(select.where())
            ? Optional.of(read.of(sql)).filter(text -> column.equals(filterColumn))
            : inInput(column, select);
    return input.map(
        text ->
            "("
                + sql.substring(whole.start(), read.start())
                + text
                + sql.substring(read.end(), whole.end())
                + ")");
  }

  /** Under a join or a list of aliases, the name may mean another column. */
  private Optional<String> inInput(String column, Query.Select select) {
    if (select.from() instanceof From.Derived derived && keepsNames(derived.alias())) {
      return valueOf(column, derived.query());
    }
    // Removing the CTE ends the walk at one that reads itself, or a table of its own name.
    return select.from() instanceof From.Table table
            && table.name().size() == 1
            && keepsNames(table.alias())
        ? Optional.ofNullable(ctes.remove(last(table.name()))).flatMap(cte -> valueOf(column, cte))
        : Optional.empty();
  }

  /** Whether it is made of constants and the columns that it collects, the same in every build. */
  private boolean isShift(Expr value, List<Expr.Reference> columns) {
    if (value instanceof Expr.Reference column) {
      return columns.add(column);
    }
    if (value instanceof Expr.Cast cast) {
      return TIME_TYPE.matcher(cast.type()).matches() && isShift(cast.operand(), columns);
    }
    if (value instanceof Expr.Operation operation && MOVES.contains(operation.operator())) {
      moved = true;
      return operation.operands().stream().allMatch(each -> isShift(each, columns));
    }
    if (value instanceof Expr.Call call
        && call.name().size() == 1
        && MOVING_CALL.matcher(last(call.name())).matches()) {
      moved = true;
      return call.arguments().stream()
          .map(Expr.Argument::value)
          .allMatch(each -> isUnit(each) || isShift(each, columns));
    }
    return value instanceof Expr.Literal;
  }

  private static boolean isUnit(Expr value) {
    return value instanceof Expr.Reference word && UNIT.matcher(last(word.parts())).matches();
  }

  private static boolean hasMarker(@Nullable Expr condition) {
    if (condition instanceof Expr.Operation each
        && (each.operator() == Operator.AND || each.operator() == Operator.OR)) {
      return each.operands().stream().anyMatch(ShiftedTime::hasMarker);
    }
    return condition instanceof Expr.Marker marker
        && marker.name().equalsIgnoreCase("incremental_filter");
  }

  private static boolean keepsNames(From.@Nullable Alias alias) {
    return alias == null || alias.columns().isEmpty();
  }

  private static String nameOf(SelectItem.Single item) {
    if (item.alias() != null) {
      return bare(item.alias().text());
    }
    return item.value() instanceof Expr.Reference name ? last(name.parts()) : "";
  }

  private static String last(List<Part> name) {
    return bare(name.get(name.size() - 1).text());
  }

  private static String bare(String name) {
    return name.replace("\"", "").toLowerCase(Locale.ROOT);
  }
}
