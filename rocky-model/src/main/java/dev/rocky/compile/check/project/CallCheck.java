package dev.rocky.compile.check.project;

import dev.rocky.compile.check.subject.Hints;
import dev.rocky.compile.resolve.Arguments;
import dev.rocky.compile.resolve.BoundSql;
import dev.rocky.compile.resolve.BoundSql.FunctionCall;
import dev.rocky.compile.resolve.FunctionIndex;
import dev.rocky.compile.resolve.ScannedSql;
import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.Span;
import dev.rocky.function.Function;
import dev.rocky.function.FunctionKind;
import dev.rocky.function.Overload;
import dev.rocky.function.Signature;
import dev.rocky.graph.NodeId;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.scan.Call;
import dev.rocky.warehouse.dialect.Capability;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.dialect.QuerySemantics.Trait;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Checks each call of a project function against its declaration, from the tokens alone.
 *
 * @param invalid where the first error of each invalid function is
 */
public record CallCheck(FunctionIndex functions, Dialect dialect, Map<NodeId, Span> invalid) {

  public List<Diagnostic> inspect(NodeId caller, BoundSql sql) {
    List<Diagnostic> found = new ArrayList<>();
    Set<NodeId> called = new HashSet<>();
    sql.texts().forEach(text -> inspect(caller, text, called, found));
    return found;
  }

  private void inspect(NodeId caller, BoundSql sql, Set<NodeId> called, List<Diagnostic> found) {
    for (FunctionCall each : sql.calls()) {
      Function function = functions.named(each.function().name());
      var site = new Site(sql.scanned(), each.call(), function);
      boolean first = called.add(each.function());
      Span fault = invalid.get(each.function());
      if (caller.isModel() && !dialect.can(Capability.FUNCTIONS) && !site.function().isExternal()) {
        if (first) {
          found.add(site.withoutFunctions(dialect));
        }
      } else if (fault != null) {
        if (first) {
          found.add(site.invalid(fault));
        }
      } else if (sql.scanned().facts().flaw().isEmpty()) {
        // With a bracket or quote left open, where a call ends is a guess.
        Optional<Diagnostic> misuse = site.misuse(dialect);
        if (misuse.isPresent() && !functions.mayMeanBuiltIn(each.call().name())) {
          found.add(misuse.get());
        }
      }
    }
  }

  /**
   * An error in a function that a test calls does not break the tested node, since that function
   * may itself call the tested node.
   */
  public List<Diagnostic> inspectTest(BoundSql sql) {
    return sql.calls().stream()
        .filter(
            each ->
                !invalid.containsKey(each.function())
                    && !functions.mayMeanBuiltIn(each.call().name()))
        .map(each -> new Site(sql.scanned(), each.call(), functions.named(each.function().name())))
        .flatMap(site -> site.misuse(dialect).stream())
        .toList();
  }

  private record Site(ScannedSql sql, Call call, Function function) {
    Diagnostic withoutFunctions(Dialect dialect) {
      return error(
              "%s is a project function, and none can be created on %s"
                  .formatted(name(), dialect.displayName()))
          .suggest("write its expression in the model, or build the model on another warehouse");
    }

    Diagnostic invalid(Span fault) {
      return error(name() + " cannot be called, because its definition has an error")
          .suggest("fix the error at " + fault + " first");
    }

    Optional<Diagnostic> misuse(Dialect dialect) {
      boolean asTable = call.form() == Call.Form.TABLE;
      boolean anyKind =
          dialect
              .semantics()
              .has(asTable ? Trait.SCALAR_FUNCTIONS_AS_TABLES : Trait.TABLE_FUNCTIONS_AS_VALUES);
      List<Overload> usable = new ArrayList<>();
      for (Overload each : function.overloads()) {
        if (anyKind || asTable == (each.kind() == FunctionKind.TABLE)) {
          usable.add(each);
        }
      }
      if (usable.isEmpty() && !asTable) {
        return Optional.of(
            error(name() + " returns rows, so it cannot be used as a value")
                .suggest("select from it, in a FROM clause"));
      }
      if (usable.isEmpty()) {
        return Optional.of(
            error(name() + " returns one value, so it cannot be read as a table")
                .suggest(
                    "call it in the select list, or in a subquery such as (SELECT "
                        + call.name()
                        + "(...) AS value)"));
      }
      return Arguments.fitting(call, usable, sql.text()).isEmpty()
          ? Optional.of(wrongArguments(usable, dialect))
          : unqualified();
    }

