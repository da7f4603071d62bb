package dev.rocky.compile.analysis.builtin;

import static java.util.stream.Collectors.joining;

import dev.rocky.compile.analysis.result.Mistake;
import dev.rocky.compile.analysis.type.ColumnType;
import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.compile.analysis.type.TypeKind.Family;
import dev.rocky.compile.analysis.type.Value;
import dev.rocky.sql.token.Keywords;
import dev.rocky.sql.tree.Expr;
import dev.rocky.sql.tree.Operator;
import dev.rocky.warehouse.dialect.BuiltIn;
import dev.rocky.warehouse.dialect.BuiltIn.Signature;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.dialect.QuerySemantics.Trait;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A call of a built-in, held to the signatures in its warehouse's catalog. Only the family of a
 * type counts, so that no implicit conversion within a family has to be known.
 *
 * @param function in lower case
 */
public record CatalogCall(Dialect dialect, String function, Expr.Call call, List<Value> arguments) {
  /** Their keywords stand for arguments, or change the order. */
  private static final Set<String> OWN_GRAMMAR =
      Keywords.setOf("extract normalize overlay position trim xmlexists");

  /** The kind of a call, which is unknown unless it is a bare call of a built-in. */
  public static BuiltIn.Kind kind(Dialect dialect, String function, Expr.Call call) {
    if (call.name().size() > 1 || !dialect.isBuiltIn(function)) {
      return BuiltIn.Kind.UNKNOWN;
    }
    BuiltIn known = dialect.builtIn(function);
    int count = call.arguments().size();
    if (known.kind() == BuiltIn.Kind.UNKNOWN) {
      return BuiltInRule.kind(function, count);
    }
    // With other arguments it may be somebody's own function of that name.
    for (Signature each : known.signatures()) {
      if (each.takes(count)) {
        return known.kind();
      }
    }
    return !call.orderBy().isEmpty() || OWN_GRAMMAR.contains(function)
        ? known.kind()
        : BuiltIn.Kind.UNKNOWN;
  }

  /** The type that every overload which may be meant gives. */
  public ColumnType type() {
    String fitting = null;
    String exact = null;
    for (Signature each : signatures()) {
      // A variadic function that is given nothing has nothing to take its type from.
      if (fits(each) && !(each.repeats() && arguments.isEmpty())) {
        fitting = agreed(fitting, each.result());
        exact = isExact(each) ? agreed(exact, each.result()) : exact;
      }
    }
    TypeKind kind = fitting == null ? TypeKind.UNKNOWN : kindOf(exact == null ? fitting : exact);
    // The type of a list follows its arguments, and a bare NULL has none.
    boolean erased =
        kind.family() == Family.NESTED
            && arguments.stream().anyMatch(each -> each.kind() == TypeKind.NULL);
    return erased ? ColumnType.UNKNOWN : ColumnType.of(kind);
  }

  /** Overloads that differ in their results leave the type open. */
  private static String agreed(@Nullable String earlier, String result) {
    return earlier == null || earlier.equals(result) ? result : "ANY";
  }

  public Optional<Mistake> mistake() {
    List<Signature> all = signatures();
    for (Signature each : all) {
      if (fits(each)) {
        return Optional.empty();
      }
    }
    if (all.isEmpty()) {
      return Optional.empty();
    }
    List<Signature> byCount = all.stream().filter(each -> each.takes(arguments.size())).toList();
    if (byCount.isEmpty()) {
      String message = "%s takes %s, not %s".formatted(function, counts(all), arguments.size());
      return Optional.of(
          mistake(Mistake.Rule.BUILT_IN_CALL, message, "check its commas and parentheses"));
    }
    String passed = arguments.stream().map(each -> word(each.kind().name())).collect(joining(", "));
    String taken =
        byCount.stream()
            .map(
                each ->
                    IntStream.range(0, arguments.size())
                        .mapToObj(at -> word(each.parameter(at)))
                        .collect(joining(", ", "(", ")")))
            .distinct()
            .limit(6)
            .collect(joining(" or "));
    boolean aggregate = dialect.builtIn(function).kind() == BuiltIn.Kind.AGGREGATE;
    return Optional.of(
        mistake(
            aggregate ? Mistake.Rule.AGGREGATE_TYPE : Mistake.Rule.BUILT_IN_CALL,
            "%s does not take (%s)".formatted(function, passed),
            "it takes " + taken + "; add a CAST, or pass another value"));
  }

