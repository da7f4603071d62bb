package dev.rocky.testing.cases;

import dev.rocky.compile.render.Naming;
import dev.rocky.compile.result.CompiledModel;
import dev.rocky.compile.result.CompiledNode;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.diagnostic.Span;
import dev.rocky.graph.NodeId;
import dev.rocky.plan.step.ColumnNames;
import dev.rocky.project.Assertion;
import dev.rocky.project.Assertion.Range;
import dev.rocky.project.Assertion.Rule;
import dev.rocky.setting.Located;
import dev.rocky.setting.TestValue;
import dev.rocky.sql.Edit;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.token.Tokens;
import dev.rocky.testing.result.Verdict;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.dialect.PortableType;
import dev.rocky.warehouse.dialect.QuerySemantics;
import dev.rocky.warehouse.session.Rows;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.time.DurationFormatUtils;

/** One assertion on one built model, in SQL that every warehouse runs. */
public final class AssertionCase implements DataCase {
  private final CompiledModel model;
  private final Assertion assertion;
  private final TestContext context;
  private final Dialect dialect;
  private final AssertionTerms terms;

  public AssertionCase(CompiledModel model, Assertion assertion, TestContext context) {
    this.model = model;
    this.assertion = assertion;
    this.context = context;
    this.dialect = context.dialect();
    this.terms = new AssertionTerms(context);
  }

  /** The models, seeds and functions that an assertion names. */
  public static List<NodeId> needs(Assertion assertion, CompiledTarget target) {
    return Stream.concat(
            related(assertion, target).map(CompiledNode::id).stream(),
            target.binder().needs(assertion.expressions()).stream())
        .distinct()
        .toList();
  }

  /** The model or seed that builds the {@code to_table} of a {@code relationships} assertion. */
  public static Optional<CompiledNode> related(Assertion assertion, CompiledTarget target) {
    return assertion.rule() instanceof Assertion.Relationship relationship
        ? target.binder().builderOf(relationship.table()).map(target::node)
        : Optional.empty();
  }

  @Override
  public Span span() {
    return assertion.span();
  }

  @Override
  public String offenders() {
    return query().sql();
  }

  private Offenders query() {
    return assertion.rule().accept(new Queries());
  }

  @Override
  public Verdict run() {
    return query().judge(context, assertion.severity(), assertion.span());
  }

  @Override
  public Verdict runShowingRows(BiFunction<String, Integer, Rows> firstRows) {
    var queries = new Queries();
    Offenders query = assertion.rule().accept(queries);
    queries.compared.forEach(terms::requireSameKeys);
    return query.judgeShowingRows(context, assertion.severity(), assertion.span(), firstRows);
  }

  /** The query for each kind of rule. */
  private final class Queries implements Rule.Visitor<Offenders> {
    /** For each set of keys that the rule compares, the queries that give them. */
    private final List<List<String>> compared = new ArrayList<>();

    private String keys(String key) {
      return "SELECT " + key + " FROM " + examined();
    }

    @Override
    public Offenders visit(Assertion.NotNull rule) {
      return rowsWhere(column(rule.column()) + " IS NULL");
    }

    @Override
    public Offenders visit(Assertion.Unique rule) {
      rule.columns().forEach(name -> compared.add(List.of(keys(column(name)))));
      return repeats(
          rule.columns().stream().map(AssertionCase.this::column).toList(),
          examined(),
          rule.ignoresNulls());
    }

    @Override
    public Offenders visit(Assertion.UniqueExpression rule) {
      compared.add(List.of(keys(expression(rule.expression()))));
      String keys =
          "(SELECT %s AS rocky_key FROM %s) AS rocky_keys"
              .formatted(expression(rule.expression()), examined());
      return repeats(List.of("rocky_key"), keys, rule.ignoresNulls());
    }

    @Override
    public Offenders visit(Assertion.AcceptedValues rule) {
      return rowsWhere(terms.notAmong(column(rule.column()), table(), rule.values()));
    }

