package dev.rocky.doctor;

import dev.rocky.diagnostic.Progress;

/** Prints one line for each check as it ends, and counts the failures. */
final class Checklist {
  private final Progress console;
  private int failures;

  Checklist(Progress console) {
    this.console = console;
  }

  void heading(String text) {
    console.info(text);
  }

  void passed(String check) {
    console.info("  ok       " + check);
  }

  void warned(String check, String advice) {
    console.warn("  warning  " + check + ": " + advice);
  }

  void failed(String check, String reason) {
    failures++;
    console.error("  FAILED   " + check + ": " + reason);
  }

  int failures() {
    return failures;
  }
}
