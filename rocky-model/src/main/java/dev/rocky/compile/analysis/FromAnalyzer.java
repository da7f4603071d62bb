package dev.rocky.compile.analysis;

import dev.rocky.compile.analysis.builtin.BuiltInRule;
import dev.rocky.compile.analysis.result.Catalog;
import dev.rocky.compile.analysis.type.ColumnType;
import dev.rocky.compile.analysis.type.Origin;
import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.compile.analysis.type.TypeRules;
import dev.rocky.compile.analysis.type.Value;
import dev.rocky.sql.Range;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.scan.TableRead;
import dev.rocky.sql.token.Keywords;
import dev.rocky.sql.tree.Expr;
import dev.rocky.sql.tree.From;
import dev.rocky.sql.tree.Query;
import dev.rocky.warehouse.dialect.QuerySemantics.Trait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out the relations of a {@code FROM} clause. */
final class FromAnalyzer {
  private static final Set<String> GENERATORS =
      Keywords.setOf(
          """
          unnest generate_series range flatten explode explode_outer posexplode posexplode_outer inline
          json_each jsonb_each json_array_elements jsonb_array_elements json_array_elements_text
          jsonb_array_elements_text regexp_split_to_table split_to_table string_split numbers""");

  private static final Pattern ORDINALITY =
      Pattern.compile("(?i)[\\s)]*WITH\\s+(ORDINALITY|OFFSET)");

  private final SqlInput input;
  private final ExpressionAnalyzer expressions;
  private final BiFunction<Query, Scope, RowType> queries;
  private final Map<Integer, TableRead> reads = new HashMap<>();

  FromAnalyzer(
      SqlInput input, ExpressionAnalyzer expressions, BiFunction<Query, Scope, RowType> queries) {
    this.input = input;
    this.expressions = expressions;
    this.queries = queries;
    for (TableRead read : input.facts().reads()) {
      reads.put(read.name().last().range().end(), read);
    }
  }

  /** The conditions are left to the caller, since some warehouses let them use select aliases. */
  List<Input> inputs(From from, Scope scope, List<JoinAnalyzer.Condition> conditions) {
    return from.match(
        table -> List.of(aliased(table(table, scope), table.alias())),
        derived -> List.of(aliased(derived(derived, scope), derived.alias())),
        joined -> joined(joined, scope, conditions),
        opaque -> List.of(opaque(opaque, scope)));
  }

  private Input derived(From.Derived derived, Scope scope) {
    RowType rowType = queries.apply(derived.query(), scope).map(Value::materialized);
    String label = derived.alias() == null ? "the subquery" : derived.alias().name().text();
    return Input.of("", label, Input.Kind.QUERY, rowType);
  }

  private List<Input> joined(
      From.Joined joined, Scope scope, List<JoinAnalyzer.Condition> conditions) {
    var joining =
        new JoinAnalyzer(inputs(joined.first(), scope, conditions), input.semantics(), scope);
    for (From.Join join : joined.joins()) {
      Scope lateral = scope.in(NameLevel.beside(scope.level(), joining.inputs()));
      joining.add(join, inputs(join.right(), lateral, conditions)).ifPresent(conditions::add);
    }
    if (joined.alias() == null) {
      return joining.inputs();
    }
    RowType all = RowType.unknown(madeFrom(joining.inputs(), List.of()));
    return List.of(aliased(Input.of("", "", Input.Kind.QUERY, all), joined.alias()));
  }

  Input opaque(From.Opaque opaque, Scope scope) {
    List<JoinAnalyzer.Condition> conditions = new ArrayList<>();
    List<Input> inputs = new ArrayList<>();
    opaque.inputs().forEach(each -> inputs.addAll(inputs(each, scope, conditions)));
    // A table function's arguments may be options, as in header = true, so an unknown name is no
    // error here.
    Scope inner = scope.in(NameLevel.reading(scope.level(), inputs)).leniently();
    conditions.forEach(condition -> expressions.visit(condition.on(), inner));
    if (inputs.isEmpty()
        && opaque.parts().size() == 1
        && opaque.parts().get(0) instanceof Expr.Call call) {
      Optional<RowType> rows = expressions.rows(call, inner);
      if (rows.isPresent()) {
        return called(call, rows.get(), opaque);
      }
    }
    if (inputs.isEmpty() && !isGenerated(opaque.parts())) {
      scope.findings().add(new Finding.Unstable(opaque.range()));
    }
    List<Value> parts = expressions.values(opaque.parts(), inner);
    Input rows =
        aliased(
            Input.of("", "", Input.Kind.OPAQUE, RowType.unknown(madeFrom(inputs, parts))),
            opaque.alias());
    boolean single = inputs.isEmpty() && parts.size() == 1;
    return single ? unnested(rows, opaque, element(opaque.parts().get(0), parts.get(0))) : rows;
  }

  /** The element type of {@code UNNEST(xs)} or of a path such as {@code t.xs}. */
  private ColumnType element(Expr source, Value value) {
    if (source instanceof Expr.Call call) {
      return BuiltInRule.gives(call, BuiltInRule.Gives.ELEMENT) ? value.type() : ColumnType.UNKNOWN;
    }
    return source instanceof Expr.Reference
        ? new TypeRules(input.semantics()).element(value.type())
        : ColumnType.UNKNOWN;
  }

