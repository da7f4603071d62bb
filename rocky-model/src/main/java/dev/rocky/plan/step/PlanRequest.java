package dev.rocky.plan.step;

import dev.rocky.diagnostic.Severity;
import dev.rocky.state.Deployment;
import java.util.List;

/** What all targets of one plan share. Each adds its own to {@code notices}. */
public record PlanRequest(
    String id, Deployment.Owner owner, PlanOptions options, List<Plan.Notice> notices) {
  public void inform(String text) {
    notices.add(new Plan.Notice(Severity.INFO, text));
  }

  public void warn(String text) {
    notices.add(new Plan.Notice(Severity.WARNING, text));
  }
}
