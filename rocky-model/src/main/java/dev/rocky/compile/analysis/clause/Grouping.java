package dev.rocky.compile.analysis.clause;

import dev.rocky.compile.analysis.builtin.KeywordArguments;
import dev.rocky.compile.analysis.clause.SelectNames.OwnColumn;
import dev.rocky.compile.analysis.result.Mistake;
import dev.rocky.compile.analysis.type.TypeNames;
import dev.rocky.sql.Range;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.SqlName.Part;
import dev.rocky.sql.tree.Expr;
import dev.rocky.sql.tree.Operator;
import dev.rocky.sql.tree.Query;
import dev.rocky.sql.tree.SelectItem;
import dev.rocky.warehouse.dialect.BuiltIn;
import dev.rocky.warehouse.dialect.QuerySemantics;
import dev.rocky.warehouse.dialect.QuerySemantics.Trait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the columns of an aggregation that are neither grouped nor aggregated.
 *
 * <p>Warehouses compare a key with an expression after rewriting both, so expressions are not
 * compared here. A column that a key reads may stand inside any expression.
 */
public final class Grouping {
  private static final Pattern LIKE_A_KEY = Pattern.compile(".*(id|key|code)");

  private final Query.Select select;
  private final Aggregates aggregates;
  private final SelectNames names;
  private final QuerySemantics semantics;
  private final List<SelectItem.Single> items = new ArrayList<>();
  private final Map<String, List<SelectItem.Single>> aliases = new HashMap<>();
  private final Set<Range> keyItems = new HashSet<>();
  private final Map<String, List<Read>> reads = new HashMap<>();
  private final List<OwnColumn> keyColumns = new ArrayList<>();
  private boolean unnamedItems;
  private boolean unnamedAreKeys;
  private boolean unreadable;

  /**
   * A name in a key.
   *
   * @param relation as in {@link OwnColumn}
   * @param whole whether the key may be the column itself
   */
  private record Read(int relation, boolean whole) {}

  private Grouping(Query.Select select, Aggregates aggregates) {
    this.select = select;
    this.aggregates = aggregates;
    this.names = aggregates.names();
    this.semantics = aggregates.dialect().semantics();
    for (SelectItem item : select.items()) {
      if (item instanceof SelectItem.Single single) {
        items.add(single);
        unnamedItems |= isUnnamed(single);
        if (single.alias() != null) {
          aliases.computeIfAbsent(key(single.alias()), any -> new ArrayList<>()).add(single);
        }
      }
    }
  }

  public static void check(Query.Select select, List<Expr> orderBy, Aggregates aggregates) {
    boolean grouped =
        switch (select.grouping().kind()) {
          case KEYS, SETS -> true;
          case ALL -> false;
          case NONE -> aggregates.isAggregation(select);
        };
    if (grouped) {
      new Grouping(select, aggregates).check(orderBy);
    }
  }

  private void check(List<Expr> orderBy) {
    select.grouping().keys().forEach(this::addKey);
    if (unreadable) {
      return;
    }
    for (SelectItem item : select.items()) {
      if (item instanceof SelectItem.Star star) {
        names.expand(star).forEach(column -> visit(column, column, null));
      } else if (item instanceof SelectItem.Single single
          && !keyItems.contains(single.value().range())) {
        visit(single.value(), single.value(), single);
      }
    }
    if (select.having() != null) {
      visit(select.having(), select.having(), null);
    }
    for (Expr key : orderBy) {
      // A bare name may be an output column's, which the warehouse may have made up.
      if (!(key instanceof Expr.Reference name && (unnamedItems || isOutput(name)))) {
        visit(key, key, null);
      }
    }
  }

  private boolean isOutput(Expr.Reference name) {
    return items.size() < select.items().size()
        || items.stream()
            .anyMatch(
                item ->
                    item.value() instanceof Expr.Reference column
                        && key(last(column)).equals(key(last(name))));
  }

  private void addKey(Expr key) {
    Optional<Expr> item = Widths.itemAt(key, select);
    if (item.isPresent()) {
      addItem(item.get());
    } else {
      // A constant may be a position in a form that is not read here.
      unreadable |= !Parts.anyMatch(key, Expr.Reference.class::isInstance);
      read(key, !changesValue(key));
    }
  }

  private void addItem(Expr value) {
    if (keyItems.add(value.range())) {
      read(value, !changesValue(value));
    }
  }

  /** A cast, also one that is written as a call, may leave its column as it is. */
  private boolean changesValue(Expr key) {
    if (key instanceof Expr.Call call) {
      return aggregates.kind(call) == BuiltIn.Kind.SCALAR
          && !TypeNames.isPredefined(Aggregates.name(call))
          && semantics.has(Trait.TESTED_CLAUSES);
    }
    return key instanceof Expr.Case;
  }

