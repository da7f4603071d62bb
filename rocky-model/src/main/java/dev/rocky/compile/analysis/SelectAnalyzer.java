package dev.rocky.compile.analysis;

import dev.rocky.compile.analysis.builtin.BuiltInRule;
import dev.rocky.compile.analysis.result.Column.Spelling;
import dev.rocky.compile.analysis.type.Nullability;
import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.compile.analysis.type.Value;
import dev.rocky.sql.Range;
import dev.rocky.sql.SqlName.Part;
import dev.rocky.sql.token.Tokens;
import dev.rocky.sql.tree.Expr;
import dev.rocky.sql.tree.Query;
import dev.rocky.sql.tree.SelectItem;
import dev.rocky.warehouse.dialect.QuerySemantics.Trait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Works out the columns of one {@code SELECT}, and visits its clauses. */
final class SelectAnalyzer {
  private static final Set<String> UNNESTS = Set.of("unnest", "unlist");
  private static final Set<String> UNTUPLE = Set.of("untuple");

  private final SqlInput input;
  private final ExpressionAnalyzer expressions;
  private final FromAnalyzer froms;

  SelectAnalyzer(SqlInput input, ExpressionAnalyzer expressions, FromAnalyzer froms) {
    this.input = input;
    this.expressions = expressions;
    this.froms = froms;
  }

  RowType rowType(Query.Select select, List<Expr> orderBy, Scope around) {
    Scope outer = around.in(select);
    List<JoinAnalyzer.Condition> conditions = new ArrayList<>();
    List<Input> inputs =
        select.from() == null ? List.of() : froms.inputs(select.from(), outer, conditions);
    int aggregatesBefore = expressions.aggregatesMet();
    Map<String, Value> aliases = new HashMap<>();
    Scope items =
        outer.in(new NameLevel(outer.level(), NameLevel.Kind.ITEMS, inputs, aliases, Set.of()));
    RowType rowType = items(select, inputs, aliases, items);

    var clauses = new NameLevel(outer.level(), NameLevel.Kind.CLAUSE, inputs, aliases, Set.of());
    for (JoinAnalyzer.Condition condition : conditions) {
      var joined =
          new NameLevel(clauses, NameLevel.Kind.CLAUSE, condition.inputs(), aliases, Set.of());
      expressions.visit(condition.on(), outer.in(joined));
    }
    expressions.visit(select.where(), outer.in(clauses));
    expressions.values(select.others(), outer.in(clauses).leniently());

    boolean hasKeys =
        !select.grouping().keys().isEmpty() || !select.distinctOn().isEmpty() || !orderBy.isEmpty();
    Set<String> outputs = new HashSet<>();
    if (hasKeys || select.having() != null || select.qualify() != null) {
      rowType.fields().forEach(field -> outputs.add(Field.key(field.name())));
    }
    Scope late =
        outer.in(new NameLevel(outer.level(), NameLevel.Kind.CLAUSE, inputs, aliases, outputs));

    expressions.visit(select.having(), late);
    expressions.visit(select.qualify(), late);
    // These clauses may use a name that the warehouse made up for a column.
    boolean named =
        hasKeys && !rowType.isOpen() && rowType.fields().stream().allMatch(Field::isNamed);
    Scope keyed = late;
    if (input.semantics().has(Trait.TESTED_CLAUSES)
        && inputs.size() > 1
        && !select.grouping().keys().isEmpty()) {
      // In GROUP BY a table's column comes first, so an output name settles no doubt between
      // tables.
      Set<String> others = new HashSet<>(outputs);
      others.removeIf(name -> inputs.stream().anyMatch(each -> !each.shown().find(name).isEmpty()));
      keyed =
          outer.in(new NameLevel(outer.level(), NameLevel.Kind.CLAUSE, inputs, aliases, others));
    }
    expressions.values(select.grouping().keys(), named ? keyed : keyed.leniently());
    boolean mayAggregate = expressions.aggregatesMet() > aggregatesBefore;
    new ClauseRules(input, inputs, outer).check(select, conditions, orderBy, rowType, mayAggregate);
    Scope sorted = named ? late : late.leniently();
    expressions.values(select.distinctOn(), sorted);
    expressions.values(orderBy, sorted);
    if (!select.distinctOn().isEmpty() && orderBy.isEmpty()) {
      outer.findings().add(new Finding.Unstable(select.distinctOn().get(0).range()));
    }
    return rowType;
  }

