package dev.rocky.warehouse.dialect;

import org.jspecify.annotations.Nullable;

/**
 * What a warehouse says of a function or a model before anything is sent to it.
 *
 * @param part the setting to point at
 * @param suggestion the hint
 */
public record WarehouseFinding(
    Level level, Part part, String message, @Nullable String suggestion) {
  /** How much a finding weighs. */
  public enum Level {
    /** The warehouse cannot create it. */
    REFUSAL,
    /** It is created without the setting. */
    NOTICE
  }

  /** The parts of a definition. */
  public enum Part {
    NAME,
    TARGET,
    ARGUMENTS,
    RETURNS,
    /** A function's body or a model's query. */
    BODY,
    DESCRIPTION,
    DETERMINISTIC,
    GRANTS,
    STRATEGY
  }

  public static WarehouseFinding refusal(Part part, String message, String suggestion) {
    return new WarehouseFinding(Level.REFUSAL, part, message, suggestion);
  }

  public static WarehouseFinding notice(Part part, String message) {
    return new WarehouseFinding(Level.NOTICE, part, message, null);
  }
}
