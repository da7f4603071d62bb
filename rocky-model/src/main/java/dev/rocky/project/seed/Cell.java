package dev.rocky.project.seed;

import dev.rocky.diagnostic.Span;
import dev.rocky.diagnostic.UserError;
import org.apache.commons.lang3.StringUtils;

/** One value of a seed, with what a message needs to point at it. */
record Cell(String file, int line, String column, String value) {
  private static final int LONGEST_SHOWN = 40;

  UserError error(String problem) {
    return new UserError(place(), describe(problem));
  }

  String doubt(String problem) {
    return place() + " " + describe(problem);
  }

  private Span place() {
    return new Span(file, line, 1, 0);
  }

  private String describe(String problem) {
    return StringUtils.abbreviate(value, LONGEST_SHOWN)
        + " in column "
        + column
        + " "
        + problem
        + ".";
  }
}
