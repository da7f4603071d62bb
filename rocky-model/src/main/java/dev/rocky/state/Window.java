package dev.rocky.state;

import java.time.LocalDateTime;

/** A stretch of UTC time that excludes its end. */
public record Window(LocalDateTime start, LocalDateTime end) {
  /** Wide enough for any row. */
  public static final Window ALL_TIME =
      new Window(LocalDateTime.of(1, 1, 1, 0, 0), LocalDateTime.of(9999, 12, 31, 23, 59, 59));
}
