package dev.rocky.setting;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds {@code ${VAR}} and {@code ${VAR:-default}} in a text. */
public final class EnvironmentMarkers {
  /** The first group is the name, and the second the default. */
  public static final Pattern PATTERN = Pattern.compile("\\$\\{([^${}:\\n]++)(?::-([^}]*+))?}");

  private EnvironmentMarkers() {}

  public static List<MatchResult> in(String text) {
    return text.contains("${") ? PATTERN.matcher(text).results().toList() : List.of();
  }
}
