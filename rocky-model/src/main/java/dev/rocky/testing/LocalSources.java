package dev.rocky.testing;

import dev.rocky.compile.CompiledSeed;
import dev.rocky.compile.SampleSandbox;
import dev.rocky.diagnostic.DiagnosticRenderer;
import dev.rocky.diagnostic.Progress;
import dev.rocky.diagnostic.Span;
import dev.rocky.diagnostic.UserError;
import dev.rocky.project.Hook;
import dev.rocky.project.Project;
import dev.rocky.project.ProjectData;
import dev.rocky.project.seed.SeedTable;
import dev.rocky.warehouse.Change;
import dev.rocky.warehouse.LiveCatalog;
import dev.rocky.warehouse.ProjectViews;
import dev.rocky.warehouse.Relation;
import dev.rocky.warehouse.SchemaName;
import dev.rocky.warehouse.Script;
import dev.rocky.warehouse.WarehouseException;
import java.util.ArrayList;
import java.util.List;

/** Fills the local database with what the project reads, and makes the schemas that it writes. */
record LocalSources(
    LocalWarehouse warehouse, LocalNaming naming, TestSite site, SampleSandbox sandbox) {
  /** Runs the sample data, then loads the seeds, and gives a result for each that failed. */
  List<TestResult> load(Project project, Progress console) {
    List<TestResult> results = new ArrayList<>();
    if (!project.data().sampleData().isEmpty()) {
      results.add(attempt(project.data().sampleData().get(0).file(), () -> runSampleData(project)));
    }
    site.session().execute("USE " + LocalNaming.HOME + ".main");
    warehouse.sql().setUp().forEach(site.session()::execute);
    makeSchemas();
    for (CompiledSeed seed : site.target().seeds()) {
      results.add(attempt(seed.name(), () -> load(seed, project.data(), console)));
    }
    naming.learnSources(site.session());
    results.removeIf(result -> result.status() == TestResult.Status.PASSED);
    return results;
  }

  /**
   * Models may read any file or address. So sample data that the compile has run confined, and seen
   * to stay in its scope, leaves the database free for them.
   */
  private void runSampleData(Project project) {
    if (!site.target().sources().areSampled()) {
      sandbox.confine(project.data(), site.session());
    }
    project
        .data()
        .sampleData()
        .forEach(script -> sandbox.run(script, project.data(), site.session()));
  }

  private void makeSchemas() {
    List<SchemaName> schemas =
        site.target().nodes().values().stream()
            .map(naming::of)
            .map(Relation::schemaName)
            .distinct()
            .toList();
    schemas.stream()
        .map(SchemaName::catalog)
        .distinct()
        .forEach(
            catalog -> site.session().execute("ATTACH IF NOT EXISTS ':memory:' AS " + catalog));
    schemas.forEach(
        schema ->
            site.session().execute("CREATE SCHEMA IF NOT EXISTS " + site.dialect().render(schema)));
  }

  private void load(CompiledSeed seed, ProjectData project, Progress console) {
    seed.error()
        .or(seed::refusal)
        .ifPresent(
            problem -> {
              throw new UserError(problem);
            });
    SeedTable table = seed.table().orElseThrow();
    table.doubts().forEach(doubt -> console.warn(DiagnosticRenderer.printable(doubt)));
    seed.definition().preHook().forEach(hook -> runHook(seed, hook, project, console));
    try {
      var load =
          new Change.LoadRows(
              naming.seed(seed),
              seed.columns(site.dialect(), site.typeName()),
              table.rows(),
              ProjectViews.NONE);
      warehouse.apply(
          load, LiveCatalog.empty(site.dialect()), List.of(), Script.executing(site.session()));
    } catch (WarehouseException e) {
      throw new UserError(
          Span.startOf(seed.definition().file()), seed.id() + " was not loaded: " + e.getMessage());
    }
    seed.definition().postHook().forEach(hook -> runHook(seed, hook, project, console));
  }

  /** A hook is written for the target, whose roles and tables are not here. */
  private void runHook(CompiledSeed seed, Hook hook, ProjectData project, Progress console) {
    try {
      sandbox.execute(
          site.translation().apply(hook.sql(site.target().dialect().syntax())),
          project,
          site.session());
    } catch (WarehouseException | UserError e) {
      String error =
          hook.redactor().apply(String.valueOf(e.getMessage())).lines().findFirst().orElse("");
      console.warn(
          "A hook of "
              + seed.id()
              + " was left out, because it fails locally: "
              + DiagnosticRenderer.printable(error));
    }
  }

  private static TestResult attempt(String name, Runnable loading) {
    return TestResult.of(
        TestResult.Kind.BUILD,
        name,
        name,
        () -> {
          try {
            loading.run();
            return Verdict.PASSED;
          } catch (UserError e) {
            return Verdict.failed("" + e.getMessage());
          }
        });
  }
}