    // NOT IN would compare every pair of rows on PostgreSQL once the other table outgrows memory.
    @Override
    public Offenders visit(Assertion.Relationship rule) {
      compared.add(
          List.of(
              keys(column(rule.column())),
              "SELECT rocky_parent."
                  + parentColumn(rule)
                  + " FROM "
                  + parent(rule)
                  + " AS rocky_parent"));
      return Offenders.rows(
          ("SELECT %1$s FROM (SELECT %5$s FROM %2$s) AS rocky_child WHERE %1$s IS NOT NULL AND NOT EXISTS"
                  + " (SELECT 1 FROM %4$s AS rocky_parent WHERE rocky_parent.%3$s = rocky_child.%1$s)")
              .formatted(
                  bareColumn(rule.column()),
                  examined(),
                  parentColumn(rule),
                  parent(rule),
                  column(rule.column())));
    }

    @Override
    public Offenders visit(Assertion.Holds rule) {
      return rowsWhere("NOT " + expression(rule.expression()));
    }

    @Override
    public Offenders visit(Assertion.RowCount rule) {
      Range range = rule.range();
      return Offenders.total(
          aggregate("COUNT(*)", outside("rocky_value", range, TestValue.Numeric::spell)),
          Stream.of(
                  range.min().map(min -> "at least " + min),
                  range.max().map(max -> "at most " + max))
              .flatMap(Optional::stream)
              .collect(Collectors.joining(" and ", "expected ", " rows, but there were ")),
          UnaryOperator.identity());
    }

    @Override
    public Offenders visit(Assertion.InRange rule) {
      String value = column(rule.column());
      return rowsWhere(
          outside(value, rule.range(), number -> terms.bound(number, value, value, table())));
    }

    @Override
    public Offenders visit(Assertion.Matches rule) {
      return rowsWhere("NOT (" + terms.matches(column(rule.column()), rule.pattern()) + ")");
    }

    @Override
    public Offenders visit(Assertion.Aggregate rule) {
      String operand = rule.column().map(AssertionCase.this::column).orElse("*");
      String function = rule.function().toUpperCase(Locale.ROOT);
      String call =
          function.equals("AVG") ? terms.average(operand) : function + "(" + operand + ")";
      String demand = rule.operator() + " " + TestValue.Numeric.spell(rule.value());
      String bound = terms.bound(rule.value(), "rocky_value", call, table());
      return Offenders.total(
          aggregate(
              call,
              "rocky_value IS NULL OR NOT (rocky_value %s %s)".formatted(rule.operator(), bound)),
          "expected %s(%s) %s, but was "
              .formatted(rule.function(), rule.column().orElse("*"), demand),
          found -> rule.column().map(name -> context.session().shown(name, found)).orElse(found));
    }

    @Override
    public Offenders visit(Assertion.Fresh rule) {
      String oldest =
          dialect.timeLiteral(LocalDateTime.now(ZoneOffset.UTC).withNano(0).minus(rule.maxLag()));
      // Not every warehouse compares a date with a time of day.
      String newest = "CAST(rocky_value AS " + dialect.typeName(PortableType.TIMESTAMP) + ")";
      return Offenders.total(
          aggregate(
              "MAX(" + column(rule.column()) + ")",
              "rocky_value IS NULL OR " + newest + " < " + oldest),
          "expected a row of the last %s, but the newest %s is "
              .formatted(
                  DurationFormatUtils.formatDurationWords(rule.maxLag().toMillis(), true, true),
                  rule.column()),
          found -> context.session().shown(rule.column(), found));
    }

    @Override
    public Offenders visit(Assertion.NotInFuture rule) {
      return rowsWhere(dialect.isFuture(column(rule.column())));
    }

    @Override
    public Offenders visit(Assertion.OlderThan rule) {
      LocalDateTime newest = LocalDate.now(ZoneOffset.UTC).minusDays(rule.days()).atStartOfDay();
      return rowsWhere(column(rule.column()) + " > " + dialect.timeLiteral(newest));
    }
  }

  private Offenders rowsWhere(String broken) {
    return Offenders.rows(
        "SELECT * FROM "
            + table()
            + " WHERE "
            + filter().map(sql -> sql + " AND ").orElse("")
            + "("
            + broken
            + ")");
  }

