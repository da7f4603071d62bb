package dev.rocky.compile.analysis;

import dev.rocky.compile.analysis.clause.Aggregates;
import dev.rocky.compile.analysis.clause.Grouping;
import dev.rocky.compile.analysis.clause.SelectNames;
import dev.rocky.compile.analysis.clause.Widths;
import dev.rocky.compile.analysis.result.Mistake;
import dev.rocky.compile.analysis.type.Nullability;
import dev.rocky.sql.SqlName.Part;
import dev.rocky.sql.tree.Expr;
import dev.rocky.sql.tree.From;
import dev.rocky.sql.tree.Query;
import dev.rocky.sql.tree.SelectItem;
import dev.rocky.warehouse.dialect.QuerySemantics.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Applies the rules of clauses to one {@code SELECT}, and tells them what its names are. */
record ClauseRules(SqlInput input, List<Input> inputs, Scope outer) implements SelectNames {
  /** {@code mayAggregate} is false if no clause but ORDER BY can hold an aggregate or a window. */
  void check(
      Query.Select select,
      List<JoinAnalyzer.Condition> conditions,
      List<Expr> orderBy,
      RowType output,
      boolean mayAggregate) {
    if (outer.lenient() || input.semantics().has(Trait.LOOSE_CLAUSES)) {
      return;
    }
    boolean hasKeys = !select.grouping().keys().isEmpty() || !orderBy.isEmpty();
    if (mayAggregate || hasKeys || select.grouping().kind() != Query.Grouping.Kind.NONE) {
      var aggregates = new Aggregates(input.dialect(), this, outer::report);
      List<Expr> joins = new ArrayList<>();
      for (JoinAnalyzer.Condition condition : conditions) {
        joins.add(condition.on());
      }
      aggregates.check(select, joins, orderBy);
      Grouping.check(select, orderBy, aggregates);
    }
    if (hasKeys && !output.isOpen()) {
      var widths = new Widths(input.dialect(), outer::report);
      var sized = new Widths.Sized(select, output.fields().size());
      widths.positions(select.grouping().keys(), sized, "GROUP BY");
      widths.positions(orderBy, sized, "ORDER BY");
    }
    if (select.from() instanceof From.Joined joined
        && input.semantics().has(Trait.TESTED_CLAUSES)) {
      checkRepeatedTable(select, joined);
    }
  }

  /** DuckDB allows a table twice under one name until a column of it is used. */
  private void checkRepeatedTable(Query.Select select, From.Joined joined) {
    boolean refused =
        !input.semantics().has(Trait.NUMBERS_REPEATED_NAMES)
            || select.items().stream()
                .anyMatch(
                    item ->
                        item instanceof SelectItem.Star star
                            && star.qualifier().isEmpty()
                            && star.excluded().isEmpty());
    if (!refused || !(joined.first() instanceof From.Table first) || first.alias() != null) {
      return;
    }
    String name = first.range().of(input.sql());
    for (From.Join join : joined.joins()) {
      if (join.kind() == From.JoinKind.COMMA
          && join.right() instanceof From.Table table
          && table.alias() == null
          && table.range().of(input.sql()).equals(name)) {
        outer.report(
            new Mistake(
                Mistake.Rule.CLAUSE,
                true,
                "FROM has " + name + " twice",
                "give each an alias",
                table.range()));
      }
    }
  }

  @Override
  public Optional<OwnColumn> column(Expr.Reference reference) {
    List<Part> parts = reference.parts();
    Part name = parts.get(parts.size() - 1);
    if (parts.size() > 2 || mayBeSeveral(reference) || BareWords.isNiladic(name)) {
      return Optional.empty();
    }
    List<Integer> open = new ArrayList<>();
    for (int at = 0; at < inputs.size(); at++) {
      Input each = inputs.get(at);
      if (parts.size() == 2 && !each.isCalled(parts.get(0).text())) {
        continue;
      }
      RowType columns = parts.size() == 2 ? each.own() : each.shown();
      List<Field> found = columns.find(name.text());
      if (!found.isEmpty()) {
        return listed(name, parts.size() == 1, at, found.get(0));
      }
      if (columns.isOpen()) {
        open.add(at);
      }
    }
    String key = Field.key(name.text());
    return open.isEmpty() || isNested() || input.semantics().pseudoColumns().matcher(key).matches()
        ? Optional.empty()
        : Optional.of(new OwnColumn(open.size() == 1 ? open.get(0) : -1, key, false, true, false));
  }

  private Optional<OwnColumn> listed(Part name, boolean isBare, int relation, Field field) {
    Input owner = inputs.get(relation);
    // The columns that USING merges stand in a relation without a label, or in their left table.
    boolean merged =
        owner.label().isEmpty() || (isBare && owner.merged().contains(Field.key(name.text())));
    return !isNested() || field.isCalled(name, input.semantics())
        ? Optional.of(
            new OwnColumn(
                merged ? -1 : relation,
                Field.key(name.text()),
                true,
                merged || owner.kind() != Input.Kind.QUERY,
                field.value().nullability() == Nullability.NULLABLE))
        : Optional.empty();
  }

  @Override
  public boolean mayBeSeveral(Expr.Reference reference) {
    List<Part> parts = reference.parts();
    String last = parts.get(parts.size() - 1).text();
    NameLevel level = outer.level();
    if (level != null && level.argument(Field.key(parts.get(0).text())) != null) {
      return true;
    }
    for (Input each : inputs) {
      if (each.isCalled(last)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean isNested() {
    return outer.level() != null;
  }

  @Override
  public List<Expr.Reference> expand(SelectItem.Star star) {
    if (!star.qualifier().isEmpty() || !star.excluded().isEmpty() || !star.replaced().isEmpty()) {
      return List.of();
    }
    return inputs.stream()
        .flatMap(each -> each.shown().fields().stream())
        .filter(Field::isNamed)
        .map(
            field ->
                new Expr.Reference(
                    List.of(new Part(field.name(), false, star.range())), star.range()))
        .toList();
  }
}
