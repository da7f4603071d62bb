package dev.rocky.compile.analysis;

import dev.rocky.compile.analysis.builtin.BuiltIns;
import dev.rocky.compile.analysis.builtin.CatalogCall;
import dev.rocky.compile.analysis.builtin.KeywordArguments;
import dev.rocky.compile.analysis.result.Catalog;
import dev.rocky.compile.analysis.result.Mistake;
import dev.rocky.compile.analysis.type.ColumnType;
import dev.rocky.compile.analysis.type.Nullability;
import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.compile.analysis.type.TypeNames;
import dev.rocky.compile.analysis.type.Value;
import dev.rocky.diagnostic.NearestName;
import dev.rocky.function.FunctionKind;
import dev.rocky.function.Overload;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.SqlName.Part;
import dev.rocky.sql.scan.Call;
import dev.rocky.sql.token.Keywords;
import dev.rocky.sql.tree.Expr;
import dev.rocky.warehouse.dialect.BuiltIn;
import dev.rocky.warehouse.dialect.QuerySemantics.Trait;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Works out the value of a call, and notes what project functions are passed. */
final class CallAnalyzer {
  /** These take an array, and then a lambda over its elements. */
  private static final Set<String> OVER_ELEMENTS =
      Keywords.setOf(
          "list_transform array_transform list_apply transform list_filter array_filter filter");

  private final SqlInput input;
  private final BuiltIns builtIns;
  private final KeywordArguments keywords;
  private final BitSet scanned = new BitSet();
  private final BitSet chained = new BitSet();
  private int aggregatesMet;

  CallAnalyzer(SqlInput input, BuiltIns builtIns) {
    this.input = input;
    this.builtIns = builtIns;
    this.keywords = new KeywordArguments(input.semantics());
    for (Call call : input.facts().calls()) {
      scanned.set(call.name().last().range().start());
      if (call.form() == Call.Form.CHAINED) {
        chained.set(call.name().range().start());
      }
    }
  }

  /** PostgreSQL reads {@code t.f} as {@code f(t)} if the table has no column f. */
  Optional<Value> ofRow(Expr.Reference reference, Scope scope, NameResolver names) {
    List<SqlName.Part> parts = reference.parts();
    if (parts.size() != 2 || !input.semantics().has(Trait.TABLES_ARE_TYPES)) {
      return Optional.empty();
    }
    return input
        .catalog()
        .function(new SqlName(parts.subList(1, 2)))
        .filter(
            callee ->
                callee.overloads().stream()
                    .anyMatch(each -> TypeNames.rowTakenBy(each, input.semantics()).isPresent()))
        .filter(
            callee ->
                names.resolve(parts, scope.reportingTo(new QueryFindings())).equals(Value.INVALID))
        .map(
            callee -> {
              var row = new Expr.Reference(parts.subList(0, 1), parts.get(0).range());
              var call =
                  new Expr.Call(
                      parts.subList(1, 2),
                      List.of(new Expr.Argument(null, row)),
                      List.of(),
                      List.of(),
                      null,
                      reference.range());
              List<Value> arguments =
                  List.of(Value.opaque(List.of(names.resolve(row.parts(), scope))));
              return new ProjectCall(input, callee, call, arguments, false)
                  .value(new QueryFindings(), arguments);
            });
  }

  int aggregatesMet() {
    return aggregatesMet;
  }

