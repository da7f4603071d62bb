package dev.rocky.testing;

import dev.rocky.compile.CompiledFunction;
import dev.rocky.compile.CompiledModel;
import dev.rocky.compile.SampleSandbox;
import dev.rocky.diagnostic.DiagnosticRenderer;
import dev.rocky.diagnostic.Progress;
import dev.rocky.diagnostic.UserError;
import dev.rocky.project.Project;
import dev.rocky.project.SeedDefinition;
import dev.rocky.warehouse.Relation;
import dev.rocky.warehouse.SchemaName;
import dev.rocky.warehouse.WarehouseException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Fills the local database with what the project reads, and makes the schemas that it writes. */
record LocalSources(
    LocalWarehouse warehouse, LocalNaming naming, TestSite site, SampleSandbox sandbox) {
  /** Runs the sample data, then loads the seeds, and gives a result for each that failed. */
  List<TestResult> load(Project project, Progress console) {
    List<TestResult> results = new ArrayList<>();
    if (!project.sampleData().isEmpty()) {
      results.add(attempt(project.sampleData().get(0).file(), () -> runSampleData(project)));
    }
    site.session().execute("USE " + LocalNaming.HOME + ".main");
    warehouse.sql().setUp().forEach(site.session()::execute);
    makeSchemas(project);
    var loader =
        new SeedLoader(
            project.directory(), warehouse, site.session(), List.of(), site.typeName(), console);
    for (SeedDefinition seed : project.seeds()) {
      results.add(
          attempt(
              seed.name(),
              () -> loader.load(seed, place(seed), hook -> runHook(project, seed, hook, console))));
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
    project.sampleData().forEach(script -> sandbox.run(script, project.data(), site.session()));
  }

  private void makeSchemas(Project project) {
    Stream<Relation> nodes =
        site.target().nodes().values().stream()
            .map(
                node ->
                    node instanceof CompiledModel model
                        ? naming.model(model)
                        : naming.function((CompiledFunction) node));
    List<SchemaName> schemas =
        Stream.concat(nodes, project.seeds().stream().map(this::place))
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

  private Relation place(SeedDefinition seed) {
    return naming.place(site.target().placement().of(seed.target()));
  }

  /** A hook is written for the target, whose roles and tables are not here. */
  private void runHook(Project project, SeedDefinition seed, String hook, Progress console) {
    try {
      sandbox.execute(site.translation().apply(hook), project.data(), site.session());
    } catch (WarehouseException e) {
      String error = DiagnosticRenderer.printable(e.getMessage().lines().findFirst().orElse(""));
      console.warn(
          "A hook of seed " + seed.name() + " was left out, because it fails locally: " + error);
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
