package dev.rocky.compile.render;

import dev.rocky.compile.resolve.Arguments;
import dev.rocky.compile.resolve.BoundSql;
import dev.rocky.compile.resolve.BoundSql.FunctionCall;
import dev.rocky.compile.resolve.BoundSql.ModelRead;
import dev.rocky.compile.resolve.ScannedSql;
import dev.rocky.compile.result.CompiledFunction;
import dev.rocky.compile.result.CompiledModel;
import dev.rocky.compile.result.CompiledSeed;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.function.FunctionKind;
import dev.rocky.function.Overload;
import dev.rocky.function.Signature;
import dev.rocky.graph.NodeId;
import dev.rocky.project.ModelDefinition.SurrogateKey;
import dev.rocky.setting.Located;
import dev.rocky.sql.Edit;
import dev.rocky.sql.Range;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.scan.Call;
import dev.rocky.sql.scan.ChainedCall;
import dev.rocky.sql.scan.SqlFacts;
import dev.rocky.sql.scan.TableRead;
import dev.rocky.sql.token.IncrementalParts;
import dev.rocky.sql.token.Marker;
import dev.rocky.sql.token.Tokens;
import dev.rocky.warehouse.dialect.BuiltInOverloads;
import dev.rocky.warehouse.dialect.Capability;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.dialect.FunctionSpec;
import dev.rocky.warehouse.dialect.QuerySemantics.Trait;
import dev.rocky.warehouse.dialect.ResolvedBody;
import dev.rocky.warehouse.dialect.UserStatement;
import dev.rocky.warehouse.name.Relation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Makes the SQL that is sent, by splicing names into the user's own text. Nothing is ever printed
 * back from a syntax tree.
 *
 * @param dialect spells the names: the target's own, or DuckDB's for a local test
 */
public record SqlRenderer(CompiledTarget target, Dialect dialect, Naming naming) {

  /** The call that stands around an argument in SQL for a stand-in, until that is translated. */
  public static final String PASSED = "rocky_passed";

  public static SqlRenderer production(CompiledTarget target) {
    return new SqlRenderer(target, target.dialect(), Naming.PRODUCTION);
  }

  /**
   * A model's query, with ephemeral models inlined and surrogate keys added.
   *
   * @param markers what each marker becomes; one that is not listed stays as it is
   */
  public String query(CompiledModel model, Map<Marker.Kind, String> markers) {
    return keyed(model, query(model.sql(), markers));
  }

  /** As {@link #query(CompiledModel, Map)}, with what {@code @when_incremental} holds. */
  public String newRows(CompiledModel model, Map<Marker.Kind, String> markers) {
    return keyed(model, query(model.sql(), markers, /* isFirstBuild= */ false));
  }

  /** A model's query over all of its rows: with no incremental filter, and a window of all time. */
  public String allRows(CompiledModel model) {
    return keyed(model, query(model.sql()));
  }

  /** Any query of the user's, with ephemeral models inlined. Markers let every row through. */
  public String query(BoundSql sql) {
    return query(
        sql,
        Map.of(
            Marker.Kind.INCREMENTAL_FILTER, dialect.alwaysTrue(),
            Marker.Kind.START_DATE, "'0001-01-01 00:00:00'",
            Marker.Kind.END_DATE, "'9999-12-31 23:59:59'"));
  }

  private String query(BoundSql sql, Map<Marker.Kind, String> markers) {
    return query(sql, markers, /* isFirstBuild= */ true);
  }

  private String query(BoundSql sql, Map<Marker.Kind, String> markers, boolean isFirstBuild) {
    var inlining = Inlining.of(target, naming, sql);
    List<Edit> edits = edits(sql, inlining, markers, isFirstBuild);
    return inlining.models().isEmpty()
        ? apply(sql, edits)
        : withCommonTables(
            sql, edits, inlining, each -> edits(each, inlining, markers, isFirstBuild));
  }

  private List<Edit> edits(
      BoundSql sql, Inlining inlining, Map<Marker.Kind, String> markers, boolean isFirstBuild) {
    List<Edit> edits = names(sql, inlining);
    for (Marker marker : sql.scanned().facts().markers()) {
      Optional.ofNullable(markers.get(marker.kind()))
          .ifPresent(value -> edits.add(new Edit(marker.range(), value)));
    }
    IncrementalParts incremental = sql.scanned().incremental();
    if (isFirstBuild && !incremental.parts().isEmpty()) {
      edits.removeIf(edit -> incremental.cover(edit.range()));
      for (IncrementalParts.Part part : incremental.parts()) {
        edits.add(new Edit(part.sql(), part.isCondition() ? dialect.alwaysTrue() : ""));
      }
    }
    return edits;
  }