  Value value(Expr.Call call, Scope scope, ExpressionAnalyzer expressions) {
    var name = new SqlName(call.name());
    String key = Field.key(name.last().text());
    BuiltIn.Kind kind = CatalogCall.kind(input.dialect(), key, call);
    if (call.over() != null || kind == BuiltIn.Kind.AGGREGATE || kind == BuiltIn.Kind.WINDOW) {
      aggregatesMet++;
    }
    // The scanner takes a keyword before a bracket for no call, and the analysis must agree with
    // the graph.
    boolean inGraph = scanned.get(name.last().range().start());
    Optional<Catalog.Callee> callee = inGraph ? callee(call) : Optional.empty();
    // A built-in may have a prefix, such as SAFE or pg_catalog.
    String builtIn = callee.isEmpty() ? key : "";
    List<Value> arguments = arguments(call, builtIn, scope, expressions);
    List<Value> inputs = inputs(call, arguments, scope, expressions);
    if (callee.isPresent() && mayMeanAnother(call, callee.get())) {
      return Value.computed(
          takes(callee.get(), call) ? ColumnType.UNKNOWN : Value.INVALID.type(),
          Nullability.UNKNOWN,
          inputs);
    }
    if (callee.isPresent()) {
      return new ProjectCall(input, callee.get(), call, arguments, isChained(call))
          .value(scope.findings(), inputs);
    }
    if (!name.isBare()) {
      // DuckDB reads x.f() as f(x).
      List<Value> receiver = listedColumns(call.name().get(call.name().size() - 2), scope);
      if (!receiver.isEmpty()
          && input.semantics().has(Trait.CHAINED_CALLS)
          && !input.dialect().isBuiltIn(builtIn)
          && !isBoundAsChained(call)) {
        scope.report(isProjectName(builtIn) ? unseenMethod(name) : unknownMethod(name.last()));
      }
      return Value.computed(
          ColumnType.UNKNOWN,
          Nullability.UNKNOWN,
          Stream.concat(receiver.stream(), inputs.stream()).toList());
    }
    if (BuiltIns.isOrderDependent(builtIn) && !isOrdered(call)) {
      scope.findings().add(new Finding.Unstable(name.range()));
    }
    if (kind == BuiltIn.Kind.UNKNOWN && !input.dialect().isBuiltIn(builtIn)) {
      boolean misspelt =
          inGraph
              && !isChained(call)
              && NearestName.among(input.catalog().functionNames(), builtIn).isPresent();
      return misspelt
          ? Value.computed(Value.INVALID.type(), Nullability.UNKNOWN, inputs)
          : Value.computed(ColumnType.UNKNOWN, Nullability.PRESUMED, inputs);
    }
    if (isChained(call)) {
      return Value.opaque(inputs);
    }
    List<Value> operands = new ArrayList<>(arguments.size());
    for (Value argument : arguments) {
      operands.add(argument.operand());
    }
    Value value = builtIns.call(builtIn, operands, inputs);
    var listed = new CatalogCall(input.dialect(), builtIn, call, operands);
    Optional<Mistake> mistake = listed.mistake();
    if (mistake.isPresent() && !isProjectName(builtIn)) {
      // A macro's arguments may have other types than it declares.
      NameLevel level = scope.level();
      boolean inBody = level != null && level.outermost().kind() == NameLevel.Kind.ARGUMENTS;
      scope.report(inBody ? mistake.get().doubted() : mistake.get());
    }
    if (value.kind().isKnown() || value.kind() == TypeKind.INVALID) {
      return value;
    }
    ColumnType type = listed.type();
    return type.kind().isKnown() || value.kind() == TypeKind.UNKNOWN ? value.with(type) : value;
  }

  /** The arguments, and then what the call is ordered, filtered or partitioned by. */
  private static List<Value> inputs(
      Expr.Call call, List<Value> arguments, Scope scope, ExpressionAnalyzer expressions) {
    if (call.orderBy().isEmpty() && call.others().isEmpty() && call.over() == null) {
      return arguments;
    }
    List<Value> inputs = new ArrayList<>(arguments);
    inputs.addAll(expressions.values(call.orderBy(), scope));
    inputs.addAll(expressions.values(call.others(), scope.leniently()));
    if (call.over() != null) {
      inputs.addAll(expressions.values(call.over().partitionBy(), scope));
      inputs.addAll(expressions.values(call.over().orderBy(), scope));
    }
    return inputs;
  }

  /** The warehouse may choose the project's function over a built-in of the same name. */
  private boolean isProjectName(String function) {
    return input.catalog().functionNames().stream()
        .anyMatch(each -> each.substring(each.lastIndexOf('.') + 1).equalsIgnoreCase(function));
  }

  private boolean isBoundAsChained(Expr.Call call) {
    return input
        .catalog()
        .function(new SqlName(call.name().subList(call.name().size() - 1, call.name().size())))
        .filter(callee -> Overload.lackOneArgument(callee.overloads(), call.arguments().size()))
        .isPresent();
  }

