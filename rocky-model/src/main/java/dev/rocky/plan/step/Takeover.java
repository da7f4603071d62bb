package dev.rocky.plan.step;

/** Why an unrecorded table becomes the project's without {@code adopt}. */
public enum Takeover {
  /** It had no rows when the plan was made. */
  EMPTY,
  /** It already has the rows of the seed's file. */
  SAME_ROWS
}
