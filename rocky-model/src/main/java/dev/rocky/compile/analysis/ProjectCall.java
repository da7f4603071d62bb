package dev.rocky.compile.analysis;

import dev.rocky.compile.analysis.result.Catalog;
import dev.rocky.compile.analysis.result.Column;
import dev.rocky.compile.analysis.result.TableShape;
import dev.rocky.compile.analysis.type.Coercion;
import dev.rocky.compile.analysis.type.ColumnType;
import dev.rocky.compile.analysis.type.Nullability;
import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.compile.analysis.type.Value;
import dev.rocky.function.FunctionKind;
import dev.rocky.function.Overload;
import dev.rocky.function.Parameter;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/**
 * Picks the overload that a call of a project function means, by count and then by type, and gives
 * its result. Where several could be meant, only what they have in common is claimed.
 *
 * @param chained whether a first argument stands before the name, and is not among the arguments
 */
record ProjectCall(
    SqlInput input, Catalog.Callee callee, Expr.Call call, List<Value> arguments, boolean chained) {
  /** {@code inputs} are the arguments, and what an aggregate is ordered or filtered by. */
  Value value(QueryFindings findings, List<Value> inputs) {
    List<Overload> meant = meant(each -> each.kind() != FunctionKind.TABLE, findings);
    if (meant.isEmpty()) {
      return Value.computed(Value.INVALID.type(), Nullability.UNKNOWN, inputs);
    }
    ColumnType type = type(meant.get(0));
    List<Column> read = new ArrayList<>(result(meant.get(0)).columns());
    for (int at = 1; at < meant.size(); at++) {
      type = type.equals(type(meant.get(at))) ? type : ColumnType.UNKNOWN;
      read.addAll(result(meant.get(at)).columns());
    }
    return from(type, read, inputs, meant).with(Value.Form.CALLED);
  }

  RowType rows(QueryFindings findings) {
    List<Overload> meant = meant(each -> each.kind() == FunctionKind.TABLE, findings);
    if (meant.isEmpty()) {
      return RowType.unknown(Value.computed(Value.INVALID.type(), Nullability.UNKNOWN, arguments));
    }
    TableShape shape = result(meant.get(0));
    boolean isNameless = shape.columns().stream().anyMatch(each -> each.name().isEmpty());
    if (isNameless || meant.stream().anyMatch(each -> !result(each).equals(shape))) {
      List<Column> read = meant.stream().flatMap(each -> result(each).columns().stream()).toList();
      return RowType.unknown(from(ColumnType.UNKNOWN, read, arguments, meant));
    }
    List<Field> fields =
        shape.columns().stream()
            .map(
                each ->
                    new Field(
                        each.name(),
                        each.spelling(),
                        from(each.type(), List.of(each), arguments, meant),
                        call.range()))
            .toList();
    return new RowType(
        fields,
        shape.open()
            ? new UnknownColumns(
                shape.unlisted(), from(ColumnType.UNKNOWN, List.of(), arguments, meant))
            : null,
        false);
  }

  private Value from(ColumnType type, List<Column> read, List<Value> inputs, List<Overload> meant) {
    List<Value> sources = new ArrayList<>(inputs);
    for (Column each : read) {
      sources.add(
          new Value(
              type,
              Nullability.PRESUMED,
              Value.Form.COMPUTED,
              each.lineage(),
              each.classification()));
    }
    Value result =
        Value.computed(type, Nullability.PRESUMED, sources).with(type).through(callee.name());
    return meant.stream().allMatch(Overload::declassifies) ? result.classified(List.of()) : result;
  }

  /** Empty if the function or the call has an error. */
  private List<Overload> meant(Predicate<Overload> isOfKind, QueryFindings findings) {
    if (callee.analysis().isEmpty()) {
      return List.of();
    }
    List<Overload> usable = callee.overloads();
    if (usable.size() > 1 && usable.stream().anyMatch(isOfKind)) {
      usable = usable.stream().filter(isOfKind).toList();
    }
    List<Overload> byCount = new ArrayList<>();
    for (Overload each : usable) {
      if (!chained && takesArguments(each)) {
        byCount.add(each);
      }
    }
    if (byCount.isEmpty()) {
      return usable; // The check of calls reports a wrong count.
    }
    List<Overload> meant = byCount.size() == 1 ? byCount : byType(byCount);
    if (meant.isEmpty()) {
      findings.add(new Finding.NoOverload(byCount, arguments, new SqlName(call.name()).range()));
    } else if (meant.size() == 1) {
      passed(meant.get(0)).forEach(findings::add);
    }
    return meant;
  }

  /** Those that take exactly the arguments' types, or else those that may take them. */
  private List<Overload> byType(List<Overload> overloads) {
    List<Overload> fitting =
        overloads.stream().filter(each -> passed(each).noneMatch(this::neverFits)).toList();
    List<Overload> exact =
        fitting.stream()
            .filter(
                each ->
                    passed(each).count() == arguments.size()
                        && passed(each).allMatch(this::isExact))
            .toList();
    return exact.isEmpty() ? fitting : exact;
  }

  private boolean takesArguments(Overload overload) {
    for (Expr.Argument each : call.arguments()) {
      if (each.name() != null && overload.signature().indexOf(each.name().text()) < 0) {
        return false;
      }
    }
    return overload.signature().takes(arguments.size());
  }

  /**
   * Without the arguments that a variadic parameter takes, which may be one array or many values.
   */
  private Stream<Finding.PassedArgument> passed(Overload overload) {
    List<Finding.PassedArgument> passed = new ArrayList<>();
    for (int at = 0; at < arguments.size(); at++) {
      Expr.Argument argument = call.arguments().get(at);
      int index =
          argument.name() == null ? at : overload.signature().indexOf(argument.name().text());
      if (index < overload.parameters().size()
          && overload.parameters().get(index).mode() != Parameter.Mode.VARIADIC) {
        passed.add(
            new Finding.PassedArgument(
                overload,
                overload.parameters().get(index),
                arguments.get(at),
                call.range(),
                argument.value().range()));
      }
    }
    return passed.stream();
  }

  private boolean neverFits(Finding.PassedArgument argument) {
    return Coercion.of(argument.value(), input.type(argument.parameter().type().value()))
        == Coercion.NEVER;
  }

  private boolean isExact(Finding.PassedArgument argument) {
    TypeKind kind = argument.value().kind();
    return kind.isKnown() && kind == input.type(argument.parameter().type().value()).kind();
  }

  /** A generic result has the type of the arguments that are declared in the same way. */
  private ColumnType type(Overload overload) {
    String returns = overload.signature().returns().value();
    if (Strings.CI.equalsAny(returns, "anyelement", "anyarray", "anynonarray")) {
      return passed(overload)
          .filter(
              each ->
                  each.parameter().type().value().equalsIgnoreCase(returns)
                      && each.value().form() != Value.Form.LITERAL)
          .map(each -> each.value().type())
          .findFirst()
          .orElse(ColumnType.UNKNOWN);
    }
    List<Column> columns = result(overload).columns();
    return columns.size() == 1 && !result(overload).open()
        ? columns.get(0).type()
        : ColumnType.UNKNOWN;
  }

  private TableShape result(Overload overload) {
    int index = callee.overloads().size() == 1 ? 0 : callee.overloads().indexOf(overload);
    return callee.analysis().orElseThrow().results().get(index);
  }
}