  /** Dependencies come from tokens, which cannot tell a column before the dot from a schema. */
  private static Mistake unseenMethod(SqlName call) {
    String receiver = new SqlName(call.parts().subList(0, call.parts().size() - 1)).toString();
    return new Mistake(
        Mistake.Rule.CHAINED_CALL,
        false,
        "%s is taken for a schema, so this does not count as a call of the project's %s"
            .formatted(receiver, call.last().text()),
        "write (%s).%s(…)".formatted(receiver, call.last().text()),
        call.range());
  }

  private Mistake unknownMethod(Part name) {
    return new Mistake(
        Mistake.Rule.CHAINED_CALL,
        false,
        "%s is neither a function of this project nor a built-in of %s"
            .formatted(name.text(), input.dialect().displayName()),
        NearestName.among(input.commonBuiltIns(), name.text())
            .map(near -> "did you mean " + near + "?")
            .orElse("declare it in functions/"),
        name.range());
  }

  private Optional<Catalog.Callee> callee(Expr.Call call) {
    Optional<Catalog.Callee> callee = input.catalog().function(new SqlName(call.name()));
    return callee.isEmpty() || !isLikeBuiltIn(call) || takes(callee.get(), call)
        ? callee
        : Optional.empty();
  }

  /**
   * Only the warehouse knows the type of a call that may mean a built-in, or an overload of its
   * own.
   */
  private boolean mayMeanAnother(Expr.Call call, Catalog.Callee callee) {
    return isLikeBuiltIn(call)
        || (!takes(callee, call)
            && !isChained(call)
            && call.orderBy().isEmpty()
            && callee.overloads().stream()
                .noneMatch(each -> each.kind() == FunctionKind.AGGREGATE));
  }

  private boolean isLikeBuiltIn(Expr.Call call) {
    return call.name().size() == 1 && input.dialect().isBuiltIn(call.name().get(0).text());
  }

  private static boolean takes(Catalog.Callee callee, Expr.Call call) {
    for (Overload each : callee.overloads()) {
      if (each.signature().takes(call.arguments().size())) {
        return true;
      }
    }
    return false;
  }

  private static List<Value> listedColumns(Part name, Scope scope) {
    NameLevel level = scope.level();
    return level == null
        ? List.of()
        : level.inputs().stream()
            .flatMap(each -> each.own().find(name.text()).stream())
            .map(Field::value)
            .toList();
  }

  private List<Value> arguments(
      Expr.Call call, String builtIn, Scope scope, ExpressionAnalyzer expressions) {
    List<Value> values = new ArrayList<>(call.arguments().size());
    for (Expr.Argument argument : call.arguments()) {
      if (argument.value() instanceof Expr.Lambda lambda
          && values.size() == 1
          && OVER_ELEMENTS.contains(builtIn)) {
        values.add(expressions.lambda(lambda, values.get(0).type(), scope));
        continue;
      }
      boolean doubtful = keywords.mayBeKeyword(builtIn, call.arguments(), values.size());
      values.add(
          keywords.isDatePart(builtIn, call.arguments(), values.size())
              ? Value.literal(ColumnType.UNKNOWN)
              : expressions.value(argument.value(), doubtful ? scope.leniently() : scope));
    }
    return values;
  }

  Optional<RowType> rows(Expr.Call call, Scope scope, ExpressionAnalyzer expressions) {
    return callee(call)
        .filter(
            callee ->
                callee.overloads().stream().anyMatch(each -> each.kind() == FunctionKind.TABLE))
        .map(
            callee -> {
              List<Value> arguments = arguments(call, "", scope, expressions);
              return mayMeanAnother(call, callee)
                  ? RowType.unknown(
                      Value.computed(ColumnType.UNKNOWN, Nullability.UNKNOWN, arguments))
                  : new ProjectCall(input, callee, call, arguments, false).rows(scope.findings());
            });
  }

  private boolean isChained(Expr.Call call) {
    return chained.get(call.name().get(0).range().start());
  }

  private static boolean isOrdered(Expr.Call call) {
    return !call.orderBy().isEmpty() || (call.over() != null && !call.over().orderBy().isEmpty());
  }
}
