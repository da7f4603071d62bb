package dev.rocky.warehouse.dialect;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** Names from a resource file, one to a line, matched without regard to case. */
public final class WordList {
  private final Set<String> words;

  /** Reads the file beside the class. Lines that start with {@code #} are comments. */
  public WordList(Class<?> neighbour, String file) {
    this.words =
        Resources.text(neighbour, file)
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .map(line -> line.strip().toLowerCase(Locale.ROOT))
            .collect(Collectors.toUnmodifiableSet());
  }

  public boolean contains(String word) {
    return words.contains(word.toLowerCase(Locale.ROOT));
  }
}
