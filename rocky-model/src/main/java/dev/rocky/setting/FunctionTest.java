package dev.rocky.setting;

import dev.rocky.diagnostic.Span;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One {@code [[test]]} of a function.
 *
 * @param name as written, else {@code case 1}, {@code case 2} and so on
 * @param arguments one for each declared argument, in order, with defaults and NULLs filled in
 * @param targetOnly whether it has {@code on = "target"}
 */
public record FunctionTest(
    String name, Span span, List<TestValue> arguments, Expectation expected, boolean targetOnly) {

  /** The SQL among the arguments and in the expected value. */
  public List<Located<String>> expressions() {
    Stream<TestValue> result =
        expected instanceof Returns returns ? Stream.of(returns.value()) : Stream.empty();
    return Stream.concat(arguments.stream(), result).flatMap(TestValue::expressions).toList();
  }

  /** What the call must do. */
  public sealed interface Expectation {}

  /** It gives this value, or a number at most {@code tolerance} away. */
  public record Returns(TestValue value, Optional<BigDecimal> tolerance) implements Expectation {}

  /** It fails with a message that holds this text. */
  public record Fails(String messagePart) implements Expectation {}
}
