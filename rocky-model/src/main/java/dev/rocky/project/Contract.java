package dev.rocky.project;

import dev.rocky.diagnostic.Span;
import dev.rocky.setting.Located;
import java.util.List;
import java.util.Optional;

/**
 * What a model promises of its output columns.
 *
 * @param noNewNullable where the rule is switched on, if it is
 * @param noExtraColumns where the rule is switched on, if it is
 */
public record Contract(
    String file,
    List<Column> columns,
    List<Located<String>> required,
    List<Located<String>> protectedColumns,
    Optional<Span> noNewNullable,
    Optional<Span> noExtraColumns) {

  /** One {@code [[columns]]} entry. The type is as written, and may name no real type. */
  public record Column(
      Located<String> name,
      Optional<Located<String>> type,
      Optional<Located<Boolean>> nullable,
      Optional<String> description) {}
}
