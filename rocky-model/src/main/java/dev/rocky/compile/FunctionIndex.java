package dev.rocky.compile;

import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.function.Function;
import dev.rocky.project.Target;
import dev.rocky.sql.SqlName;
import dev.rocky.warehouse.Dialect;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the project function that a call means on one warehouse. */
final class FunctionIndex {
  private final Map<String, Function> byName = new LinkedHashMap<>();
  private final List<Diagnostic> ignored = new ArrayList<>();

  FunctionIndex(List<Function> functions, Dialect dialect) {
    for (Function function : functions) {
      String name = function.target().name().value();
      if (dialect.isBuiltIn(name)) {
        String message =
            "%s is built into %s, so this function is ignored and its calls are the built-in's"
                .formatted(name, dialect.displayName());
        ignored.add(
            Diagnostic.of(Code.W051, function.target().name().span(), message)
                .about(function.node())
                .suggest("give it another name"));
      } else {
        byName.put(name.toLowerCase(Locale.ROOT), function);
      }
    }
  }

  /** Without those that are named like a built-in. */
  Collection<Function> all() {
    return byName.values();
  }

  /** A warning for each function that is named like a built-in. */
  List<Diagnostic> ignored() {
    return ignored;
  }

  Function named(String name) {
    return Objects.requireNonNull(byName.get(name.toLowerCase(Locale.ROOT)), name);
  }

  /** Every part of a qualifier must equal that of the function's {@code [target]}. */
  @Nullable Function meantBy(SqlName call) {
    Function function = byName.get(call.last().text().toLowerCase(Locale.ROOT));
    if (function == null || call.isBare()) {
      return function;
    }
    List<String> parts = call.texts();
    Target target = function.target();
    boolean ours =
        is(target.schemaName(), parts.get(parts.size() - 2))
            && (parts.size() == 2 || (parts.size() == 3 && is(target.catalogName(), parts.get(0))));
    return ours ? function : null;
  }

  private static boolean is(Optional<String> declared, String written) {
    return declared.filter(written::equalsIgnoreCase).isPresent();
  }
}
