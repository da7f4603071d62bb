package dev.rocky.maven;

import dev.rocky.compile.Compilation;
import dev.rocky.compile.select.Selection;
import dev.rocky.compile.select.SelectionRequest;
import dev.rocky.diagnostic.UserError;
import dev.rocky.output.PlanJson;
import dev.rocky.output.RunJson;
import dev.rocky.plan.SavedPlan;
import dev.rocky.run.Checks;
import dev.rocky.run.Deploy;
import dev.rocky.run.RunResult;
import dev.rocky.run.Targets;
import dev.rocky.testing.DeployChecks;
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
public final class DeployMojo extends PlanningMojo {
  /**
   * A {@code plan.json} to apply. It supplies the selection and the other choices. It is refused if
   * it is an offline preview, or if the project or the target has changed since it was made.
   */
  @Parameter(property = "rocky.plan")
  private @Nullable File plan;

  /**
   * Runs each model's data assertions on the target once it is built. A failure blocks what is
   * downstream.
   */
  @Parameter(property = "rocky.assertions", defaultValue = "false")
  private boolean assertions;

  private Optional<SavedPlan> saved = Optional.empty();

  @Override
  void run() {
    RunResult result;
    try {
      saved = Optional.ofNullable(plan).map(file -> PlanJson.read(file.toPath()));
      saved.ifPresent(each -> each.requireAgreement(givenOptions()));
      result = deploy();
    } catch (UserError e) {
      RunJson.writeRefusal(String.valueOf(e.getMessage()), outputDirectory());
      throw e;
    }
    if (!result.succeeded()) {
      throw new UserError("The deploy failed: " + result.firstFailure());
    }
    failOnErrors();
  }

  @Override
  Selection choose(Compilation compilation) {
    if (saved.isEmpty()) {
      return super.choose(compilation);
    }
    Selection planned = saved.get().selection();
    saved.get().requireSameProject(compilation);
    if (!selectionRequest().equals(SelectionRequest.NONE)
        && !super.choose(compilation).nodes().equals(planned.nodes())) {
      throw new UserError(
          "The plan is refused, because the given selection is not the one that it was made for. Leave the selection out, or make a new plan.");
    }
    return planned;
  }

  private RunResult deploy() {
    Targets targets =
        connect(
            saved.map(each -> each.options().destination()).orElseGet(this::destination),
            Targets.Access.CHANGE);
    return targets
        .stop()
        .raisedByShutdownDuring(
            () -> {
              try (targets) {
                var deploy = new Deploy(targets, checks(), threads());
                RunResult result =
                    saved
                        .map(each -> deploy.apply(compilation(), each))
                        .orElseGet(() -> deploy.run(compilation(), selection(), options()));
                RunJson.write(result, outputDirectory());
                if (!result.results().isEmpty() || !compilation().hasErrors()) {
                  console().info(result.summary());
                }
                return result;
              }
            });
  }

  private Checks checks() {
    return assertions
        ? DeployChecks.gateAndAssertions(
            selectionRequest().followsState()
                ? DeployChecks.Asserted.AFFECTED_AND_NEW
                : DeployChecks.Asserted.AFFECTED,
            console())
        : DeployChecks.gate(console());
  }
}
