package dev.rocky.maven.base;

import dev.rocky.compile.select.SelectedProject;
import dev.rocky.diagnostic.UserError;
import dev.rocky.maven.support.CompileSummary;
import dev.rocky.output.RunJson;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.run.Checks;
import dev.rocky.run.Deploy;
import dev.rocky.run.RunResult;
import dev.rocky.run.Targets;
import dev.rocky.testing.gate.DeployChecks;

/** A goal that builds models on the target, and writes {@code run.json}. */
public abstract class BuildingMojo extends PlanningMojo {
  /** Opens the targets, which the goal then closes. */
  protected abstract Targets open();

  /** Runs once the targets are open, so that {@code state=target} is read under their lock. */
  protected abstract SelectedProject compileFor(Targets targets);

  protected abstract RunResult build(Deploy deploy, SelectedProject project, Targets targets);

  private record Built(SelectedProject project, RunResult result) {}

  @Override
  protected final void run() {
    Built built;
    try {
      Targets targets = open();
      built = targets.stop().raisedByShutdownDuring(() -> buildOn(targets));
    } catch (UserError e) {
      RunJson.writeRefusal(e.getMessage(), outputDirectory());
      throw e;
    }
    if (!built.result().succeeded()) {
      throw new UserError(
          "The " + execution().getGoal() + " failed: " + built.result().firstFailure());
    }
    CompileSummary.failOnErrors(built.project().diagnostics());
  }

  private Built buildOn(Targets targets) {
    try (targets) {
      SelectedProject project = compileFor(targets);
      RunResult result = build(new Deploy(targets, checks(), threads()), project, targets);
      RunJson.write(result, targets.release(), outputDirectory());
      if (!result.results().isEmpty() || !project.compilation().hasErrors()) {
        console().info(result.summary());
      }
      return new Built(project, result);
    }
  }

  /** Asked once the targets are open. */
  protected PlanOptions.Assertions assertionsToRun() {
    return givenOptions().assertions();
  }

  private Checks checks() {
    return switch (assertionsToRun()) {
      case NONE -> DeployChecks.gate(console());
      case AFFECTED -> DeployChecks.gateAndAssertions(DeployChecks.Asserted.AFFECTED, console());
      case AFFECTED_AND_NEW ->
          DeployChecks.gateAndAssertions(DeployChecks.Asserted.AFFECTED_AND_NEW, console());
    };
  }
}
