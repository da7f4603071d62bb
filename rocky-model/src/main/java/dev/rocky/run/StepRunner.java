package dev.rocky.run;

import static java.util.stream.Collectors.joining;

import dev.rocky.compile.result.CompiledModel;
import dev.rocky.compile.result.CompiledNode;
import dev.rocky.compile.result.CompiledSeed;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.diagnostic.UserError;
import dev.rocky.graph.NodeId;
import dev.rocky.plan.step.Action;
import dev.rocky.plan.step.Plan;
import dev.rocky.plan.step.Step;
import dev.rocky.plan.step.StepId;
import dev.rocky.plan.step.Takeover;
import dev.rocky.project.Hook;
import dev.rocky.run.connection.Retries;
import dev.rocky.run.connection.RetryingConnection;
import dev.rocky.run.connection.StopSignal;
import dev.rocky.state.ClassifiedColumns;
import dev.rocky.state.Deployment;
import dev.rocky.state.StateRow;
import dev.rocky.state.TargetState;
import dev.rocky.warehouse.Candidate;
import dev.rocky.warehouse.catalog.BoundView;
import dev.rocky.warehouse.catalog.LiveCatalog;
import dev.rocky.warehouse.change.Change;
import dev.rocky.warehouse.dialect.Capability;
import dev.rocky.warehouse.name.Relation;
import dev.rocky.warehouse.name.SchemaName;
import dev.rocky.warehouse.script.Script;
import dev.rocky.warehouse.session.Session;
import dev.rocky.warehouse.session.WarehouseException;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Carries out one step, on one thread. */
final class StepRunner {
  private final Step step;
  private final Plan.Target planned;
  private final CompiledTarget target;
  private final TargetContext context;
  private final StopSignal stop;
  private final Set<String> losses = new LinkedHashSet<>();
  private final WrittenRows rows = new WrittenRows();
  private LiveCatalog live;
  private boolean outcomeUnknown;

  StepRunner(Step step, Plan.Target planned, TargetContext context, StopSignal stop) {
    this.step = step;
    this.planned = planned;
    this.target = planned.renderer().target();
    this.context = context;
    this.stop = stop;
    this.live = planned.state().live();
  }

  /** {@code approved} says which statements may be sent. */
  Result run(Checks checks, Predicate<String> approved) {
    return attempt(
        () -> {
          List<Action.Write> writes = step.action().writes();
          prepare(checks, Set.of());
          Optional<CompiledSeed> hooked = planned.seedWithHooks(step);
          if (hooked.isPresent()) {
            loadBetweenHooks(hooked.get(), writes.get(0), approved);
          } else if (hooks().findAny().isPresent()) {
            // A hook may set a role or a search path, which must not reach another model's build.
            try (RetryingConnection connection = context.connection().separate()) {
              write(writes, connection, checks, approved);
            }
          } else {
            write(writes, checks, approved);
            writes.forEach(write -> recordLoadedRows(write, /* afterHooks= */ false));
          }
          examine(checks);
        });
  }

  /** Does the rest of a step's work, and turns a failure into the step's result. */
  Result attempt(Runnable work) {
    long start = System.nanoTime();
    Result result;
    try {
      work.run();
      result =
          Result.of(
              step.id(),
              step.action().leavesRows() ? Result.Status.UNCHANGED : Result.Status.BUILT,
              Stream.concat(Stream.of(step.reason()), losses.stream()).collect(joining("; ")));
    } catch (WarehouseException e) {
      result = Result.of(step.id(), Result.Status.FAILED, target.redactor().apply(explain(e)));
    } catch (UserError e) {
      result = Result.of(step.id(), Result.Status.FAILED, e.getMessage());
    }
    return result.taking(Duration.ofNanos(System.nanoTime() - start)).writing(rows.total());
  }

  /** All that comes before the first change. {@code pending} change together with this step. */
  void prepare(Checks checks, Set<NodeId> pending) {
    if (!step.action().writes().isEmpty()) {
      // Fills in the hooks' variables, so that a missing one stops the step before any change.
      hooks().forEach(hook -> hook.sql(target.dialect().syntax()));
      requireStillEmpty();
      gate(checks, pending);
    }
  }

