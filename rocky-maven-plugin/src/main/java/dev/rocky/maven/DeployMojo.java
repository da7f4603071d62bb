package dev.rocky.maven;

import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.select.SelectedProject;
import dev.rocky.compile.select.Selection;
import dev.rocky.diagnostic.UserError;
import dev.rocky.maven.base.BuildingMojo;
import dev.rocky.output.PlanJson;
import dev.rocky.plan.preview.SavedPlan;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.run.Deploy;
import dev.rocky.run.RunResult;
import dev.rocky.run.Targets;
import dev.rocky.state.Destination;
import java.io.File;
import java.util.Optional;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/**
 * Loads new and changed seeds, creates the functions and builds the models on each pipeline's
 * target, in dependency order. A failure takes down only what depends on it; the rest is built, and
 * the goal fails at the end.
 */
@Mojo(
    name = "deploy",
    defaultPhase = LifecyclePhase.DEPLOY,
    requiresProject = false,
    threadSafe = true)
public final class DeployMojo extends BuildingMojo {
  /**
   * A {@code plan.json} to apply. It supplies the selection and the other choices. It is refused if
   * it is an offline preview, or if the project or the target has changed since it was made.
   */
  @Parameter(property = "rocky.plan")
  private @Nullable File plan;

  private Optional<SavedPlan> saved = Optional.empty();

  @Override
  protected Targets open() {
    saved = Optional.ofNullable(plan).map(file -> PlanJson.read(file.toPath()));
    saved.ifPresent(each -> each.requireAgreement(givenOptions()));
    Destination destination =
        saved.map(each -> each.options().destination()).orElseGet(this::destination);
    return warningOfNewerVersions(connect(destination, Targets.Access.CHANGE));
  }

  @Override
  protected SelectedProject compileFor(Targets targets) {
    return compile(
        compilation ->
            saved
                .map(each -> planned(each, compilation, targets))
                .orElseGet(() -> selectedToBuild(compilation, targets)));
  }

  @Override
  protected PlanOptions.Assertions assertionsToRun() {
    return saved.map(each -> each.assertionsWith(givenOptions())).orElseGet(super::assertionsToRun);
  }

  @Override
  protected RunResult build(Deploy deploy, SelectedProject project, Targets targets) {
    Compilation compilation = project.compilation();
    return saved
        .map(each -> deploy.apply(compilation, each))
        .orElseGet(
            () -> deploy.run(compilation, project.selection(), options(compilation, targets)));
  }

  private Selection planned(SavedPlan plan, Compilation compilation, Targets targets) {
    plan.requireSameProject(compilation);
    if (selectionRequest().choosesSome()
        && !selectedToBuild(compilation, targets).nodes().equals(plan.selection().nodes())) {
      throw new UserError(
          "The plan is refused, because the given selection is not the one that it was made for. Leave the selection out, or make a new plan.");
    }
    return plan.selection();
  }
}