  private RowType items(
      Query.Select select, List<Input> inputs, Map<String, Value> aliases, Scope scope) {
    if (input.semantics().has(Trait.ALIASES_HIDE_COLUMNS)) {
      declareAliases(select, aliases);
    }
    boolean totals = select.grouping().kind() == Query.Grouping.Kind.SETS;
    List<Field> fields = new ArrayList<>(select.items().size());
    List<UnknownColumns> rest = new ArrayList<>();
    boolean sampled = false;
    // Made once for the whole list, since a lambda is costly until the JVM has warmed up.
    Function<SelectItem.Single, RowType> ofSingle =
        single -> column(single, inputs, aliases, scope);
    Function<SelectItem.Star, RowType> ofStar =
        star -> Stars.expand(star, inputs, scope, expressions, input.semantics());
    Function<SelectItem.Opaque, RowType> ofOpaque =
        opaque ->
            RowType.unknown(
                FromAnalyzer.madeFrom(
                    inputs, expressions.values(opaque.parts(), scope.leniently())));
    for (SelectItem item : select.items()) {
      RowType columns = item.match(ofSingle, ofStar, ofOpaque);
      boolean isCount =
          totals
              && item instanceof SelectItem.Single single
              && isCall(single.value(), Set.of("count"));
      for (int at = 0; at < columns.fields().size(); at++) {
        Field field = columns.fields().get(at);
        fields.add(totals && !isCount ? inTotals(field) : field);
      }
      UnknownColumns remainder = columns.remainder();
      if (remainder != null) {
        rest.add(remainder);
      }
      sampled |= columns.isSampled();
    }
    return new RowType(fields, UnknownColumns.beside(rest), sampled);
  }

  private RowType column(
      SelectItem.Single single, List<Input> inputs, Map<String, Value> aliases, Scope scope) {
    Field field = field(single, inputs, scope);
    if (single.alias() != null) {
      aliases.put(Field.key(field.name()), field.value());
      noteLostComma(single.value(), single.alias(), inputs, scope);
    }
    return maySpread(single.value(), scope)
        ? new RowType(
            List.of(field), UnknownColumns.untraced(Value.opaque(List.of(field.value()))), false)
        : RowType.of(List.of(field));
  }

  /** Whether a value with one alias may still give a column for each field of a struct. */
  private boolean maySpread(Expr value, Scope scope) {
    if (value instanceof Expr.Call call
        && UNNESTS.contains(Field.key(call.name().get(call.name().size() - 1).text()))
        && input.dialect().syntax().hasGenerator("UNNEST")) {
      return call.arguments().size() != 1 || !isList(call.arguments().get(0).value(), scope);
    }
    // A chained call, as in (address).unnest(), is opaque and ends in the call.
    if (value instanceof Expr.Opaque chain && chain.parts().size() == 2) {
      return isCall(chain.parts().get(1), UNNESTS);
    }
    return isCall(value, UNTUPLE);
  }

  private boolean isList(Expr value, Scope scope) {
    if (value instanceof Expr.Call call) {
      return BuiltInRule.gives(call, BuiltInRule.Gives.ARRAY);
    }
    return value instanceof Expr.Reference
        && expressions.value(value, scope.leniently()).kind() == TypeKind.ARRAY;
  }

  private void noteLostComma(Expr value, Part alias, List<Input> inputs, Scope scope) {
    if (!(value instanceof Expr.Reference) || alias.range().start() < value.range().end()) {
      return;
    }
    String gap = input.sql().substring(value.range().end(), alias.range().start());
    if (gap.indexOf('\n') >= 0
        && Tokens.of(gap, input.dialect().syntax()).size() == 0
        && inputs.stream()
            .anyMatch(each -> each.own().isOpen() || !each.own().find(alias.text()).isEmpty())) {
      scope.findings().add(new Finding.LostComma(alias.text(), value.range(), alias.range()));
    }
  }

  /** On some warehouses a select list may use an alias before the item that defines it. */
  private static void declareAliases(Query.Select select, Map<String, Value> aliases) {
    for (SelectItem item : select.items()) {
      if (item instanceof SelectItem.Single single && single.alias() != null) {
        aliases.put(Field.key(single.alias().text()), Value.UNKNOWN);
      }
    }
  }

  private Field field(SelectItem.Single item, List<Input> inputs, Scope scope) {
    Value value = expressions.single(item.value(), scope);
    if (item.alias() != null) {
      return Field.named(Field.stored(item.alias(), input.semantics()), value);
    }
    if (item.value() instanceof Expr.Reference reference) {
      Part name = reference.parts().get(reference.parts().size() - 1);
      if (value.form() == Value.Form.COPIED || !BareWords.isNiladic(name)) {
        return Field.named(Input.spelling(reference.parts(), inputs, input.semantics()), value);
      }
    }
    Range range = item.value().range();
    return new Field(range.of(input.sql()), Spelling.GENERATED, value, range);
  }

  /** Any expression may be a key, which is NULL in the rows of totals. */
  private static Field inTotals(Field field) {
    return field.with(field.value().with(field.value().nullability().or(Nullability.UNKNOWN)));
  }

  private static boolean isCall(Expr expression, Set<String> functions) {
    return expression instanceof Expr.Call call
        && call.name().size() == 1
        && functions.contains(Field.key(call.name().get(0).text()));
  }
}