  /**
   * An expression of a sidecar: a default, an assertion, a filter, a test value or a stub. Comments
   * around it are left out, as they could swallow what follows.
   */
  public String expression(String written) {
    BoundSql sql = target.binder().expression(written);
    return dialect.keepingStrings(
        Edit.apply(written, sql.scanned().facts().statement(), names(sql, Inlining.NONE)));
  }

  /** One for each overload, in an order in which they can be created. */
  public List<FunctionSpec> overloads(CompiledFunction function) {
    return new OverloadRenderer(this, function).inCreationOrder();
  }

  /** The edits that put the names into a text of a function. */
  List<Edit> namesInBody(BoundSql sql) {
    // Some warehouses paste a body into its caller, where the caller's CTE could hide a table with
    // a bare name.
    Optional<String> bareSchema =
        dialect.usualSchema().filter(any -> dialect.semantics().has(Trait.FUNCTIONS_ARE_PASTED));
    return names(sql, Inlining.NONE, bareSchema);
  }

  public static FunctionSpec spec(
      Overload function,
      Relation name,
      Signature signature,
      String body,
      Optional<UserStatement> statement,
      Dialect written) {
    return new FunctionSpec(
        name,
        function.kind(),
        function.language(),
        signature,
        ResolvedBody.of(body, signature, written),
        function.localBody(),
        statement,
        function.deterministic().map(Located::value),
        function.metadata().description(),
        function.strict(),
        function.metadata().grants().map(Located::value),
        function.metadata().keepsOtherGrants());
  }

  private String withCommonTables(
      BoundSql reader,
      List<Edit> edits,
      Inlining inlining,
      Function<BoundSql, List<Edit>> editsOf) {
    String tables =
        inlining.models().stream()
            .map(
                model ->
                    "%s AS (\n%s\n)"
                        .formatted(
                            inlining.nameOf(model.id()).orElseThrow(),
                            keyed(model, apply(model.sql(), editsOf.apply(model.sql())))))
            .collect(Collectors.joining(",\n"));
    SqlFacts facts = reader.scanned().facts();
    if (facts.leadingWith().filter(inlining::couldBeCapturedBy).isPresent()
        || reader.scanned().incremental().cover(Range.at(facts.statement().start()))
        || refusesWith(reader)) {
      return "WITH "
          + tables
          + "\nSELECT * FROM (\n"
          + apply(reader, edits)
          + "\n) AS __rocky_reader";
    }
    edits.add(
        0,
        facts
            .leadingWith()
            .map(with -> Edit.insert(with.keywords().end(), " " + tables + ","))
            .orElseGet(() -> Edit.insert(facts.statement().start(), "WITH " + tables + "\n")));
    return apply(reader, edits);
  }

  /** Whether no WITH can stand before the statement, as when it has its own in parentheses. */
  private boolean refusesWith(BoundSql reader) {
    Tokens tokens = Tokens.of(reader.scanned().text(), target.binder().syntax());
    int at = tokens.statementStart();
    while (tokens.is(at, "(")) {
      at++;
    }
    return (at > tokens.statementStart() && tokens.is(at, "WITH"))
        || tokens.is(at, "SUMMARIZE")
        || tokens.is(at, "DESCRIBE");
  }

  /**
   * The columns of each of the model's surrogate keys, by the key's name, for {@link
   * Dialect#column}.
   */
  public Map<String, List<String>> surrogateKeys(CompiledModel model) {
    Map<String, List<String>> keys = new LinkedHashMap<>();
    for (SurrogateKey key : model.definition().surrogateKeys()) {
      keys.put(
          key.name().value(),
          key.columns().stream().map(name -> model.column(name.value(), dialect)).toList());
    }
    return keys;
  }

  private String keyed(CompiledModel model, String query) {
    return dialect.withSurrogateKeys(query, surrogateKeys(model));
  }

  private List<Edit> names(BoundSql sql, Inlining inlining) {
    return names(sql, inlining, Optional.empty());
  }

