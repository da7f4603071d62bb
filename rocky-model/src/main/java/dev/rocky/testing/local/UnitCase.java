package dev.rocky.testing.local;

import dev.rocky.compile.check.project.FixtureInputs;
import dev.rocky.compile.check.project.FixtureInputs.Input;
import dev.rocky.compile.render.Naming;
import dev.rocky.compile.resolve.BoundSql;
import dev.rocky.compile.result.CompiledFunction;
import dev.rocky.compile.result.CompiledModel;
import dev.rocky.compile.result.CompiledNode;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.diagnostic.NearestName;
import dev.rocky.graph.NodeId;
import dev.rocky.graph.Reach;
import dev.rocky.project.UnitTest;
import dev.rocky.project.UnitTest.Fixture;
import dev.rocky.setting.TestValue;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.scan.TableRead;
import dev.rocky.testing.cases.TestContext;
import dev.rocky.testing.cases.TestLiterals;
import dev.rocky.testing.local.InputColumns.Known;
import dev.rocky.testing.result.TestResult;
import dev.rocky.testing.result.Verdict;
import dev.rocky.warehouse.catalog.LiveCatalog;
import dev.rocky.warehouse.change.Change;
import dev.rocky.warehouse.change.ProjectViews;
import dev.rocky.warehouse.dialect.FunctionSpec;
import dev.rocky.warehouse.name.Relation;
import dev.rocky.warehouse.session.WarehouseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/** One unit test of one model. Its fixtures and stubs live in a transaction that is rolled back. */
final class UnitCase {
  private static final Set<String> SYSTEM_SCHEMAS = Set.of("information_schema", "pg_catalog");

  private final CompiledModel model;
  private final UnitTest test;
  private final LocalBuild build;
  private final InputColumns inputColumns;
  private final CompiledTarget target;
  private final FixtureInputs inputs;
  private final Map<Input, Fixture> fixtures = new LinkedHashMap<>();
  private final Map<NodeId, String> stubs = new HashMap<>();
  private final TestContext context;

  /** The model, and the functions and ephemeral models that are pasted into it. */
  private final Set<NodeId> used;

  UnitCase(CompiledModel model, UnitTest test, LocalBuild build, InputColumns inputColumns) {
    this.model = model;
    this.test = test;
    this.build = build;
    this.inputColumns = inputColumns;
    this.target = build.context().target();
    this.inputs = FixtureInputs.of(model, target);
    this.context = build.context().under(new Given(build.context().renderer().naming()));
    test.given()
        .forEach(
            fixture ->
                inputs.named(fixture.ref().value()).forEach(input -> fixtures.put(input, fixture)));
    for (UnitTest.Stub stub : test.stubs()) {
      target.functions().stream()
          .filter(function -> function.name().equalsIgnoreCase(stub.function().value()))
          .forEach(function -> stubs.put(function.id(), stub.body().value()));
    }
    this.used = Reach.from(List.of(model.id()), this::pastedInto);
  }

  Verdict run() {
    Verdict verdict = obstacle().orElseGet(this::attempt);
    if (verdict.status() == TestResult.Status.FAILED) {
      verdict = Verdict.failed(verdict.message() + misspeltColumns((key, absent) -> true));
    } else if (verdict.status() == TestResult.Status.PASSED) {
      String slips =
          misspeltColumns(
              (key, absent) -> NearestName.among(absent, key).isPresent() && !isUsed(key));
      verdict = slips.isEmpty() ? verdict : Verdict.failed("a given column is never read:" + slips);
    }
    return verdict.at(test.name().span());
  }

  private boolean isUsed(String column) {
    return Stream.concat(texts(), FixtureRows.keys(test.expected().value()).stream())
        .anyMatch(text -> Strings.CI.contains(text, column));
  }

  private Stream<String> texts() {
    return used.stream()
        .flatMap(id -> target.node(id).sql().texts())
        .map(sql -> sql.scanned().text());
  }