  private Mistake mistake(Mistake.Rule rule, String message, String cure) {
    return new Mistake(
        rule,
        dialect.semantics().has(Trait.FIXED_SIGNATURES),
        "on " + dialect.displayName() + ", " + message,
        cure,
        call.name().get(0).range());
  }

  /** None if the arguments as written may not be those that the function gets. */
  private List<Signature> signatures() {
    List<Signature> all = dialect.builtIn(function).signatures();
    if (all.isEmpty() || OWN_GRAMMAR.contains(function) || !call.orderBy().isEmpty()) {
      return List.of();
    }
    for (Expr.Argument argument : call.arguments()) {
      Expr value = argument.value();
      // BigQuery passes an interval as its amount and its unit.
      boolean splits =
          dialect.semantics().has(Trait.DATE_PART_LAST)
              && value instanceof Expr.Operation operation
              && operation.operator() == Operator.INTERVAL;
      if (splits
          || argument.name() != null
          || value instanceof Expr.Opaque
          || value instanceof Expr.Star) {
        return List.of();
      }
    }
    return all;
  }

  private boolean fits(Signature signature) {
    boolean fits = signature.takes(arguments.size());
    for (int at = 0; fits && at < arguments.size(); at++) {
      fits = mayPass(arguments.get(at), signature.parameter(at));
    }
    return fits;
  }

  private boolean isExact(Signature signature) {
    for (int at = 0; at < arguments.size(); at++) {
      TypeKind kind = arguments.get(at).kind();
      boolean datePart =
          dialect.semantics().has(Trait.DATE_PART_LAST)
              && signature.parameter(at).equals("OTHER")
              && arguments.get(at).form() == Value.Form.LITERAL;
      if (!datePart && (!kind.isKnown() || kind != kindOf(signature.parameter(at)))) {
        return false;
      }
    }
    return true;
  }

  private static boolean mayPass(Value argument, String parameter) {
    TypeKind kind = argument.kind();
    boolean untyped =
        (kind.family() == Family.OTHER && kind != TypeKind.INTERVAL)
            || argument.form() == Value.Form.UNKNOWN
            || argument.form() == Value.Form.CALLED
            || (argument.form() == Value.Form.LITERAL && kind == TypeKind.STRING);
    if (untyped || parameter.equals("ANY")) {
      return true;
    }
    if (parameter.equals("OTHER")) {
      // Sample data often has text or a list in place of such a type.
      return kind == TypeKind.STRING || kind.family() == Family.NESTED;
    }
    TypeKind wanted = kindOf(parameter);
    return kind.family() == wanted.family()
        || (wanted == TypeKind.INTERVAL
            && (kind == TypeKind.TIME || kind == TypeKind.SOME_DATE_OR_TIME));
  }

  private static TypeKind kindOf(String type) {
    return type.equals("ANY") || type.equals("OTHER") ? TypeKind.UNKNOWN : TypeKind.valueOf(type);
  }

  private static String word(String type) {
    TypeKind kind = kindOf(type);
    return switch (kind.family()) {
      case BOOLEAN, NUMBER, BINARY -> kind.family().name().toLowerCase(Locale.ROOT);
      case STRING -> "text";
      case TEMPORAL -> "date or time";
      case NESTED, OTHER -> type.toLowerCase(Locale.ROOT);
    };
  }

  private static String counts(List<Signature> all) {
    int most = all.stream().mapToInt(each -> each.parameters().size()).max().orElse(0);
    String counts =
        IntStream.rangeClosed(0, most)
                .filter(count -> all.stream().anyMatch(each -> each.takes(count)))
                .mapToObj(String::valueOf)
                .collect(joining(" or "))
            + (all.stream().anyMatch(Signature::repeats) ? " or more" : "");
    return counts + (counts.equals("1") ? " argument" : " arguments");
  }
}
