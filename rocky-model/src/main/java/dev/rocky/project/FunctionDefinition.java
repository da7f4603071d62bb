package dev.rocky.project;

import dev.rocky.diagnostic.NodeId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * One function, with its directories' defaults applied.
 *
 * @param name placed at the {@code name} key, else at the start of the sidecar
 * @param body the whole SQL file, with any final {@code ;}
 * @param returns as the warehouse spells it; empty text if it is missing, which is an error
 * @param targetFromDefaults whether {@code _defaults.toml} gives the target, so that a bare call is
 *     the intended style
 * @param grants absent means that grants are left alone
 */
public record FunctionDefinition(
    Located<String> name,
    SqlText body,
    String settingsFile,
    List<Argument> arguments,
    Located<String> returns,
    Optional<String> description,
    Optional<Located<Boolean>> deterministic,
    Target target,
    boolean targetFromDefaults,
    boolean strict,
    Optional<Located<List<String>>> grants,
    boolean publish,
    boolean declassifies,
    List<FunctionTest> tests) {

  /**
   * One declared argument.
   *
   * @param defaultValue SQL; the loader does not look inside it
   * @param optional whether a NULL here reaches the body of a strict function
   */
  public record Argument(
      Located<String> name,
      Located<String> type,
      Optional<Located<String>> defaultValue,
      boolean optional) {}

  public NodeId id() {
    return NodeId.function(name.value());
  }

  /** The fewest arguments that a call may pass. */
  public int requiredArguments() {
    return (int) arguments.stream().filter(each -> each.defaultValue().isEmpty()).count();
  }

  /** All that the check of a call may depend on. While it stays, callers are not checked again. */
  public List<String> seenByCallers() {
    return List.of(
        signature(),
        settingsFile,
        target.catalogName().orElse(""),
        target.schemaName().orElse(""),
        target.name().value(),
        Boolean.toString(targetFromDefaults),
        Boolean.toString(declassifies));
  }

  /** Such as {@code grams_to_kg(grams BIGINT) RETURNS DOUBLE}. */
  public String signature() {
    return arguments.stream()
        .map(
            each ->
                each.name().value()
                    + " "
                    + each.type().value()
                    + each.defaultValue().map(sql -> " DEFAULT " + sql.value()).orElse(""))
        .collect(Collectors.joining(", ", name.value() + "(", ") RETURNS " + returns.value()));
  }
}
