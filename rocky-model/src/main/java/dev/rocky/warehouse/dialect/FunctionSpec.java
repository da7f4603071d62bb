package dev.rocky.warehouse.dialect;

import static java.util.stream.Collectors.joining;

import dev.rocky.diagnostic.Span;
import dev.rocky.function.Parameter;
import dev.rocky.function.ResultType;
import dev.rocky.function.Signature;
import dev.rocky.setting.Located;
import dev.rocky.warehouse.name.Relation;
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
    Signature signature,
    ResolvedBody body,
    Optional<Boolean> deterministic,
    Optional<String> description,
    boolean strict,
    Optional<List<String>> grants) {

  /** A function with no other settings. */
  public static FunctionSpec of(
      Relation name, List<Parameter> parameters, String returns, String body, Dialect dialect) {
    var declared = new Located<>(name.name(), Span.startOf(""));
    var signature =
        new Signature(declared, parameters, new ResultType.Scalar(declared.with(returns)));
    return new FunctionSpec(
        name,
        signature,
        ResolvedBody.of(body, signature, dialect),
        Optional.empty(),
        Optional.empty(),
        false,
        Optional.empty());
  }

  public List<Parameter> arguments() {
    return signature.parameters();
  }

  public List<String> argumentNames() {
    return signature.parameterNames();
  }

  public List<String> argumentTypes() {
    return signature.parameterTypes();
  }

  public String returns() {
    return signature.returns().value();
  }

  /** The body for a warehouse whose arguments have names. */
  public String sql(Dialect dialect) {
    return body.sql(dialect, name.name());
  }

  public FunctionSpec withBody(String sql, Dialect dialect) {
    return new FunctionSpec(
        name,
        signature,
        ResolvedBody.of(sql, signature, dialect),
        deterministic,
        description,
        strict,
        grants);
  }

  /** A copy under a scratch name, which nobody is granted. */
  public FunctionSpec scratchCopy(Relation other) {
    return new FunctionSpec(
        other, signature, body, deterministic, description, strict, Optional.empty());
  }

  public FunctionSpec describedAs(String text) {
    return new FunctionSpec(
        name, signature, body, deterministic, Optional.of(text), strict, grants);
  }

  /** How many arguments have a default. */
  public int defaults() {
    return arguments().size() - signature.requiredArguments();
  }

  /**
   * Makes an expression obey {@code strict}, in the same way on every warehouse. The result ends in
   * a line break, in case the expression ends in a comment.
   *
   * @param reference spells the argument at an index
   */
  public String guarded(String expression, IntFunction<String> reference) {
    String anyNull =
        IntStream.range(0, arguments().size())
            .filter(index -> strict && !arguments().get(index).optional())
            .mapToObj(index -> reference.apply(index) + " IS NULL")
            .collect(joining(" OR "));
    return anyNull.isEmpty()
        ? expression + "\n"
        : "CASE WHEN " + anyNull + " THEN NULL ELSE (" + expression + "\n) END\n";
  }
}