  /** {@code bareSchema} is written before each table that would be read by its name alone. */
  private List<Edit> names(BoundSql sql, Inlining inlining, Optional<String> bareSchema) {
    var tables = new TableEdits(sql.scanned(), target.dialect().syntax(), dialect);
    for (ModelRead read : sql.modelReads()) {
      Optional<String> inlined = inlining.nameOf(read.model());
      if (inlined.isPresent()) {
        tables.redirect(read.read(), inlined.get());
      } else if (naming.inlines(target.model(read.model()))
          && sql.scanned().file().string().isPresent()) {
        // An expression has no WITH clause that could hold the ephemeral model.
        tables.redirect(read.read(), "(\n" + query(target.model(read.model()), Map.of()) + "\n)");
      } else {
        Relation place = place(read.model(), read.read().name());
        String schema = place.schema().isEmpty() ? bareSchema.orElse("") : place.schema();
        tables.redirect(
            read.read(), dialect.render(new Relation(place.catalog(), schema, place.name())));
      }
    }
    for (TableRead read : sql.sourceReads()) {
      naming
          .source(read.name())
          .or(() -> sql.seedOf(read).flatMap(this::copyOfSeed))
          .map(dialect::render)
          .or(() -> bareSchema.flatMap(schema -> inSchema(schema, read.name(), sql)))
          .ifPresent(spelled -> tables.redirect(read, spelled));
    }
    List<Edit> edits = tables.edits();
    var volatiles = new VolatileArguments(this, sql);
    // Backwards, so that the last link of a chain becomes the outermost call.
    for (int index = sql.calls().size() - 1; index >= 0; index--) {
      FunctionCall each = sql.calls().get(index);
      var extra = new CallEdits(this, sql, each);
      edits.addAll(extra.ofArguments());
      edits.addAll(
          each.call().form() == Call.Form.ATTRIBUTE
              ? extra.ofAttribute()
              : volatiles.evaluatedOnce(each).orElseGet(() -> call(each, sql.scanned())));
    }
    return edits;
  }

  /**
   * The edit that puts a schema before a bare table. Empty for a file such as {@code "a.csv"} and
   * for a system table.
   */
  private Optional<String> inSchema(String schema, SqlName table, BoundSql sql) {
    return table.isBare() && !table.last().text().matches("(?is)pg_.*|.*[./].*")
        ? Optional.of(dialect.identifier(schema) + "." + table.range().of(sql.scanned().text()))
        : Optional.empty();
  }

  /**
   * Where a branch or a local test has its copy of a seed. Empty for production's table, whose read
   * is sent as it is written.
   */
  private Optional<Relation> copyOfSeed(NodeId id) {
    CompiledSeed seed = target.seed(id);
    return Optional.of(naming.seed(seed)).filter(place -> !place.equals(seed.relation()));
  }

  /**
   * A qualified read stays qualified, so that no CTE can hide it. The catalog is left out if the
   * user left it out and only the connection knows it.
   */
  private Relation place(NodeId id, SqlName written) {
    CompiledModel model = target.model(id);
    Relation place = naming.model(model);
    if (!written.isBare() && place.schema().isEmpty()) {
      return new Relation(place.catalog(), dialect.usualSchema().orElse(""), place.name());
    }
    boolean leftToConnection =
        written.parts().size() == 2
            && dialect.catalog().isEmpty()
            && place.equals(model.relation());
    return leftToConnection ? new Relation("", place.schema(), place.name()) : place;
  }

  private List<Edit> call(FunctionCall each, ScannedSql sql) {
    Call call = each.call();
    CompiledFunction function = target.function(each.function());
    if (target.binder().functions().mayMeanBuiltIn(call.name())) {
      return dispatcher(function).map(name -> new Edit(call.name().range(), name)).stream()
          .toList();
    }
    String name = dialect.renderFunction(naming.function(function));
    List<Edit> edits = new ArrayList<>();
    if (call.form() == Call.Form.CHAINED && sql.facts().flaw().isEmpty()) {
      Tokens tokens = Tokens.of(sql.text(), target.binder().syntax());
      edits.addAll(ChainedCall.toPlain(call, name, tokens, sql.facts().calls()));
    } else {
      edits.add(new Edit(call.name().range(), name));
    }
    // The default of a function with an error may call that very function.
    if (!dialect.can(Capability.DEFAULT_ARGUMENTS)
        && call.form() != Call.Form.SPREAD
        && function.error().isEmpty()) {
      Arguments.fitting(call, function.overloads(), sql.text()).stream()
          .min(Comparator.comparingInt(overload -> overload.parameters().size()))
          .flatMap(overload -> Arguments.fillDefaults(call, overload, this::expression))
          .ifPresent(edits::add);
    }
    return edits;
  }

  /** Empty where a bare call stays as it is. No function can pass on the call of an aggregate. */
  Optional<String> dispatcher(CompiledFunction function) {
    Relation place = naming.function(function);
    boolean isCopy = !naming.isLocal() && !place.equals(function.relation());
    return isCopy
            && target.binder().functions().isBesideBuiltIn(function.id())
            && function.overloads().stream()
                .noneMatch(each -> each.kind() == FunctionKind.AGGREGATE)
        ? Optional.of(dialect.renderFunction(BuiltInOverloads.dispatcher(dialect, place)))
        : Optional.empty();
  }

  private String apply(BoundSql sql, List<Edit> edits) {
    Range sent = sql.scanned().sent();
    return dialect.keepingStrings(Edit.apply(sql.scanned().text(), sent, edits).strip());
  }
}
