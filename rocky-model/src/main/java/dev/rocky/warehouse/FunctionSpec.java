package dev.rocky.warehouse;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A function as a warehouse is to create it.
 *
 * @param body one expression with no final {@code ;}, its calls and reads already qualified
 * @param grants absent means that grants are left alone
 */
public record FunctionSpec(
    Relation name,
    List<Argument> arguments,
    String returns,
    String body,
    Optional<Boolean> deterministic,
    Optional<String> description,
    boolean strict,
    Optional<List<String>> grants) {

  /**
   * One argument.
   *
   * @param optional whether a NULL here reaches the body of a strict function
   */
  public record Argument(
      String name, String type, Optional<String> defaultValue, boolean optional) {}

  public List<String> argumentNames() {
    return arguments.stream().map(Argument::name).toList();
  }

  public List<String> argumentTypes() {
    return arguments.stream().map(Argument::type).toList();
  }

  /** A copy under a scratch name, which nobody is granted. */
  public FunctionSpec scratchCopy(Relation other) {
    return new FunctionSpec(
        other, arguments, returns, body, deterministic, description, strict, Optional.empty());
  }

  FunctionSpec describedAs(String text) {
    return new FunctionSpec(
        name, arguments, returns, body, deterministic, Optional.of(text), strict, grants);
  }

  /** How many arguments have a default. */
  public int defaults() {
    return (int) arguments.stream().filter(each -> each.defaultValue().isPresent()).count();
  }

  /** This function with the type names that {@link Dialect#localType} gives for the dialect. */
  public FunctionSpec withLocalTypes(Dialect written) {
    List<Argument> local =
        arguments.stream()
            .map(
                each ->
                    new Argument(
                        each.name(),
                        written.localType(each.type()),
                        each.defaultValue(),
                        each.optional()))
            .toList();
    return new FunctionSpec(
        name, local, written.localType(returns), body, deterministic, description, strict, grants);
  }

  /**
   * Makes an expression obey {@code strict}, in the same way on every warehouse. The result ends in
   * a line break, in case the expression ends in a comment.
   *
   * @param reference spells the argument at an index
   */
  public String guarded(String expression, IntFunction<String> reference) {
    String anyNull =
        IntStream.range(0, arguments.size())
            .filter(index -> strict && !arguments.get(index).optional())
            .mapToObj(index -> reference.apply(index) + " IS NULL")
            .collect(joining(" OR "));
    return anyNull.isEmpty()
        ? expression + "\n"
        : "CASE WHEN " + anyNull + " THEN NULL ELSE (" + expression + "\n) END\n";
  }
}
