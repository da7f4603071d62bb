package dev.rocky.compile.analysis.clause;

import dev.rocky.compile.analysis.builtin.CatalogCall;
import dev.rocky.compile.analysis.result.Mistake;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.tree.Expr;
import dev.rocky.sql.tree.Query;
import dev.rocky.sql.tree.SelectItem;
import dev.rocky.warehouse.dialect.BuiltIn;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.dialect.QuerySemantics.Trait;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the aggregates and window functions of one {@code SELECT}, and those that are misplaced.
 */
public record Aggregates(Dialect dialect, SelectNames names, Consumer<Mistake> mistakes) {
  private static final String FILTER_LATER =
      "compute it in a subquery or a CTE, and use its column here";

  /** For a select's own clauses, and the conditions of its joins. */
  public void check(Query.Select select, List<Expr> joins, List<Expr> orderBy) {
    for (Expr condition : joins) {
      refuse(condition, "a join's condition", FILTER_LATER);
    }
    if (select.where() != null) {
      refuse(select.where(), "WHERE", "move the condition to HAVING");
    }
    for (Expr key : select.grouping().keys()) {
      refuse(Widths.itemAt(key, select).orElse(key), "GROUP BY", "group by the other columns only");
    }
    if (select.having() != null) {
      refuseWindows(select.having(), "HAVING");
      checkCalls(select.having());
    }
    for (SelectItem item : select.items()) {
      if (item instanceof SelectItem.Single single) {
        checkCalls(single.value());
      }
    }
    orderBy.forEach(this::checkCalls);
  }

  /** Whether a select without GROUP BY is certainly an aggregation. */
  boolean isAggregation(Query.Select select) {
    for (SelectItem item : select.items()) {
      if (item instanceof SelectItem.Single single && holdsAggregate(single.value())) {
        return true;
      }
    }
    return select.having() != null && holdsAggregate(select.having());
  }

  /** Whether the value certainly makes its select an aggregation. */
  boolean holdsAggregate(Expr value) {
    return first(value, this::isOwnAggregate) != null;
  }

  /**
   * The parts that are certainly evaluated as the value itself is. An unknown function may be an
   * aggregate, or a macro that drops its argument.
   */
  List<Expr> plainParts(Expr value) {
    if (value instanceof Expr.Call call) {
      BuiltIn.Kind kind = kind(call);
      boolean plain =
          call.over() == null ? kind == BuiltIn.Kind.SCALAR : kind != BuiltIn.Kind.UNKNOWN;
      return plain ? Parts.of(call) : List.of();
    }
    return Parts.of(value);
  }

  BuiltIn.Kind kind(Expr.Call call) {
    return CatalogCall.kind(dialect, name(call), call);
  }

  private void checkCalls(Expr value) {
    if (value instanceof Expr.Call call) {
      if (isOwnAggregate(call)) {
        for (Expr part : Parts.of(call)) {
          refuse(part, "another aggregate", FILTER_LATER);
        }
        return;
      }
      if (call.over() != null) {
        plainParts(call).forEach(part -> refuseWindows(part, "another window function"));
      } else if (kind(call) == BuiltIn.Kind.WINDOW) {
        report(call, "is a window function, and has no OVER", "add OVER (ORDER BY ...)");
      }
    }
    for (Expr part : plainParts(value)) {
      checkCalls(part);
    }
  }

  private void refuse(Expr value, String place, String cure) {
    if (first(value, any -> true) == null) {
      return;
    }
    Expr.Call aggregate = first(value, this::isOwnAggregate);
    if (aggregate != null) {
      report(aggregate, "is an aggregate, which cannot stand in " + place, cure);
    }
    refuseWindows(value, place);
  }

  private void refuseWindows(Expr value, String place) {
    Expr.Call window = first(value, call -> call.over() != null);
    if (window != null) {
      report(window, "is a window function, which cannot stand in " + place, FILTER_LATER);
    }
  }

  private Expr.@Nullable Call first(Expr value, Predicate<Expr.Call> test) {
    if (value instanceof Expr.Call call && test.test(call)) {
      return call;
    }
    for (Expr part : plainParts(value)) {
      Expr.Call found = first(part, test);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  /** An aggregate that reads only an outer query's columns belongs to that query. */
  private boolean isOwnAggregate(Expr.Call call) {
    return call.over() == null
        && kind(call) == BuiltIn.Kind.AGGREGATE
        && (!names.isNested()
            || !Parts.anyMatch(
                call,
                part -> part instanceof Expr.Reference || Parts.hidesNames(part) || isRow(part))
            || Parts.anyMatch(
                call,
                part -> part instanceof Expr.Reference name && names.column(name).isPresent()));
  }

  /** As in {@code count(t.*)}, where the star is longer than one character. */
  private static boolean isRow(Expr value) {
    return value instanceof Expr.Star && value.range().end() - value.range().start() > 1;
  }

  private void report(Expr.Call call, String fault, String cure) {
    mistakes.accept(
        new Mistake(
            Mistake.Rule.CLAUSE,
            dialect.semantics().has(Trait.TESTED_CLAUSES),
            name(call) + " " + fault,
            cure,
            new SqlName(call.name()).range()));
  }

  static String name(Expr.Call call) {
    return call.name().get(call.name().size() - 1).text().toLowerCase(Locale.ROOT);
  }
}