  /**
   * A hook may set a role or a search path for the load, so they share a session that is then
   * closed.
   */
  private void loadBetweenHooks(CompiledSeed seed, Action.Write write, Predicate<String> approved) {
    try (RetryingConnection connection = context.connection().separate()) {
      var hooks = new SeedHooks(seed, target.dialect().syntax(), connection);
      hooks.runBefore();
      outcomeUnknown = !seed.definition().preHook().isEmpty();
      connection.run(step.id(), session -> write(write, session, approved));
      try {
        hooks.runAfter();
      } catch (UserError e) {
        write.outcome().ifPresent(context.journal()::rejected);
        throw e;
      } finally {
        recordLoadedRows(write, /* afterHooks= */ true);
      }
    }
  }

  private void recordLoadedRows(Action.Write write, boolean afterHooks) {
    if (write.change() instanceof Change.LoadRows load) {
      var loaded = new LoadedRows(load.target(), target.dialect(), context);
      write.outcome().ifPresent(outcome -> loaded.amend(outcome, afterHooks));
    }
  }

  private Stream<Hook> hooks() {
    return step.action().writes().stream()
        .limit(1)
        .flatMap(
            write ->
                write.change() instanceof Change.BuildModel model
                    ? model.options().hooks().all()
                    : Stream.empty());
  }

  /** The table's owner may have filled it while the earlier steps ran. */
  private void requireStillEmpty() {
    step.id()
        .node()
        .filter(node -> planned.takeovers().get(node) == Takeover.EMPTY)
        .ifPresent(
            node -> {
              Relation table = planned.placeOf(target.node(node));
              if (!context.connection().query(target.warehouse().anyRowQuery(table)).isEmpty()) {
                throw new UserError(
                    "the table %s is not recorded as this project's, and has been given rows since the deploy began. To take it over, add -Drocky.adopt=%s"
                        .formatted(table, node.name()));
              }
            });
  }

  private void gate(Checks checks, Set<NodeId> pending) {
    if (step.id().kind() != StepId.Kind.FUNCTION) {
      return;
    }
    var function = target.function(NodeId.function(step.id().name()));
    TargetState state = planned.state();
    boolean isNew =
        !state.holds(planned.keyOf(function))
            && !state.holds(state.key(function, function.relation()));
    boolean alone =
        isNew || state.status(function, planned.placeOf(function)) == TargetState.Status.CURRENT;
    context
        .connection()
        .run(
            step.id(),
            session -> {
              if (alone) {
                checks.beforeFunctionAlone(function, pending, planned.renderer(), session);
              } else {
                checks.beforeFunction(function, pending, planned.renderer(), session);
              }
            });
  }

  /** Runs the tests of a function of a unit that its gate could not. */
  void examineFunction(Checks checks, Session session) {
    if (step.id().kind() == StepId.Kind.FUNCTION && !step.action().writes().isEmpty()) {
      checks.afterFunction(
          target.function(NodeId.function(step.id().name())), planned.renderer(), session);
    }
  }

  /** Runs the assertions that are due after this step, inside any transaction that is open. */
  void runAssertions(Checks checks, Session session) {
    testedNode().ifPresent(node -> checks.afterNode(node, planned.renderer(), session));
  }

  private Optional<CompiledNode> testedNode() {
    return step.id().node().filter(id -> !id.isSeed()).map(target::node);
  }

  void examine(Checks checks) {
    CompiledNode node = testedNode().orElse(null);
    if (node == null) {
      return;
    }
    try {
      context.connection().run(step.id(), session -> runAssertions(checks, session));
    } catch (WarehouseException e) {
      step.action().writes().stream()
          .flatMap(write -> write.outcome().stream())
          .findFirst()
          .or(() -> planned.state().deployment(planned.keyOf(node)))
          .ifPresent(context.journal()::rejected);
      throw e;
    }
  }

  void write(List<Action.Write> writes, Checks checks, Predicate<String> approved) {
    write(writes, context.connection(), checks, approved);
  }

  private void write(
      List<Action.Write> writes,
      RetryingConnection connection,
      Checks checks,
      Predicate<String> approved) {
    if (guardedModel(checks).isEmpty()) {
      writes.forEach(
          write -> connection.run(step.id(), session -> write(write, session, approved)));
    } else if (target.dialect().can(Capability.TRANSACTIONAL_DDL)) {
      connection.run(step.id(), session -> writeOrRollBack(writes, session, checks, approved));
    } else {
      connection.run(step.id(), session -> writeByCandidate(writes, session, checks, approved));
    }
  }

