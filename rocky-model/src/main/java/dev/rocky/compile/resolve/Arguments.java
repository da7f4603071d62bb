package dev.rocky.compile.resolve;

import dev.rocky.function.Overload;
import dev.rocky.function.Parameter;
import dev.rocky.function.Signature;
import dev.rocky.sql.Edit;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.scan.Call;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Matches a call's arguments with a function's. */
public final class Arguments {
  /** More arguments follow it, for an ordered-set aggregate. */
  private static final Pattern WITHIN_GROUP = Pattern.compile("(?i)\\)\\s*WITHIN\\s+GROUP");

  private Arguments() {}

  /** The overloads that take as many arguments as the call passes, and under those names. */
  public static List<Overload> fitting(Call call, List<Overload> overloads, String sql) {
    List<Overload> fitting = new ArrayList<>(overloads.size());
    for (Overload overload : overloads) {
      if (fits(call, overload.signature(), sql) || hasUnlistedArguments(call, sql)) {
        fitting.add(overload);
      }
    }
    return fitting;
  }

  /** How many arguments the call passes. The star of {@code count(*)} is none. */
  public static int count(Call call, String sql) {
    boolean isStar =
        call.arguments().size() == 1 && call.arguments().get(0).range().of(sql).equals("*");
    return isStar ? 0 : call.arguments().size() + (call.form() == Call.Form.CHAINED ? 1 : 0);
  }

  private static boolean hasUnlistedArguments(Call call, String sql) {
    int after = Math.min(call.closingParenthesis(), sql.length());
    return call.form() == Call.Form.SPREAD
        || WITHIN_GROUP.matcher(sql).region(after, sql.length()).lookingAt();
  }

  private static boolean fits(Call call, Signature signature, String sql) {
    var given = new BitSet();
    given.set(0, call.form() == Call.Form.CHAINED);
    int position = given.cardinality();
    for (Call.Argument argument : call.arguments()) {
      Optional<SqlName.Part> name = argument.name();
      int index = name.isPresent() ? signature.indexOf(name.get().text()) : position;
      if (index < 0 || given.get(index)) {
        return false;
      }
      given.set(index);
      position++;
    }
    for (int at = 0; at < signature.parameters().size(); at++) {
      if (!given.get(at) && signature.parameters().get(at).defaultValue().isEmpty()) {
        return false;
      }
    }
    return signature.takes(count(call, sql));
  }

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
