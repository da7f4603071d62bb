package dev.rocky.testing.local;

import dev.rocky.compile.result.CompiledFunction;
import dev.rocky.compile.result.CompiledModel;
import dev.rocky.compile.result.CompiledNode;
import dev.rocky.compile.result.CompiledSqlTest;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.diagnostic.Span;
import dev.rocky.graph.NodeId;
import dev.rocky.project.Assertion;
import dev.rocky.project.UnitTest;
import dev.rocky.setting.FunctionTest;
import dev.rocky.testing.cases.AssertionCase;
import dev.rocky.testing.cases.DataCase;
import dev.rocky.testing.cases.FunctionCase;
import dev.rocky.testing.cases.SqlCase;
import dev.rocky.testing.cases.SqlNames;
import dev.rocky.testing.cases.TestContext;
import dev.rocky.testing.result.TestResult;
import dev.rocky.testing.result.TestResult.Kind;
import dev.rocky.testing.result.Verdict;
import dev.rocky.warehouse.session.WarehouseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Lists the tests of a target's nodes, and runs each against the local build. */
final class LocalSuite {
  private final LocalBuild build;
  private final TestContext context;
  private final CompiledTarget target;
  private final InputColumns inputColumns;

  LocalSuite(LocalBuild build) {
    this.build = build;
    this.context = build.context();
    this.target = context.target();
    this.inputColumns = new InputColumns(build);
  }

  List<LocalTest> of(CompiledNode node) {
    return node.match(this::of, this::of, seed -> List.of());
  }

  LocalTest of(CompiledSqlTest test) {
    return new LocalTest(
        Kind.SQL,
        test.definition().folder(),
        test.definition().name(),
        test.definition().span(),
        test.needs(),
        () ->
            build
                .obstacle(test.needs())
                .or(() -> build.emptySource(test.needs()))
                .or(() -> build.lackOfRows(test.query().sql()).map(Verdict::skipped))
                .orElseGet(() -> run(new SqlCase(test, context), test.id())));
  }

  private List<LocalTest> of(CompiledFunction function) {
    List<NodeId> needs = function.sql().sidecar().testNeeds();
    List<FunctionCase> cases = FunctionCase.of(function);
    var batch = new CaseBatch(build.engine(), cases);
    return cases.stream()
        .map(
            each ->
                LocalTest.of(
                    Kind.FUNCTION,
                    function.id(),
                    each.test().name(),
                    each.test().span(),
                    needs,
                    () ->
                        onRows(
                            function.id(),
                            needs,
                            () ->
                                batch
                                    .rows(each)
                                    .map(rows -> each.judge(rows, context))
                                    .orElseGet(() -> run(each)))))
        .toList();
  }

  private List<LocalTest> of(CompiledModel model) {
    NodeId id = model.id();
    List<LocalTest> tests = new ArrayList<>();
    for (UnitTest test : model.definition().unitTests()) {
      tests.add(
          LocalTest.of(
              Kind.UNIT,
              id,
              test.name().value(),
              test.name().span(),
              target.binder().needs(test.expressions()),
              () -> new UnitCase(model, test, build, inputColumns).run()));
    }
    for (Assertion assertion : model.definition().assertions()) {
      List<NodeId> needs = AssertionCase.needs(assertion, target);
      tests.add(
          LocalTest.of(
              Kind.ASSERTION,
              id,
              assertion.name(),
              assertion.span(),
              needs,
              () -> onRows(id, needs, () -> run(model, assertion))));
    }
    // Another warehouse would build other types.
    if (model.definition().contract().isPresent() && !build.engine().isForeign()) {
      tests.add(
          LocalTest.of(
              Kind.CONTRACT,
              id,
              BuiltContract.NAME,
              Span.startOf(model.definition().contract().get().file()),
              List.of(),
              () -> once(id, List.of(), new BuiltContract(model, build)::run)));
    }
    return tests;
  }

  /** Runs a test once its subject and its needs are built. */
  private Verdict once(NodeId subject, List<NodeId> needs, Supplier<Verdict> test) {
    return build.obstacle(List.of(subject)).or(() -> build.obstacle(needs)).orElseGet(test);
  }

  /**
   * As {@link #once}, for a test of rows. Over a source's empty table, its verdict would mean
   * nothing.
   */
  private Verdict onRows(NodeId subject, List<NodeId> needs, Supplier<Verdict> test) {
    List<NodeId> used = Stream.concat(Stream.of(subject), needs.stream()).toList();
    return once(subject, needs, () -> build.emptySource(used).orElseGet(test));
  }

  private Verdict run(FunctionCase test) {
    if (test.test().targetOnly()) {
      return Verdict.skipped("it runs only on the target, during a deploy");
    }
    Optional<String> doubt = test.doubt(context);
    if (doubt.isPresent()) {
      return Verdict.skipped(doubt.get());
    }
    String query = test.query(context);
    try {
      // A function may write, and no later test must see that.
      List<Verdict> verdict = new ArrayList<>();
      context
          .session()
          .trial(() -> verdict.add(test.judge(context.session().query(query), context)));
      return verdict.get(0);
    } catch (WarehouseException e) {
      return build
          .engine()
          .skipReason(e.getMessage(), test.function().id(), query)
          .map(Verdict::skipped)
          .orElseGet(() -> judge(test, e));
    }
  }

  /** A stand-in knows that the target fails too, but not all the words of its message. */
  private Verdict judge(FunctionCase test, WarehouseException failure) {
    Verdict verdict = test.judge(failure, context.dialect());
    boolean mayBeRight =
        build.engine().isForeign()
            && test.test().expected() instanceof FunctionTest.Fails
            && failure.isRefusal()
            && verdict.status() == TestResult.Status.FAILED;
    return mayBeRight
        ? Verdict.skipped(
            "the call fails, but only %s can tell with which words"
                .formatted(target.dialect().displayName()))
        : verdict;
  }

  private Verdict run(CompiledModel model, Assertion assertion) {
    Optional<String> empty =
        assertion.expressions().stream()
            .flatMap(
                written -> build.lackOfRows(target.binder().expression(written.value())).stream())
            .findFirst();
    if (empty.isPresent()) {
      return Verdict.skipped(empty.get());
    }
    var test = new AssertionCase(model, assertion, context);
    if (assertion.rule() instanceof Assertion.Relationship other
        && AssertionCase.related(assertion, target).filter(node -> node.id().isModel()).isEmpty()) {
      Optional<String> missing =
          build
              .engine()
              .missingSample(SqlNames.dotted(other.table()))
              .or(() -> build.lackOfRows(SqlNames.dotted(other.table())));
      if (missing.isPresent()) {
        return Verdict.skipped(missing.get());
      }
    }
    return run(test, model.id());
  }

  private Verdict run(DataCase test, NodeId owner) {
    try {
      return test.runShowingRows(build.engine()::firstRows);
    } catch (WarehouseException e) {
      return build.engine().verdict(e.getMessage(), owner, test.offenders()).at(test.span());
    }
  }
}
