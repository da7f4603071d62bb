package dev.rocky.testing.gate;

import dev.rocky.compile.result.CompiledFunction;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.diagnostic.Progress;
import dev.rocky.diagnostic.Wording;
import dev.rocky.graph.NodeId;
import dev.rocky.testing.cases.FunctionCase;
import dev.rocky.testing.cases.TestContext;
import dev.rocky.testing.result.TestResult;
import dev.rocky.testing.result.Verdict;
import dev.rocky.warehouse.catalog.LiveCatalog;
import dev.rocky.warehouse.dialect.Capability;
import dev.rocky.warehouse.dialect.QuerySemantics;
import dev.rocky.warehouse.dialect.ScratchNames;
import dev.rocky.warehouse.name.SchemaName;
import dev.rocky.warehouse.session.WarehouseException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Tries a function's new version on the target, against its own tests and its callers'. The version
 * and its callers are copied under scratch names, so the live ones are neither changed nor locked.
 * Where DDL rolls back, the copies exist only in a transaction that is rolled back.
 */
final class FunctionGate {
  private final CompiledFunction gated;
  private final TestContext live;
  private final CompiledTarget target;
  private final Progress console;
  private final GateScope scope;
  private final GateMemory memory;
  private final SchemaName scratchSchema;
  // Each gate has names of its own, because two may copy the same caller at once.
  private final String role;
  private final ScratchFunctions copies;
  private final List<String> failures = new ArrayList<>();

  FunctionGate(
      CompiledFunction gated,
      Set<NodeId> pending,
      TestContext live,
      GateMemory memory,
      Progress console) {
    this.memory = memory;
    this.gated = gated;
    this.live = live;
    this.target = live.target();
    this.console = console;
    this.scope = new GateScope(gated, pending, live, memory, console);
    this.role = "try_" + Integer.toHexString(gated.name().hashCode());
    this.scratchSchema =
        live.dialect().storedFunction(live.renderer().naming().function(gated)).schemaName();
    this.copies = new ScratchFunctions(live, scratchSchema, role, scope::isCopied);
  }

  /** Throws {@link WarehouseException} if a test of the function, or of a caller, fails. */
  void checkWithCallers() {
    Set<NodeId> functions = scope.withCallers();
    check(scope.testable(functions));
    memory.seenAsCallers.addAll(functions);
  }

  /** For a function that is new, or whose code is live already: neither can break a live caller. */
  void checkAlone() {
    check(scope.testable(List.of(gated.id())));
  }

  /**
   * For a function that has just been created in an open transaction, and that no gate could try,
   * since it reads a model of the same transaction. An expected error would end that transaction,
   * so such tests are left out.
   */
  void checkInPlace() {
    if (!memory.passed.contains(gated.id())) {
      Deque<FunctionCase> cases = new ArrayDeque<>(FunctionCase.of(gated));
      cases.removeIf(FunctionCase::expectsError);
      int count = cases.size();
      // The transaction will commit, and must not keep what a test made the function write.
      boolean undoes =
          count > 0 && live.dialect().semantics().has(QuerySemantics.Trait.FUNCTIONS_MAY_WRITE);
      if (undoes) {
        live.session().execute("SAVEPOINT rocky_tests");
      }
      runUntilError(live, cases, each -> {}, Optional.empty());
      report(count);
      if (undoes) {
        live.session().execute("ROLLBACK TO SAVEPOINT rocky_tests");
      }
    }
  }

  private void check(List<CompiledFunction> tested) {
    if (tested.isEmpty()) {
      return;
    }
    Deque<FunctionCase> cases = new ArrayDeque<>();
    tested.forEach(function -> cases.addAll(FunctionCase.of(function)));
    int count = cases.size();
    TestContext context = live.under(copies);
    if (live.dialect().can(Capability.TRANSACTIONAL_DDL)) {
      runInTrials(context, cases);
    } else {
      runAndCleanUp(context, scope.copiesFor(tested, Set.of()), cases);
    }
    report(count);
    tested.stream()
        .map(CompiledFunction::id)
        .filter(id -> !scope.isProvisional(id))
        .forEach(memory.passed::add);
  }

