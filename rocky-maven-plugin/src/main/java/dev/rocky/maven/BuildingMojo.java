package dev.rocky.maven;

import dev.rocky.diagnostic.UserError;
import dev.rocky.output.RunJson;
import dev.rocky.run.Checks;
import dev.rocky.run.Deploy;
import dev.rocky.run.RunResult;
import dev.rocky.run.Targets;
import dev.rocky.testing.gate.DeployChecks;
import org.apache.maven.plugins.annotations.Parameter;

/** A goal that builds models on the target, and writes {@code run.json}. */
abstract class BuildingMojo extends PlanningMojo {
  /**
   * Runs each model's data assertions on the target once it is built. A failure blocks what is
   * downstream.
   */
  @Parameter(property = "rocky.assertions", defaultValue = "false")
  private boolean assertions;

  /** Opens the targets, which the goal then closes. */
  abstract Targets open();

  abstract RunResult build(Deploy deploy);

  @Override
  final boolean isConnected() {
    return true;
  }

  @Override
  final void run() {
    RunResult result;
    try {
      Targets targets = open();
      result = targets.stop().raisedByShutdownDuring(() -> buildOn(targets));
    } catch (UserError e) {
      RunJson.writeRefusal(String.valueOf(e.getMessage()), outputDirectory());
      throw e;
    }
    if (!result.succeeded()) {
      throw new UserError("The " + execution().getGoal() + " failed: " + result.firstFailure());
    }
    failOnErrors();
  }

  private RunResult buildOn(Targets targets) {
    try (targets) {
      RunResult result = build(new Deploy(targets, checks(), threads()));
      RunJson.write(result, outputDirectory());
      if (!result.results().isEmpty() || !compilation().hasErrors()) {
        console().info(result.summary());
      }
      return result;
    }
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
