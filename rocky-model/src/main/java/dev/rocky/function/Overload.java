package dev.rocky.function;

import dev.rocky.setting.Located;
import java.util.List;
import java.util.Optional;

/**
 * One definition of a function, with its directories' defaults applied.
 *
 * @param strict whether a NULL argument gives NULL
 * @param declassifies whether the result drops the classification of the arguments
 */
public record Overload(
    String settingsFile,
    Signature signature,
    Body body,
    boolean strict,
    Optional<Located<Boolean>> deterministic,
    boolean declassifies,
    Metadata metadata) {

  public Located<String> name() {
    return signature.name();
  }

  public List<Parameter> parameters() {
    return signature.parameters();
  }

  /** For the hint of a message about a call. */
  public String declaration() {
    return "declared in " + settingsFile + " as " + signature.label();
  }
}