    private Diagnostic wrongArguments(List<Overload> overloads, Dialect dialect) {
      int passed = Arguments.count(call, sql.text());
      Optional<Diagnostic> misnamed =
          overloads.stream()
              .map(Overload::signature)
              .filter(each -> each.takes(passed))
              .flatMap(each -> wrongNames(each).stream())
              .findFirst();
      String counts =
          Hints.series(
              overloads.stream()
                  .map(Overload::signature)
                  .sorted(Comparator.comparingInt(Signature::requiredArguments))
                  .map(Signature::arity)
                  .distinct()
                  .toList(),
              "or");
      Diagnostic fault =
          misnamed.orElseGet(
              () ->
                  error(
                      "%s takes %s %s, but this call passes %s"
                          .formatted(
                              name(),
                              counts,
                              counts.equals("1") ? "argument" : "arguments",
                              passed)));
      // A library of statements often extends an extension's functions, as PostGIS Raster does.
      boolean mayBeElsewhere =
          misnamed.isEmpty()
              && overloads.get(0).statement().isPresent()
              && !dialect.semantics().has(Trait.NO_OVERLOADS)
              && !dialect.semantics().has(Trait.FUNCTIONS_ARE_PASTED);
      Diagnostic declared = Hints.withDeclarations(fault, overloads);
      return mayBeElsewhere
          ? declared.suggest(
              "if it means an overload that the warehouse has, declare that one with external = true")
          : declared;
    }

    private Optional<Diagnostic> wrongNames(Signature signature) {
      List<String> names = signature.parameterNames();
      Set<Integer> given = new HashSet<>(isChained() ? Set.of(0) : Set.of());
      for (Call.Argument argument : call.arguments()) {
        SqlName.Part named = argument.name().orElse(null);
        int index = named == null ? given.size() : signature.indexOf(named.text());
        boolean fresh = given.add(index);
        if (named != null && (index < 0 || !fresh)) {
          String message = index < 0 ? "%s has no argument named %s" : "%s is given %s twice";
          Diagnostic error =
              Diagnostic.of(
                  Code.INVALID_FUNCTION_OR_CALL,
                  sql.span(named.range()),
                  message.formatted(name(), named.text()));
          return Optional.of(index < 0 ? error.suggestNearest(named.text(), names) : error);
        }
      }
      for (int index = 0; index < signature.requiredArguments(); index++) {
        if (!given.contains(index)) {
          return Optional.of(error("this call gives %s no %s".formatted(name(), names.get(index))));
        }
      }
      return Optional.empty();
    }

    Optional<Diagnostic> unqualified() {
      Optional<String> schema = function.target().schemaName();
      if (schema.isEmpty()
          || !call.name().isBare()
          || function.targetFromDefaults()
          || call.form() == Call.Form.ATTRIBUTE) {
        return Optional.empty();
      }
      String qualified = schema.get() + "." + name();
      String message =
          "%s lives in the schema %s, so this call is sent as %s"
              .formatted(name(), schema.get(), qualified);
      return Optional.of(
          Diagnostic.of(Code.DOUBTFUL_FUNCTION_OR_CALL, span(), message)
              .suggest(
                  "write %s, or move [target] to functions/_defaults.toml".formatted(qualified)));
    }

    private boolean isChained() {
      return call.form() == Call.Form.CHAINED;
    }

    private Diagnostic error(String message) {
      return Diagnostic.of(Code.INVALID_FUNCTION_OR_CALL, span(), message);
    }

    private Span span() {
      return sql.span(call.name().range());
    }

    private String name() {
      return function.id().name();
    }
  }
}
