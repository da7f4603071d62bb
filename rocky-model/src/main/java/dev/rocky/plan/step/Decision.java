package dev.rocky.plan.step;

/** What to do with one node, and why. */
public record Decision(Action action, String reason) {
  public static final Decision PASS = new Decision(new Action.Pass(), "");

  public static Decision keep(String reason) {
    return new Decision(new Action.Keep(), reason);
  }

  public static Decision refuse(String reason) {
    return new Decision(new Action.Refuse(), reason);
  }
}
