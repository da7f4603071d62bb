package dev.rocky.compile.resolve;

import dev.rocky.function.Overload;
import dev.rocky.function.Parameter;
import dev.rocky.sql.Edit;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.scan.Call;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Matches a call's arguments with a function's. */
public final class Arguments {
  private Arguments() {}

  /** Writes the defaults that a call leaves out into it, for a warehouse that has none. */
  public static Optional<Edit> fillDefaults(
      Call call, Overload function, UnaryOperator<String> render) {
    Set<Integer> given = new HashSet<>(call.form() == Call.Form.CHAINED ? Set.of(0) : Set.of());
    boolean byName = false;
    for (Call.Argument argument : call.arguments()) {
      Optional<String> name = argument.name().map(SqlName.Part::text);
      byName |= name.isPresent();
      given.add(name.map(function.signature()::indexOf).orElse(given.size()));
    }
    List<String> added = new ArrayList<>();
    for (int index = 0; index < function.parameters().size(); index++) {
      Parameter argument = function.parameters().get(index);
      String label = byName ? argument.name().value() + " => " : "";
      if (!given.contains(index)) {
        argument.defaultValue().ifPresent(sql -> added.add(label + render.apply(sql.value())));
      }
    }
    String lead = given.isEmpty() ? "" : ", ";
    return added.isEmpty()
        ? Optional.empty()
        : Optional.of(Edit.insert(call.closingParenthesis(), lead + String.join(", ", added)));
  }
}
