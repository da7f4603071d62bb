package dev.rocky.project.file;

import dev.rocky.diagnostic.SourceText;

/** Evens out the ways in which editors save the same text. */
public final class SavedText {
  private SavedText() {}

  /** The text without a byte order mark, and with {@code \n} line ends. */
  public static SourceText of(String file, String saved) {
    String text = saved.startsWith("\uFEFF") ? saved.substring(1) : saved;
    return new SourceText(file, text.replace("\r\n", "\n").replace('\r', '\n'));
  }
}
