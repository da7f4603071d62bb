package dev.rocky.project.file;

/** Text that Java decodes by the locale: the names of files, and the command line. */
public final class NativeText {
  /** What to do about garbled text, for the end of a message. */
  public static final String HINT = "run Maven in a UTF-8 locale, such as with LC_ALL=C.UTF-8";

  private NativeText() {}

  /**
   * Whether Java met bytes that the locale has no character for, such as any accent under ASCII.
   */
  public static boolean isGarbled(String text) {
    return text.indexOf('\uFFFD') >= 0;
  }
}
