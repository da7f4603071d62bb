package dev.rocky.compile.analysis;

import dev.rocky.compile.analysis.type.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The names that one {@code SELECT}, lambda or function brings into scope.
 *
 * @param aliases by key: the select list's aliases, or the parameters
 * @param outputs the keys of the output names, where a clause may use them. For a function's
 *     arguments, the keys of those that the body also writes as {@code function.name}.
 */
record NameLevel(
    @Nullable NameLevel outer,
    Kind kind,
    List<Input> inputs,
    Map<String, Value> aliases,
    Set<String> outputs) {

  enum Kind {
    /** A select list, where a column beats an alias. */
    ITEMS,
    /** Any other clause, where warehouses differ in which wins. */
    CLAUSE,
    /** The tables to the left of a subquery in FROM, which only a lateral one sees. */
    NEIGHBOURS,
    LAMBDA,
    ARGUMENTS
  }

  static NameLevel binding(@Nullable NameLevel outer, Kind kind, Map<String, Value> parameters) {
    return new NameLevel(outer, kind, List.of(), parameters, Set.of());
  }

  static NameLevel reading(@Nullable NameLevel outer, List<Input> inputs) {
    return new NameLevel(outer, Kind.ITEMS, inputs, Map.of(), Set.of());
  }

  static NameLevel beside(@Nullable NameLevel outer, List<Input> neighbours) {
    return new NameLevel(outer, Kind.NEIGHBOURS, neighbours, Map.of(), Set.of());
  }

  NameLevel outermost() {
    return outer == null ? this : outer.outermost();
  }

  /** The argument of that name, if this level is inside a function's body. */
  @Nullable Value argument(String key) {
    NameLevel function = outermost();
    return function.kind == Kind.ARGUMENTS ? function.aliases.get(key) : null;
  }

  /**
   * Whether the body writes {@code function.name} for an argument, and so a bare name for a column.
   */
  boolean qualifiesArgument(String key) {
    return argument(key) != null && outermost().outputs.contains(key);
  }

  boolean bindsParameters() {
    return kind == Kind.LAMBDA || kind == Kind.ARGUMENTS;
  }
}