  /** The step's model, if its rows must pass the checks before they are published. */
  private Optional<CompiledModel> guardedModel(Checks checks) {
    return step.id()
        .node()
        .filter(id -> !step.action().leavesRows() && checks.guardsRows(target, id))
        .map(target::model);
  }

  /** Checks the rows that the step has written in the transaction that is open. */
  void guardRows(Checks checks, Session session) {
    guardedModel(checks)
        .ifPresent(
            model ->
                checks.beforePublishing(
                    model, planned.placeOf(model), planned.renderer(), session));
  }

  private void writeOrRollBack(
      List<Action.Write> writes, Session session, Checks checks, Predicate<String> approved) {
    CompiledModel model = guardedModel(checks).orElseThrow();
    // A later window, a hook or a snapshot's new versions would change the rows after a writer has
    // offered them.
    boolean offerIsFinal =
        builds(writes).size() == 1
            && builds(writes).get(0).options().hooks().after().isEmpty()
            && !model.isSnapshot();
    var inspected = new AtomicBoolean();
    Consumer<Relation> inspector =
        offered -> {
          if (offerIsFinal) {
            checks.beforePublishing(model, offered, planned.renderer(), session);
            inspected.set(true);
          }
        };
    rows.beginChange();
    try {
      session.transaction(
          () -> {
            writes.forEach(write -> apply(write, session, approved, inspector));
            if (!inspected.get()) {
              guardRows(checks, session);
              context.heldLock().ifPresent(HeldLock::confirm);
            }
          });
    } catch (WarehouseException e) {
      writes.forEach(write -> doubt(write.change(), e));
      throw e;
    }
    writes.forEach(this::committed);
  }

  private void writeByCandidate(
      List<Action.Write> writes, Session session, Checks checks, Predicate<String> approved) {
    catchUp(writes.get(0), session);
    // The planned statements are approved here. Those that are sent read the same rows from the
    // candidate.
    writes.forEach(
        write ->
            target
                .warehouse()
                .preview(write.change(), live)
                .forEach(each -> require(approved, each.sql())));
    try (var candidate =
        new Candidate(target.warehouse(), discreet(session), live, builds(writes))) {
      checks.beforePublishing(
          guardedModel(checks).orElseThrow(), candidate.make(), planned.renderer(), session);
      for (Action.Write write : writes) {
        Change change =
            write.change() instanceof Change.BuildModel build
                ? candidate.publishing(build)
                : write.change();
        write(new Action.Write(change, write.outcome()), session, sql -> true);
      }
    } catch (WarehouseException e) {
      // A second try starts from the first window again, and must see what this one has made.
      outcomeUnknown = true;
      if (Retries.mayPass(e) && hooks().findAny().isPresent()) {
        throw new WarehouseException(
            e.getMessage() + "\nIts hooks may have run, so the build was not repeated");
      }
      throw e;
    }
  }

  private static List<Change.BuildModel> builds(List<Action.Write> writes) {
    return writes.stream()
        .map(Action.Write::change)
        .filter(Change.BuildModel.class::isInstance)
        .map(Change.BuildModel.class::cast)
        .toList();
  }

  private void write(Action.Write write, Session session, Predicate<String> approved) {
    try {
      send(write, session, approved);
    } catch (WarehouseException e) {
      doubt(write.change(), e);
      throw e;
    }
    committed(write);
  }

  /** Commits, unless the session is inside a transaction. */
  void send(Action.Write write, Session session, Predicate<String> approved) {
    rows.beginChange();
    apply(write, session, approved, offered -> {});
  }

  /** Reads the catalog again, if a change may have been made since the plan's snapshot. */
  private void catchUp(Action.Write write, Session session) {
    if (outcomeUnknown) {
      context.heldLock().ifPresent(HeldLock::confirm);
      live = target.warehouse().snapshot(session, schemasOf(write.outcome()));
      outcomeUnknown = false;
    }
  }

  private void apply(
      Action.Write write,
      Session session,
      Predicate<String> approved,
      Consumer<Relation> inspector) {
    catchUp(write, session);
    Optional<StateRow> row = write.outcome().map(StateRow::deployed);
    List<String> recording = row.map(context.journal()::alongside).orElse(List.of());
    Script script =
        Script.executing(
            discreet(session),
            sql -> {
              if (recording.contains(sql)) {
                // The state row is the last statement, so the lock is confirmed just before the
                // commit.
                context.heldLock().ifPresent(HeldLock::confirm);
              } else {
                require(approved, sql);
              }
            },
            losses::add,
            rows::add,
            inspector);
    target.warehouse().apply(write.change(), withoutWhatHooksMake(), recording, script);
  }

