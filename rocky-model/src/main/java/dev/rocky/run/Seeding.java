package dev.rocky.run;

import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.compile.select.Selection;
import dev.rocky.compile.source.SampleData;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.SourceText;
import dev.rocky.diagnostic.UserError;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.plan.step.StepId;
import dev.rocky.project.Project;
import dev.rocky.sql.Feature;
import java.util.List;
import java.util.stream.Stream;

/**
 * The {@code seed} goal: a deploy of seeds alone, which loads them whether or not they have
 * changed.
 */
public record Seeding(Targets targets, Compilation compilation, int threads) {
  /** Has {@code data/seed.sql} run on each target, under its lock and before it is read. */
  public void startWithSampleData() {
    for (CompiledTarget target : compilation.targets()) {
      if (!target.dialect().syntax().has(Feature.RUNS_SAMPLE_DATA)) {
        throw new UserError(
            "Sample data is only for DuckDB, and %s is not that. Choose a DuckDB adapter with target, or leave sampleData out."
                .formatted(target.adapter()));
      }
    }
    List<SourceText> scripts = compilation.project().data().sampleData();
    if (scripts.isEmpty()) {
      throw new UserError("There is no data/seed.sql. Add it, or leave sampleData out.");
    }
    if (!targets.release().destination().isProduction()) {
      throw new UserError(
          "Nothing was loaded: data/seed.sql names its own tables, so it cannot go to a branch or shadow. Leave sampleData out.");
    }
    requireValidSettings();
    for (CompiledTarget target : compilation.targets()) {
      targets.openAfter(
          target,
          session -> {
            for (SourceText script : scripts) {
              SampleData.runOnTarget(script, session);
              targets.console().info("Ran " + script.file() + " on " + target.adapter());
            }
          });
    }
  }

  /**
   * Loads every chosen seed that can be loaded, then throws {@link UserError} if one could not be.
   */
  public void load(Selection selection, PlanOptions options) {
    requireValidSettings();
    Selection seeds = selection.seeds(compilation);
    if (seeds.nodes().isEmpty()) {
      targets.console().info("There is no seed to load");
    }
    // A hook may count on the seeds before its own.
    boolean inOrder = compilation.seeds().stream().anyMatch(seed -> seed.definition().hasHooks());
    RunResult run =
        new Deploy(targets, Checks.NONE, inOrder ? 1 : threads)
            .run(compilation, seeds, options.as(PlanOptions.Goal.SEED));
    compilation.targets().forEach(target -> summarise(target, run));
    if (!run.succeeded()
        || errors().anyMatch(error -> ("/" + error.span().file()).contains("/seeds/"))) {
      throw new UserError("Not every seed was loaded. See above.");
    }
  }

  private void summarise(CompiledTarget target, RunResult run) {
    List<Result> tried =
        run.results().stream()
            .filter(result -> result.id().adapter().equals(target.adapter().name()))
            .toList();
    if (!tried.isEmpty()) {
      long loaded = tried.stream().filter(Result::succeeded).count();
      targets
          .console()
          .info(
              "Loaded %d of %s on %s"
                  .formatted(loaded, StepId.Kind.SEED.counted(tried.size()), target.adapter()));
    }
  }

  private void requireValidSettings() {
    if (compilation.targets().isEmpty()
        || errors().anyMatch(error -> error.span().file().equals(Project.FILE))) {
      throw new UserError(
          "Nothing was loaded, because " + Project.FILE + " has errors. See above.");
    }
  }

  /** The errors that belong to no node, and so fail no step. */
  private Stream<Diagnostic> errors() {
    return compilation.diagnostics().stream()
        .filter(error -> error.isError() && error.subject() == null);
  }
}
