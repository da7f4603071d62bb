package dev.rocky.plan;

import dev.rocky.diagnostic.Severity;
import java.util.List;

/** What all targets of one plan share. Each adds its own to {@code notices}. */
record PlanRequest(
    String id, Deployment.Owner owner, PlanOptions options, List<Plan.Notice> notices) {
  void inform(String text) {
    notices.add(new Plan.Notice(Severity.INFO, text));
  }

  void warn(String text) {
    notices.add(new Plan.Notice(Severity.WARNING, text));
  }
}