  private Session discreet(Session session) {
    Optional<CompiledModel> model = step.id().node().filter(NodeId::isModel).map(target::model);
    return model.isPresent() && context.production().isPresent()
        ? ClassifiedColumns.guarding(
            session, model.get(), target, context.production()::orElseThrow)
        : session;
  }

  void committed(Action.Write write) {
    rows.endChange(write.change());
    write.outcome().map(StateRow::deployed).ifPresent(context.journal()::committed);
  }

  /**
   * After a lost connection a change may have been made. Throws if it must then not be repeated.
   */
  void doubt(Change change, WarehouseException failure) {
    outcomeUnknown |= failure.kind() == WarehouseException.Kind.CONNECTION_LOST;
    if (failure.kind() == WarehouseException.Kind.CONNECTION_LOST && !change.isRepeatable()) {
      throw new WarehouseException(
          failure.getMessage()
              + (hooks().findAny().isPresent() ? "\nThe build and its hooks" : "\nThe append")
              + " may or may not have been made, so it was not repeated. The next deploy goes on from the rows that the table has");
    }
  }

  /**
   * Leaves out the indexes that a seed's {@code post_hook} creates. The hook would fail if the load
   * had restored them.
   */
  private LiveCatalog withoutWhatHooksMake() {
    return planned
        .seedWithHooks(step)
        .map(
            seed ->
                live.withoutWhatIsMadeBy(
                    seed.definition().postHook().stream()
                        .map(hook -> hook.sql(target.dialect().syntax()))
                        .toList(),
                    planned.placeOf(seed)))
        .orElse(live);
  }

  /** A view over a view is only seen in the schema of the one that it reads. */
  private List<SchemaName> schemasOf(Optional<Deployment> outcome) {
    Stream<Relation> views = live.contents().boundViews().stream().map(BoundView::name);
    return outcome
        .map(each -> Stream.concat(Stream.of(each.key().relation()), views))
        .map(names -> names.map(Relation::schemaName).distinct().toList())
        .orElse(live.contents().schemas());
  }

  private static void require(Predicate<String> approved, String sql) {
    if (!approved.test(sql)) {
      throw new WarehouseException(
          "the target now needs a statement that the plan does not have. Make a new plan\n" + sql);
    }
  }

  private String explain(WarehouseException failure) {
    if (failure.kind() == WarehouseException.Kind.CANCELLED) {
      return "cancelled, because " + stop.reason().orElse("the warehouse was told to stop");
    }
    if (Retries.mayPass(failure)) {
      stopIfUnreachable();
    }
    String outcome =
        step.id()
            .node()
            .filter(NodeId::isSeed)
            .map(
                seed ->
                    target.seed(seed).definition().file()
                        + " was not loaded, and its table is as it was: ")
            .orElse("");
    return outcome
        + failure.getMessage()
        + (failure.kind() == WarehouseException.Kind.TIMEOUT
            ? step.id().node().map(target::javaCallsOf).orElse("")
            : "")
        + missingSchema()
            .map(
                schema ->
                    "\nCreate the schema "
                        + schema
                        + ", or set auto_create_schemas = true under the pipeline's target.governance")
            .orElse("");
  }

  /** The step's schema, if the target lacked it and the plan does not create it. */
  private Optional<SchemaName> missingSchema() {
    if (step.needs().stream().anyMatch(need -> need.kind() == StepId.Kind.SCHEMA)) {
      return Optional.empty();
    }
    return step.action().writes().stream()
        .flatMap(write -> write.outcome().stream())
        .map(outcome -> outcome.key().relation().schemaName())
        .filter(schema -> !schema.schema().isEmpty() && !live.has(schema))
        .findFirst();
  }

  /** Otherwise each remaining step would spend its own retries on a server that is gone. */
  private void stopIfUnreachable() {
    try {
      context.heldLock().ifPresent(HeldLock::confirm);
    } catch (WarehouseException e) {
      stop.raise(target + " can no longer be reached. Deploy again to finish the work");
    }
  }
}