  /**
   * Gives the element's type to {@code x} in {@code AS t (x)} and, on some warehouses, {@code AS
   * x}.
   */
  private Input unnested(Input rows, From.Opaque from, ColumnType element) {
    From.Alias alias = from.alias();
    boolean oneColumn =
        element.kind() != TypeKind.STRUCT || input.semantics().has(Trait.UNNEST_KEEPS_STRUCTS);
    if (alias != null && !alias.columns().isEmpty() && oneColumn) {
      List<Field> fields = new ArrayList<>(rows.own().fields());
      fields.set(0, fields.get(0).with(fields.get(0).value().part(element)));
      return Input.of(rows.name(), "", rows.kind(), rows.own().with(fields));
    }

    boolean isElement =
        input.semantics().has(Trait.UNNEST_ALIAS_IS_ELEMENT)
            && (alias == null || (alias.columns().isEmpty() && !isNumbered(from, alias)));
    return isElement
        ? new Input(rows.name(), "", rows.kind(), rows.own(), rows.own(), Set.of(), element)
        : rows;
  }

  /** WITH ORDINALITY makes the alias a row, which holds the element and its number. */
  private boolean isNumbered(From.Opaque from, From.Alias alias) {
    int end = from.range().end();
    return Field.key(input.sql().substring(end, Math.max(end, alias.name().range().start())))
        .contains("ordinality");
  }

  /**
   * Whether the rows come from the arguments alone, as with {@code UNNEST}. Any other table
   * function, and any file, may give other rows next time.
   */
  private static boolean isGenerated(List<Expr> parts) {
    return !parts.isEmpty() && parts.stream().allMatch(FromAnalyzer::isGenerated);
  }

  private static boolean isGenerated(Expr part) {

    return part instanceof Expr.Reference
        || (part instanceof Expr.Call call
            && GENERATORS.contains(Field.key(call.name().get(0).text())));
  }

  /** A column that reads these parts, and may be any column of the inputs. */
  static Value madeFrom(List<Input> inputs, List<Value> parts) {
    List<Value> all = new ArrayList<>(parts);
    inputs.forEach(each -> all.add(each.own().anyColumn().withoutLineage()));
    return Value.opaque(all);
  }

  private Input table(From.Table table, Scope scope) {
    SqlName.Part last = table.name().get(table.name().size() - 1);
    String name = last.text();
    TableRead read = reads.get(last.range().end());
    if (read != null) {
      return upstream(read, name);
    }
    Scope.Cte cte =
        table.name().size() == 1 ? scope.cte(input.dialect().syntax().fold(last)) : null;
    if (cte != null) {
      scope.findings().noteRead(cte.findings());
      return Input.of(name, name, Input.Kind.QUERY, cte.rowType());
    }
    // The name is no table, so it is a path such as an array column of a table to its left.
    Value path =
        expressions.value(new Expr.Reference(table.name(), table.range()), scope.leniently());
    return Input.of(name, name, Input.Kind.OPAQUE, RowType.unknown(Value.opaque(List.of(path))));
  }

  private Input upstream(TableRead read, String name) {
    Catalog.Upstream upstream = input.catalog().table(read);
    Range range = read.name().range();
    if (upstream instanceof Catalog.Model model) {
      RowType rowType =
          RowType.of(new Origin(Origin.Kind.MODEL, model.name(), "*"), model.shape(), range);
      if (model.hasErrors() && rowType.isOpen()) {
        rowType = new RowType(rowType.fields(), UnknownColumns.untraced(Value.INVALID), false);
      }
      return Input.of(name, model.name(), Input.Kind.TABLE, rowType);
    }
    if (upstream instanceof Catalog.Source source) {
      RowType rowType =
          RowType.of(new Origin(Origin.Kind.SOURCE, source.name(), "*"), source.shape(), range);
      return Input.of(name, source.name(), Input.Kind.TABLE, rowType);
    }
    String label = read.name().toString();
    List<Origin> tables =
        upstream instanceof Catalog.Unresolved
            ? List.of()
            : List.of(new Origin(Origin.Kind.SOURCE, Field.key(label), "*"));
    return Input.of(
        name,
        label,
        Input.Kind.TABLE,
        new RowType(List.of(), new UnknownColumns(tables, Value.INVALID), false));
  }

  private Input aliased(Input relation, From.@Nullable Alias alias) {
    if (alias == null && relation.kind() != Input.Kind.QUERY) {
      return relation;
    }
    RowType columns =
        relation.own().asTable(alias == null ? List.of() : alias.columns(), input.semantics());
    return Input.of(
        alias == null ? relation.name() : alias.name().text(),
        relation.label(),
        relation.kind(),
        columns);
  }

  /** The rows of one of the project's table functions. WITH ORDINALITY adds a column to them. */
  private Input called(Expr.Call call, RowType rows, From.Opaque from) {
    String name = call.name().get(call.name().size() - 1).text();
    boolean isNumbered =
        ORDINALITY
            .matcher(input.sql())
            .region(call.range().end(), input.sql().length())
            .lookingAt();
    RowType all =
        isNumbered && !rows.isOpen()
            ? new RowType(rows.fields(), UnknownColumns.UNKNOWN, false)
            : rows;
    return aliased(Input.of(name, name, Input.Kind.QUERY, all), from.alias());
  }
}
