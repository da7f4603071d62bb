package dev.rocky.compile.check;

import dev.rocky.compile.analysis.Finding;
import dev.rocky.compile.analysis.SqlInput;
import dev.rocky.compile.analysis.type.Coercion;
import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.compile.check.subject.CheckedFunction;
import dev.rocky.compile.check.subject.CheckedSql;
import dev.rocky.compile.check.subject.Hints;
import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.function.Parameter;
import dev.rocky.sql.Range;
import dev.rocky.sql.scan.SqlFacts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** E051 and W051: an argument that does not fit, or may not fit, its declared type. */
final class ArgumentTypeCheck {
  private ArgumentTypeCheck() {}

  static List<Diagnostic> inspect(CheckedSql sql) {
    SqlInput input = sql.input();
    if (allFit(sql.findings(), input)) {
      return List.of();
    }
    Map<Range, List<Finding.PassedArgument>> byCall = new LinkedHashMap<>();
    for (Finding finding : sql.findings()) {
      if (finding instanceof Finding.PassedArgument argument) {
        byCall.computeIfAbsent(argument.call(), call -> new ArrayList<>()).add(argument);
      }
    }
    List<Diagnostic> found = new ArrayList<>();
    for (Finding finding : sql.findings()) {
      if (finding instanceof Finding.NoOverload call) {
        found.add(noOverload(call, input));
      }
    }
    // A generic argument has no type until the function is called.
    boolean isGeneric =
        sql instanceof CheckedFunction function
            && (function.isStatement()
                || function.definition().parameters().stream().anyMatch(Parameter::isGeneric));
    for (List<Finding.PassedArgument> arguments : byCall.values()) {
      Optional<Diagnostic> swap = swap(arguments, input);
      swap.ifPresent(found::add);
      if (swap.isEmpty()) {
        arguments.stream()
            .filter(each -> !isGeneric || fit(each, each, input) != Coercion.UNCHECKED)
            .forEach(argument -> report(argument, input).ifPresent(found::add));
      }
    }
    return found;
  }

  private static boolean allFit(List<Finding> findings, SqlInput input) {
    for (Finding finding : findings) {
      if (finding instanceof Finding.NoOverload
          || (finding instanceof Finding.PassedArgument each
              && fit(each, each, input) != Coercion.SILENT)) {
        return false;
      }
    }
    return true;
  }

  /** Two arguments that would both fit in each other's place are one mistake. */
  private static Optional<Diagnostic> swap(List<Finding.PassedArgument> arguments, SqlInput input) {
    if (arguments.size() < 2) {
      return Optional.empty();
    }
    List<Finding.PassedArgument> misfits =
        arguments.stream()
            .filter(each -> fit(each, each, input).compareTo(Coercion.CONVERTED) >= 0)
            .sorted(
                Comparator.comparing((Finding.PassedArgument each) -> fit(each, each, input))
                    .reversed())
            .toList();
    if (misfits.size() != 2) {
      return Optional.empty();
    }
    Finding.PassedArgument worse = misfits.get(0);
    Finding.PassedArgument other = misfits.get(1);
    if (fit(worse, other, input) != Coercion.SILENT
        || fit(other, worse, input) != Coercion.SILENT) {
      return Optional.empty();
    }
    Code code =
        fit(worse, worse, input) == Coercion.NEVER
            ? Code.INVALID_FUNCTION_OR_CALL
            : Code.DOUBTFUL_FUNCTION_OR_CALL;
    return Optional.of(
        mismatch(code, worse, input, "is " + Hints.describe(worse.value().type()))
            .suggest(
                "%s and %s seem to be swapped"
                    .formatted(worse.parameter().name().value(), other.parameter().name().value()))
            .suggest(worse.function().declaration()));
  }

  private static Diagnostic noOverload(Finding.NoOverload call, SqlInput input) {
    String passed =
        Hints.series(
            call.arguments().stream()
                .map(
                    each ->
                        each.kind().family() == TypeKind.Family.OTHER
                            ? "another value"
                            : Hints.describe(each.type()))
                .toList(),
            "and");
    String message =
        "no overload of %s takes %s".formatted(call.overloads().get(0).name().value(), passed);
    return Hints.withDeclarations(
        Diagnostic.of(Code.INVALID_FUNCTION_OR_CALL, input.span(call.range()), message),
        call.overloads());
  }

  private static Optional<Diagnostic> report(Finding.PassedArgument argument, SqlInput input) {
    String type = Hints.describe(argument.value().type());
    String cast = "CAST(... AS " + argument.parameter().type().value() + ")";
    Diagnostic diagnostic =
        switch (fit(argument, argument, input)) {
          case SILENT -> null;
          case NEVER -> mismatch(Code.INVALID_FUNCTION_OR_CALL, argument, input, "is " + type);
          case CONVERTED ->
              mismatch(Code.DOUBTFUL_FUNCTION_OR_CALL, argument, input, "is " + type)
                  .suggest(
                      "the warehouse may convert it or refuse it; if it is meant, write " + cast);
          case UNCHECKED ->
              callsUnknownFunction(argument.range(), input)
                  ? null
                  : mismatch(Code.DOUBTFUL_FUNCTION_OR_CALL, argument, input, "is of unknown type")
                      .suggest(
                          "run rocky:sources, give its source columns in data/seed.sql, or write "
                              + cast);
        };
    return Optional.ofNullable(diagnostic)
        .map(each -> each.suggest(argument.function().declaration()));
  }

  /**
   * A call of an unknown function has its own warning, so its unknown type is not reported again.
   */
  private static boolean callsUnknownFunction(Range argument, SqlInput input) {
    SqlFacts facts = SqlFacts.scan(argument.of(input.sql()), input.dialect().syntax());
    return facts.calls().stream()
        .anyMatch(call -> call.name().isBare() && UnknownFunctionCheck.isUnknown(call, input));
  }

  private static Diagnostic mismatch(
      Code code, Finding.PassedArgument argument, SqlInput input, String predicate) {
    Parameter parameter = argument.parameter();
    String message =
        "%s takes %s as %s, but this %s"
            .formatted(
                argument.function().name().value(),
                parameter.name().value(),
                parameter.type().value(),
                predicate);
    return Diagnostic.of(code, input.span(argument.range()), message);
  }

  /** How one argument's value fits in the place of another. */
  private static Coercion fit(
      Finding.PassedArgument value, Finding.PassedArgument place, SqlInput input) {
    return Coercion.of(value.value(), input.type(place.parameter().type().value()));
  }
}
