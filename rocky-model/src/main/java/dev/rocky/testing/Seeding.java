package dev.rocky.testing;

import dev.rocky.compile.Compilation;
import dev.rocky.compile.CompiledModel;
import dev.rocky.compile.CompiledNode;
import dev.rocky.compile.CompiledTarget;
import dev.rocky.compile.SampleData;
import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.DiagnosticRenderer;
import dev.rocky.diagnostic.Progress;
import dev.rocky.diagnostic.SourceText;
import dev.rocky.diagnostic.UserError;
import dev.rocky.project.Project;
import dev.rocky.project.SeedDefinition;
import dev.rocky.project.Strategy;
import dev.rocky.sql.SqlSyntax;
import dev.rocky.warehouse.Database;
import dev.rocky.warehouse.Relation;
import dev.rocky.warehouse.Session;
import dev.rocky.warehouse.WarehouseException;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The {@code seed} goal: loads a project's data files on its targets.
 *
 * @param open connects to a target
 */
public record Seeding(
    Compilation compilation, Function<CompiledTarget, Database> open, Progress console) {

  /** Loads every seed that can be loaded, then throws {@link UserError} if one could not be. */
  public void loadSeeds() {
    load(List.of());
  }

  /** As {@link #loadSeeds}, after {@code data/seed.sql}. Refused unless every target is DuckDB. */
  public void loadSampleDataAndSeeds() {
    for (CompiledTarget target : compilation.targets()) {
      if (target.dialect().syntax() != SqlSyntax.DUCKDB) {
        throw new UserError(
            "Sample data is only for DuckDB, and %s is not that. Choose a DuckDB adapter with target, or leave sampleData out."
                .formatted(target.adapter()));
      }
    }
    if (compilation.project().data().sampleData().isEmpty()) {
      throw new UserError("There is no data/seed.sql. Add it, or leave sampleData out.");
    }
    load(compilation.project().data().sampleData());
  }

  private void load(List<SourceText> sampleData) {
    Project project = compilation.project();
    if (compilation.targets().isEmpty()
        || errors().anyMatch(error -> error.span().file().equals(Project.FILE))) {
      throw new UserError(
          "Nothing was loaded, because " + Project.FILE + " has errors. See above.");
    }
    boolean complete =
        errors().noneMatch(error -> error.code() == Code.E511 || isAboutSeeds(error));
    if (sampleData.isEmpty() && project.seeds().isEmpty()) {
      console.info("There is no seed to load");
    } else {
      for (CompiledTarget target : compilation.targets()) {
        complete &= load(target, sampleData);
      }
    }
    if (!complete) {
      throw new UserError("Not every seed was loaded. See above.");
    }
  }

  private boolean load(CompiledTarget target, List<SourceText> sampleData) {
    Project project = compilation.project();
    try (Database database = open.apply(target);
        Session session = database.session()) {
      for (SourceText script : sampleData) {
        SampleData.runOnTarget(script, session);
        console.info("Ran " + script.file() + " on " + target.adapter());
      }
      var loader =
          new SeedLoader(
              project.directory(),
              target.warehouse(),
              session,
              views(target),
              UnaryOperator.identity(),
              console);
      int loaded = 0;
      int tried = 0;
      for (SeedDefinition seed : project.seeds()) {
        String position = "[" + ++tried + "/" + project.seeds().size() + "] ";
        try {
          target
              .seed(seed.id())
              .error()
              .ifPresent(
                  error -> {
                    throw new UserError(error);
                  });
          Relation place = target.placement().of(seed.target());
          target.warehouse().checkCatalog(place);
          int rows = loader.load(seed, place, session::execute);
          console.info(
              position + "Loaded " + rows + (rows == 1 ? " row" : " rows") + " into " + place);
          loaded++;
        } catch (UserError e) {
          (position + e.getMessage())
              .lines()
              .map(DiagnosticRenderer::printable)
              .forEach(console::error);
        }
      }
      if (tried > 0) {
        console.info(
            "Loaded "
                + loaded
                + " of "
                + tried
                + (tried == 1 ? " seed" : " seeds")
                + " on "
                + target.adapter());
      }
      return loaded == tried;
    } catch (WarehouseException e) {
      throw new UserError("Loading on " + target.adapter() + " failed: " + e.getMessage());
    }
  }

  private Stream<Diagnostic> errors() {
    return compilation.diagnostics().stream()
        .filter(error -> error.isError() && error.subject() == null);
  }

  private static boolean isAboutSeeds(Diagnostic error) {
    return ("/" + error.span().file()).contains("/seeds/");
  }

  private static List<Relation> views(CompiledTarget target) {
    return target.nodes().values().stream()
        .filter(
            node ->
                node instanceof CompiledModel model && model.strategy() instanceof Strategy.View)
        .map(CompiledNode::relation)
        .toList();
  }
}