  private void report(int count) {
    if (count == 0) {
      return;
    }
    if (!failures.isEmpty()) {
      throw new WarehouseException(
          "its new version did not go live, because %s failed on the target\n%s"
              .formatted(
                  failures.size() == 1 ? "a test" : failures.size() + " tests",
                  String.join("\n", failures)));
    }
    console.info("%s passed %s on the target".formatted(gated.id(), Wording.count(count, "test")));
  }

  /**
   * An error aborts a transaction, and DuckDB has no savepoints, so each one ends its trial. A
   * trial therefore copies a function only once a test needs it.
   */
  private void runInTrials(TestContext context, Deque<FunctionCase> cases) {
    // A trial is rolled back, so no scratch name can be left over from an earlier one.
    LiveCatalog before = LiveCatalog.empty(target.dialect());
    while (!cases.isEmpty()) {
      Set<NodeId> there = new HashSet<>();
      Consumer<FunctionCase> copy =
          next -> {
            List<CompiledFunction> lacking = scope.copiesFor(List.of(next.function()), there);
            create(lacking, before);
            lacking.forEach(function -> there.add(function.id()));
          };
      context.session().trial(() -> runUntilError(context, cases, copy, oneRowTable()));
    }
  }

  /** A test that reads no table would pass with a built-in that no model's query may call. */
  private Optional<String> oneRowTable() {
    if (!live.dialect().hasLeaderOnlyFunctions()) {
      return Optional.empty();
    }
    String table =
        live.dialect()
            .render(scratchSchema.relation(ScratchNames.of(live.dialect(), gated.name(), role)));
    live.session().execute("CREATE TABLE " + table + " AS SELECT 1 AS rocky_one");
    return Optional.of(table);
  }

  private void runAndCleanUp(
      TestContext context, List<CompiledFunction> copied, Deque<FunctionCase> cases) {
    try {
      create(copied, copies.snapshot());
      while (!cases.isEmpty()) {
        runUntilError(context, cases, each -> {}, Optional.empty());
      }
    } finally {
      dropCopies();
    }
  }

  private void runUntilError(
      TestContext context,
      Deque<FunctionCase> cases,
      Consumer<FunctionCase> prepare,
      Optional<String> oneRow) {
    while (!cases.isEmpty()) {
      FunctionCase next = cases.remove();
      prepare.accept(next);
      try {
        note(next, next.judge(context.session().query(next.query(context, oneRow)), context));
      } catch (WarehouseException e) {
        e.rethrowUnlessRefusalOrTimeout();
        note(next, next.judge(e, context.dialect()));
        return;
      }
    }
  }

  private void note(FunctionCase tried, Verdict verdict) {
    if (verdict.status() == TestResult.Status.FAILED) {
      TestResult result =
          TestResult.of(
              TestResult.Kind.FUNCTION,
              tried.function().name(),
              tried.test().name(),
              () -> verdict);
      failures.add(String.join("\n", result.lines()));
    }
  }

  private void create(List<CompiledFunction> copied, LiveCatalog before) {
    for (CompiledFunction function : copied) {
      try {
        copies.create(function, before);
      } catch (WarehouseException e) {
        String whose =
            function.id().equals(gated.id())
                ? ""
                : "it cannot be tried with " + function.id() + ": ";
        throw e.withMessage(whose + e.getMessage());
      }
    }
  }

  private void dropCopies() {
    try {
      copies.dropAll();
    } catch (WarehouseException e) {
      console.warn(
          "Scratch copies of %s may be left in %s until its next deploy: %s"
              .formatted(gated.id(), scratchSchema, e.getMessage()));
    }
  }
}