  private static Offenders repeats(List<String> columns, String from, boolean ignoresNulls) {
    // COUNT leaves out NULL, and a column is NULL in all rows of a group or in none.
    String repeated =
        ignoresNulls
            ? columns.stream().map("COUNT(%s) > 1"::formatted).collect(Collectors.joining(" AND "))
            : "COUNT(*) > 1";
    return Offenders.repeats(
        "SELECT %1$s, COUNT(*) AS rocky_times FROM %2$s GROUP BY %1$s HAVING %3$s"
            .formatted(String.join(", ", columns), from, repeated));
  }

  private String aggregate(String call, String broken) {
    return "SELECT rocky_value FROM (SELECT %s AS rocky_value FROM %s) AS rocky_total WHERE %s"
        .formatted(call, examined(), broken);
  }

  private String parent(Assertion.Relationship relationship) {
    SqlName written = SqlNames.dotted(relationship.table());
    Naming naming = context.renderer().naming();
    Optional<CompiledNode> related = related(assertion, context.target());
    if (related.filter(CompiledNode::isEphemeral).isPresent()) {
      return context.expression("SELECT * FROM " + relationship.table());
    }
    return related
        .filter(node -> node.id().isModel())
        .map(naming::of)
        .or(() -> naming.source(written))
        .or(() -> related.map(naming::of))
        .map(dialect::render)
        .orElseGet(
            () ->
                written.texts().stream().map(dialect::identifier).collect(Collectors.joining(".")));
  }

  private String parentColumn(Assertion.Relationship relationship) {
    String name = relationship.toColumn();
    return dialect.column(
        related(assertion, context.target())
            .filter(node -> node.id().isModel())
            .map(parent -> new ColumnNames((CompiledModel) parent, dialect).of(name))
            .orElse(name));
  }

  private String column(String name) {
    String table = model.relation().name();
    return canHideColumns() && isQualifiedByUser() && name.equalsIgnoreCase(table)
        ? dialect.identifier(table) + "." + bareColumn(name)
        : bareColumn(name);
  }

  private String bareColumn(String name) {
    return dialect.column(new ColumnNames(model, dialect).of(name));
  }

  /**
   * With an alias, {@code status} in the table {@code status} is the column and not the whole row.
   */
  private String table() {
    if (isQualifiedByUser()) {
      // A copy may have another name than the one that the user's SQL goes by.
      return context.nameOf(model) + " AS " + dialect.identifier(model.relation().name());
    }
    return context.nameOf(model) + (canHideColumns() ? " AS rocky_table" : "");
  }

  private boolean canHideColumns() {
    return dialect.semantics().has(QuerySemantics.Trait.TABLES_HIDE_COLUMNS);
  }

  /** Whether the user's own SQL goes by the table's name, which an alias would take away. */
  private boolean isQualifiedByUser() {
    Tokens tokens =
        Tokens.of(String.join("\n", Located.values(assertion.expressions())), dialect.syntax());
    return IntStream.range(0, tokens.size())
        .anyMatch(at -> qualifies(tokens, at, model.relation().name()));
  }

  private String examined() {
    return table() + filter().map(sql -> " WHERE " + sql).orElse("");
  }

  private Optional<String> filter() {
    return assertion.filter().map(this::expression);
  }

  /** The table goes by an alias, so {@code marts.orders.id} becomes {@code orders.id}. */
  private String expression(String sql) {
    Tokens tokens = Tokens.of(sql, dialect.syntax());
    List<Edit> edits = new ArrayList<>();
    for (int at = 2; at < tokens.size(); at++) {
      if (qualifies(tokens, at, model.relation().name())
          && qualifies(tokens, at - 2, model.relation().schema())) {
        int first = at >= 4 && tokens.is(at - 3, ".") ? at - 4 : at - 2;
        edits.add(new Edit(tokens.range(first, at - 1), ""));
      }
    }
    return context.expression(Edit.apply(sql, edits));
  }

  private static boolean qualifies(Tokens tokens, int at, String name) {
    return tokens.isName(at)
        && tokens.is(at + 1, ".")
        && tokens.part(at).text().equalsIgnoreCase(name);
  }

  private static String outside(String value, Range range, Function<BigDecimal, String> bound) {
    return Stream.of(
            range.min().map(min -> value + " < " + bound.apply(min)),
            range.max().map(max -> value + " > " + bound.apply(max)))
        .flatMap(Optional::stream)
        .collect(Collectors.joining(" OR "));
  }
}
