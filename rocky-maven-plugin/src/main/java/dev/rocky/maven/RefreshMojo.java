package dev.rocky.maven;

import dev.rocky.plan.step.PlanOptions;
import dev.rocky.run.Deploy;
import dev.rocky.run.RunResult;
import dev.rocky.run.Targets;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Builds the rows of tables with the code that is live: the scheduled run. It changes no function,
 * view or seed, and builds nothing if code that it needs differs from what was deployed.
 */
@Mojo(name = "refresh", requiresProject = false, threadSafe = true)
public final class RefreshMojo extends BuildingMojo {
  @Override
  Targets open() {
    return connect(destination(), Targets.Access.CHANGE);
  }

  @Override
  RunResult build(Deploy deploy) {
    return deploy.run(compilation(), selection(), options().as(PlanOptions.Goal.REFRESH));
  }
}