  /**
   * A given column that the input lacks is no error by itself, as sample data may be only a part.
   *
   * @param counts takes such a column, and those of the input that the fixture leaves out
   */
  private String misspeltColumns(BiPredicate<String, Set<String>> counts) {
    var hints = new StringBuilder();
    fixtures.forEach(
        (input, fixture) -> {
          Set<String> known = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
          inputColumns.of(input).forEach(column -> known.add(column.name()));
          List<String> keys = FixtureRows.keys(fixture.rows());
          Set<String> absent = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
          absent.addAll(known);
          keys.forEach(absent::remove);
          for (String key : keys) {
            if (!known.isEmpty() && !known.contains(key) && counts.test(key, absent)) {
              hints.append(
                  "\n%s has no column %s.%s"
                      .formatted(input.name(), key, NearestName.hint(known, key)));
            }
          }
        });
    return hints.toString();
  }

  private Verdict attempt() {
    String query = context.renderer().allRows(model);
    try {
      List<String> tables = new ArrayList<>();
      for (Input input : fixtures.keySet()) {
        Optional<String> rows = fixtureQuery(input);
        if (rows.isEmpty()) {
          return Verdict.skipped(
              "the fixture for "
                  + input.name()
                  + " is empty, and no sample data gives its columns");
        }
        tables.add(
            "CREATE TABLE " + context.dialect().render(tableOf(input)) + " AS " + rows.get());
      }
      List<Verdict> verdict = new ArrayList<>();
      context
          .session()
          .trial(
              () -> {
                tables.forEach(context.session()::execute);
                target.functions().stream()
                    .filter(function -> used.contains(function.id()))
                    .forEach(this::recreate);
                verdict.add(new RowComparison(test, build, context).against(query));
              });
      return verdict.get(0);
    } catch (WarehouseException e) {
      return build.engine().verdict(e.getMessage(), model.id(), query);
    }
  }

  /** A function may read built tables, but the model sees only its fixtures. */
  private Optional<Verdict> obstacle() {
    Set<String> lacking = new TreeSet<>();
    List<NodeId> readAsBuilt = new ArrayList<>(target.binder().needs(test.expressions()));
    readAsBuilt.removeIf(id -> id.isModel() && fixtures.containsKey(Input.of(id)));
    for (NodeId id : used) {
      CompiledNode node = target.node(id);
      if (node.error().isPresent()) {
        return Optional.of(Verdict.blockedBy(id.toString()));
      }
      if (id.isFunction()
          && !stubs.containsKey(id)
          && target.function(id).definition().lacksStub()) {
        readAsBuilt.add(id);
      }
      for (Input input : stubs.containsKey(id) ? List.<Input>of() : ungiven(node.sql())) {
        if (id.isModel()) {
          lacking.add(input.name());
        } else {
          input.model().ifPresent(readAsBuilt::add);
        }
      }
    }
    return lacking.isEmpty()
        ? build.obstacle(readAsBuilt)
        : Optional.of(
            Verdict.failed(
                "no rows are given for "
                    + String.join(", ", lacking)
                    + ". Add a [[test.given]] for each, with rows = [] if need be"));
  }

  private List<Input> ungiven(BoundSql sql) {
    Stream<Input> models =
        sql.allModelReads().stream()
            .filter(each -> !sql.scanned().incremental().cover(each.read().name().range()))
            .map(BoundSql.ModelRead::model)
            .filter(id -> id.equals(model.id()) || !used.contains(id))
            .map(Input::of);
    Stream<Input> sources =
        sql.allSourceReads().stream()
            .map(TableRead::name)
            .filter(name -> !sql.scanned().incremental().cover(name.range()))
            .filter(
                name ->
                    name.texts().stream()
                        .noneMatch(part -> SYSTEM_SCHEMAS.contains(part.toLowerCase(Locale.ROOT))))
            .map(Input::of);
    return Stream.concat(models, sources).filter(input -> !fixtures.containsKey(input)).toList();
  }

  private List<NodeId> pastedInto(NodeId id) {
    return stubs.containsKey(id)
        ? List.of()
        : target.node(id).sql().mentioned().stream()
            .filter(
                each ->
                    each.isFunction() || context.renderer().naming().inlines(target.model(each)))
            .toList();
  }

