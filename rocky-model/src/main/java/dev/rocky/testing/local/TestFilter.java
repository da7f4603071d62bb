package dev.rocky.testing.local;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;

/**
 * The {@code test} parameter: patterns separated by commas, each {@code SUBJECT#NAME} or one word
 * that may be either. {@code *} and {@code ?} are wildcards, and a leading {@code !} excludes.
 */
public final class TestFilter {

  // An assertion's name, such as composite(a, b), may hold commas of its own.
  private static final Pattern SEPARATOR = Pattern.compile(",(?![^(]*\\))");

  public static final TestFilter ALL = new TestFilter("");

  private final String written;
  private final List<String> wanted = new ArrayList<>();
  private final List<String> unwanted = new ArrayList<>();

  public TestFilter(String written) {
    this.written = written;
    SEPARATOR
        .splitAsStream(written)
        .map(String::strip)
        .filter(pattern -> !pattern.isEmpty())
        .forEach(
            pattern ->
                (pattern.startsWith("!") ? unwanted : wanted).add(pattern.replaceFirst("^!", "")));
  }

  boolean admitsAll() {
    return wanted.isEmpty() && unwanted.isEmpty();
  }

  boolean admits(String subject, String name) {
    return (wanted.isEmpty() || anyMatches(wanted, subject, name))
        && !anyMatches(unwanted, subject, name);
  }

  private static boolean anyMatches(List<String> patterns, String subject, String name) {
    return patterns.stream()
        .anyMatch(
            pattern ->
                matches(pattern, subject)
                    || matches(pattern, name)
                    || (pattern.contains("#")
                        && matches(pattern.replaceFirst("^#", "*#"), subject + "#" + name)));
  }

  private static boolean matches(String pattern, String text) {
    return FilenameUtils.wildcardMatch(text, pattern, IOCase.INSENSITIVE);
  }

  @Override
  public String toString() {
    return written;
  }
}
