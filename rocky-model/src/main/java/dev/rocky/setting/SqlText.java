package dev.rocky.setting;

import dev.rocky.diagnostic.SourceText;
import dev.rocky.diagnostic.Span;
import java.util.Optional;

/**
 * The SQL in a file: all of it from {@code start}, which is past any front matter.
 *
 * @param source the whole file; empty if it could not be read
 * @param string the TOML string that holds the SQL, if any; {@code source} is then only its content
 */
public record SqlText(SourceText source, int start, Optional<Span> string) {
  public SqlText(SourceText source, int start) {
    this(source, start, Optional.empty());
  }

  public String file() {
    return source.file();
  }

  public String text() {
    return source.text().substring(start);
  }

  /** The place in the file of a range of {@link #text}. */
  public Span span(int from, int to) {
    return string.orElseGet(() -> source.span(start + from, start + to));
  }
}
