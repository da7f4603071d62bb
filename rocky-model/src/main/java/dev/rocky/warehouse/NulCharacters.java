package dev.rocky.warehouse;

import java.util.List;
import java.util.stream.Stream;

/** Refuses the one character that cuts a statement short on its way to the warehouse. */
public final class NulCharacters {
  private NulCharacters() {}

  public static List<Finding> in(Dialect dialect, FunctionSpec function) {
    return Stream.concat(
            in(dialect, Finding.Part.BODY, function.body().tokens().sql()),
            in(dialect, Finding.Part.DESCRIPTION, function.description().orElse("")))
        .toList();
  }

  private static Stream<Finding> in(Dialect dialect, Finding.Part part, String text) {
    return text.indexOf(0) < 0
        ? Stream.empty()
        : Stream.of(
            Finding.refusal(
                part,
                dialect.displayName() + " cannot store a NUL character (U+0000)",
                "remove it"));
  }
}
