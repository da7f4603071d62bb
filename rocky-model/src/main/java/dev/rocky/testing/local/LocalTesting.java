package dev.rocky.testing.local;

import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.result.CompiledFunction;
import dev.rocky.compile.result.CompiledNode;
import dev.rocky.compile.result.CompiledSqlTest;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.compile.select.Selection;
import dev.rocky.diagnostic.Progress;
import dev.rocky.diagnostic.UserError;
import dev.rocky.graph.NodeId;
import dev.rocky.project.Project;
import dev.rocky.project.load.folder.Folder;
import dev.rocky.testing.cases.FunctionCase;
import dev.rocky.testing.duckdb.DuckDbEngine;
import dev.rocky.testing.engine.EngineSettings;
import dev.rocky.testing.engine.LocalEngine;
import dev.rocky.testing.result.TestReport;
import dev.rocky.testing.result.TestResult;
import dev.rocky.testing.result.Verdict;
import dev.rocky.warehouse.session.WarehouseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code test} goal: builds and tests on a throwaway engine for each target, touching none. */
public record LocalTesting(
    EngineSettings settings, int threads, TestFilter filter, Progress console) {

  /** Throws {@link UserError} if the filter matches nothing. */
  public TestReport run(Compilation compilation, Selection selection) {
    List<TestResult> results = new ArrayList<>();
    var engines = new LocalEngines(settings, console);
    for (CompiledTarget target : compilation.targets()) {
      String suffix = compilation.targets().size() > 1 ? " [" + target.adapter().name() + "]" : "";
      List<CompiledNode> subjects =
          target.nodes().values().stream()
              .filter(
                  node ->
                      selection.contains(node.id())
                          && !node.id().isSeed()
                          && isTestedOn(target, node.id(), compilation))
              .toList();
      List<CompiledSqlTest> sqlTests = selection.sqlTests(target);
      if (!subjects.isEmpty() || !sqlTests.isEmpty()) {
        run(engines, compilation.project(), target, subjects, sqlTests)
            .forEach(result -> results.add(result.shown(suffix, target.redactor())));
      }
    }
    if (selection.kind() != Selection.Kind.NAMED) {
      results.addAll(leftOut(compilation));
    }
    if (results.isEmpty() && !filter.admitsAll()) {
      throw new UserError(
          "No test matches "
              + filter
              + ". A pattern is a model, a function, a test's name, or SUBJECT#NAME, with * for any text.");
    }
    results.sort(Comparator.comparing(TestResult::kind).thenComparing(TestResult::subject));
    List<String> untested =
        compilation.functions().stream()
            .filter(
                function ->
                    selection.contains(function.id())
                        && function.error().isEmpty()
                        && !function.isExternal()
                        && function.definition().library().isEmpty()
                        && FunctionCase.of(function).isEmpty())
            .map(CompiledFunction::name)
            .toList();
    return new TestReport(List.copyOf(results), untested);
  }

  /** A file under tests/ that is no query may be a test with a slip, so it counts as skipped. */
  private List<TestResult> leftOut(Compilation compilation) {
    return compilation.targets().stream()
        .flatMap(target -> target.filesNotRun().stream())
        .distinct()
        .map(
            found ->
                new LocalTest(
                    TestResult.Kind.SQL,
                    Folder.parentOf(found.span().file()),
                    Folder.stemOf(found.span().file()),
                    found.span(),
                    List.of(),
                    () -> Verdict.skipped(found.message())))
        .filter(test -> filter.admits(test.subject(), test.name()))
        .map(LocalTest::run)
        .toList();
  }

  private List<TestResult> run(
      LocalEngines engines,
      Project project,
      CompiledTarget target,
      List<CompiledNode> subjects,
      List<CompiledSqlTest> sqlTests) {
    List<TestResult> results;
    SecondTry second;
    try (LocalEngine engine = engines.open(target)) {
      results = run(engine, project, subjects, sqlTests, filter::admits);
      second = new SecondTry(results, engine);
    } catch (WarehouseException e) {
      throw localFailure(e);
    }
    if (!second.isNeeded()) {
      return results;
    }
    try (LocalEngine duckDb = new DuckDbEngine(target, settings)) {
      return second.merge(run(duckDb, project, subjects, sqlTests, second::admits));
    } catch (WarehouseException e) {
      throw localFailure(e);
    }
  }

  private static UserError localFailure(WarehouseException e) {
    return new UserError("The local database failed: " + e.getMessage());
  }

  /** {@code admits} takes a subject and a test's name. */
  private List<TestResult> run(
      LocalEngine engine,
      Project project,
      List<CompiledNode> subjects,
      List<CompiledSqlTest> sqlTests,
      BiPredicate<String, String> admits) {
    CompiledTarget target = engine.context().target();
    var build = new LocalBuild(engine);
    var suite = new LocalSuite(build);
    List<LocalTest> tests =
        Stream.concat(
                subjects.stream().flatMap(node -> suite.of(node).stream()),
                sqlTests.stream().map(suite::of))
            .filter(test -> admits.test(test.subject(), test.name()))
            .toList();
    Set<NodeId> shown =
        subjects.stream()
            .map(CompiledNode::id)
            .filter(id -> admits.test(id.name(), id.name()))
            .collect(Collectors.toSet());
    Set<NodeId> wanted = new HashSet<>(shown);
    tests.forEach(test -> wanted.addAll(test.needs()));
    if (wanted.isEmpty() && tests.isEmpty()) {
      return List.of();
    }

    console.info(
        "Testing on a throwaway " + engine.name() + ", in the place of " + target.adapter());
    Set<NodeId> built = target.graph().withUpstream(wanted, Integer.MAX_VALUE);
    // Every seed is loaded with the sample data, since an assertion may read any of them.
    built.removeIf(NodeId::isSeed);
    List<TestResult> results = new ArrayList<>(engine.loadSources(project, console));
    build.build(built, threads, console);
    for (NodeId node : built) {
      if (shown.contains(node) || build.result(node).status() == TestResult.Status.FAILED) {
        results.add(build.result(node));
      }
    }
    tests.forEach(test -> results.add(test.run()));
    results.stream()
        .filter(result -> result.status() == TestResult.Status.FAILED)
        .flatMap(failed -> engine.advice(failed).stream())
        .distinct()
        .forEach(console::info);
    return results.stream().map(result -> result.on(engine.name())).toList();
  }

  /** A function is tested as each target that needs it would run it, else as the first would. */
  private static boolean isTestedOn(CompiledTarget target, NodeId node, Compilation compilation) {
    if (node.isModel()) {
      return target.covers(node);
    }
    boolean needed =
        compilation.targets().stream().anyMatch(each -> each.neededFunctions().contains(node));
    return (needed || target.function(node).definition().library().isPresent())
        ? target.neededFunctions().contains(node)
        : compilation.targetOf(node).orElseThrow().adapter().name().equals(target.adapter().name());
  }
}