  /** Empty if nothing tells the columns. */
  private Optional<String> fixtureQuery(Input input) {
    List<Map<String, TestValue>> own = Objects.requireNonNull(fixtures.get(input)).rows();
    List<Known> known = inputColumns.of(input);
    List<Map<String, TestValue>> rows =
        own.isEmpty() && known.isEmpty() ? rowsOfOtherTests(input) : own;
    Map<String, Optional<String>> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    known.forEach(column -> types.put(column.name(), column.type()));
    List<String> columns =
        Stream.concat(
                known.stream().map(Known::name),
                FixtureRows.keys(rows).stream()
                    .filter(key -> !types.containsKey(key))
                    .map(this::asRead))
            .toList();
    if (columns.isEmpty()) {
      return Optional.empty();
    }
    TestLiterals literals = TestLiterals.at(context);
    Map<String, String> nulls = new HashMap<>();
    String query =
        FixtureRows.query(
            columns,
            rows,
            context.dialect(),
            (column, value) ->
                types
                    .getOrDefault(column, Optional.empty())
                    .map(type -> literals.cast(value, type))
                    .orElseGet(
                        () ->
                            value.isNull()
                                ? nulls.computeIfAbsent(
                                    column, any -> nullOf(column, rows, literals))
                                : literals.plain(value)));
    return Optional.of(own.isEmpty() ? query + " LIMIT 0" : query);
  }

  /** The name of a column that only a fixture tells of, as the model's SQL means it. */
  private String asRead(String key) {
    String quoted = target.dialect().quote(key);
    return texts().anyMatch(text -> text.contains(quoted)) ? key : context.dialect().fold(key);
  }

  /** A NULL takes its type from another row, since PostgreSQL makes text of two bare ones. */
  private static String nullOf(
      String column, List<Map<String, TestValue>> rows, TestLiterals literals) {
    return FixtureRows.sample(column, rows)
        .map(other -> "CASE WHEN FALSE THEN " + literals.plain(other) + " END")
        .orElse("NULL");
  }

  private List<Map<String, TestValue>> rowsOfOtherTests(Input input) {
    return model.definition().unitTests().stream()
        .flatMap(other -> other.given().stream())
        .filter(fixture -> inputs.named(fixture.ref().value()).contains(input))
        .flatMap(fixture -> fixture.rows().stream())
        .toList();
  }

  /** In its own place, so that every form of call reaches it. */
  private void recreate(CompiledFunction function) {
    if (function.definition().lacksStub() && !stubs.containsKey(function.id())) {
      return;
    }
    Optional<String> stub =
        Optional.ofNullable(stubs.get(function.id())).map(context.renderer()::expression);
    List<FunctionSpec> overloads =
        context.renderer().overloads(function).stream()
            .map(real -> stub.map(sql -> real.stubbed(sql, target.dialect())).orElse(real))
            .toList();
    build
        .engine()
        .warehouse()
        .apply(
            new Change.CreateFunction(overloads, ProjectViews.NONE),
            LiveCatalog.empty(context.dialect()),
            context.session());
  }

  private Relation tableOf(Input input) {
    return build
        .engine()
        .scratchTable("__rocky_given_" + List.copyOf(fixtures.keySet()).indexOf(input));
  }

  /** The local naming, with fixtures in the place of their tables. */
  private final class Given implements Naming.Forwarding {
    private final Naming local;

    Given(Naming local) {
      this.local = local;
    }

    @Override
    public Relation model(CompiledModel read) {
      return fixture(Input.of(read.id())).orElseGet(() -> local.model(read));
    }

    @Override
    public Naming usual() {
      return local;
    }

    @Override
    public Optional<Relation> source(SqlName written) {
      return fixture(Input.of(written)).or(() -> local.source(written));
    }

    @Override
    public boolean inlines(CompiledModel read) {
      return read.isEphemeral() && !fixtures.containsKey(Input.of(read.id()));
    }

    private Optional<Relation> fixture(Input input) {
      return Optional.of(input).filter(fixtures::containsKey).map(UnitCase.this::tableOf);
    }
  }
}