  private void read(Expr value, boolean whole) {
    unreadable |= Parts.hidesNames(value) || value instanceof Expr.Star;
    if (value instanceof Expr.Reference name) {
      readName(name, whole);
    } else if (value instanceof Expr.Call call) {
      // DuckDB reads x.f() as f(x), and Databricks names the key window(...) window.
      call.name().forEach(part -> note(part, new Read(-1, true)));
    }
    for (Expr part : Parts.of(value)) {
      read(part, whole);
    }
  }

  private void readName(Expr.Reference name, boolean whole) {
    unreadable |= names.mayBeSeveral(name);
    Optional<OwnColumn> column = names.column(name);
    if (whole && (column.isPresent() || !aliases.containsKey(key(last(name))))) {
      keyColumns.add(column.orElse(new OwnColumn(-1, "", false, true, false)));
    }
    int relation = name.parts().size() == 2 ? column.map(OwnColumn::relation).orElse(-1) : -1;
    for (Part part : name.parts()) {
      note(part, new Read(relation, whole));
      for (SelectItem.Single item : aliases.getOrDefault(key(part), List.of())) {
        addItem(item.value());
      }
    }
    boolean known =
        column.filter(OwnColumn::listed).isPresent() || aliases.containsKey(key(last(name)));
    if (!known && !unnamedAreKeys) {
      // It may be the name that the warehouse gives to an item, or one that a star renames.
      unnamedAreKeys = true;
      unreadable |= items.size() < select.items().size();
      items.stream()
          .filter(item -> isUnnamed(item) && !aggregates.holdsAggregate(item.value()))
          .forEach(item -> addItem(item.value()));
    }
  }

  private void note(Part name, Read read) {
    reads.computeIfAbsent(key(name), any -> new ArrayList<>()).add(read);
  }

  /** {@code root} is the item or the clause that the value is part of. */
  private void visit(Expr value, Expr root, SelectItem.@Nullable Single item) {
    if (value instanceof Expr.Reference name) {
      boolean mayBeAlias =
          name.parts().size() == 1
              && aliases.getOrDefault(key(last(name)), List.of()).stream()
                  .anyMatch(each -> !each.equals(item));
      if (!mayBeAlias) {
        names.column(name).ifPresent(column -> judge(name, column, name.equals(root)));
      }
      return;
    }
    // An arrow may be a lambda's, and a word after INTERVAL may be its unit.
    if (value instanceof Expr.Operation operation
        && (operation.operator() == Operator.OTHER
            || operation.operator() == Operator.UNBOUND
            || operation.operator() == Operator.INTERVAL)) {
      return;
    }
    List<Expr> parts = aggregates.plainParts(value);
    for (int at = 0; at < parts.size(); at++) {
      if (!(value instanceof Expr.Call call && mayBeKeyword(call, at))) {
        visit(parts.get(at), root, item);
      }
    }
  }

  private boolean mayBeKeyword(Expr.Call call, int position) {
    return position < call.arguments().size()
        && new KeywordArguments(semantics)
            .mayBeKeyword(Aggregates.name(call), call.arguments(), position);
  }

  private void judge(Expr.Reference name, OwnColumn column, boolean alone) {
    int relation = name.parts().size() == 2 ? column.relation() : -1;
    // A column that USING merges is itself an expression: the coalesce of both sides.
    boolean merged = column.listed() && column.relation() < 0;
    for (Read read : reads.getOrDefault(column.name(), List.of())) {
      if ((read.whole() || !alone || merged)
          && (read.relation() < 0 || relation < 0 || read.relation() == relation)) {
        return;
      }
    }
    List<OwnColumn> beside =
        semantics.has(Trait.FUNCTIONAL_DEPENDENCE) && column.stored()
            ? keyColumns.stream()
                .filter(
                    key ->
                        key.relation() < 0
                            || column.relation() < 0
                            || key.relation() == column.relation())
                .toList()
            : List.of();
    // Sample data seldom declares its keys, so only a guess keeps a right query free of warnings.
    if (beside.stream()
        .anyMatch(key -> !key.nullable() || LIKE_A_KEY.matcher(key.name()).matches())) {
      return;
    }
    String written = new SqlName(name.parts()).toString();
    aggregates
        .mistakes()
        .accept(
            new Mistake(
                Mistake.Rule.GROUPING,
                beside.isEmpty() && semantics.has(Trait.TESTED_CLAUSES),
                last(name).text() + " is neither grouped nor aggregated",
                "add %1$s to GROUP BY, or put it in an aggregate such as max(%1$s)"
                        .formatted(written)
                    + (beside.isEmpty()
                        ? ""
                        : "; it is right as it is only if GROUP BY has its table's primary key"),
                name.range()));
  }

  private static boolean isUnnamed(SelectItem.Single item) {
    return item.alias() == null
        && !(item.value() instanceof Expr.Reference name && name.parts().size() == 1);
  }

  private static Part last(Expr.Reference name) {
    return name.parts().get(name.parts().size() - 1);
  }

  private static String key(Part name) {
    return name.text().toLowerCase(Locale.ROOT);
  }
}
