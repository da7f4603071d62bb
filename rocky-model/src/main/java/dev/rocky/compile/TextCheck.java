package dev.rocky.compile;

import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.Span;
import dev.rocky.function.Overload;
import dev.rocky.function.Parameter;
import dev.rocky.project.Located;
import dev.rocky.sql.Range;
import dev.rocky.sql.SqlFacts;
import dev.rocky.sql.SqlSyntax;
import dev.rocky.sql.VariableUse;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Checks that a file holds one whole query or expression, of a depth that can be analysed. */
record TextCheck(SqlSyntax syntax, Collection<String> variables, FunctionIndex functions) {

  List<Diagnostic> query(ScannedSql sql) {
    List<Diagnostic> found = common(sql);
    if (isEmpty(sql)) {
      found.add(
          Diagnostic.of(Code.E509, start(sql), "this model has no query")
              .suggest("write one SELECT, or delete the file"));
    }
    sql.facts()
        .innerSemicolon()
        .map(offset -> sql.span(new Range(offset, offset + 1)))
        .map(
            span -> Diagnostic.of(Code.E509, span, "a model is one query, but more follows this ;"))
        .ifPresent(error -> found.add(error.suggest("give each query a file of its own")));
    return found;
  }

  List<Diagnostic> body(ScannedSql sql, Overload function) {
    List<Diagnostic> found = common(sql);
    if (isEmpty(sql)) {
      found.add(
          Diagnostic.of(Code.E051, start(sql), function.name().value() + " has an empty body")
              .suggest("write one expression over the arguments"));
    }
    sql.facts()
        .innerSemicolon()
        .map(offset -> sql.span(new Range(offset, offset + 1)))
        .map(
            span ->
                Diagnostic.of(Code.E051, span, "a body is one expression, but more follows this ;"))
        .ifPresent(error -> found.add(error.suggest("remove the ; and what follows it")));
    for (Parameter argument : function.parameters()) {
      argument
          .defaultValue()
          .filter(value -> !isConstant(value.value()))
          .ifPresent(value -> found.add(badDefault(argument, value)));
    }
    return found;
  }

  private List<Diagnostic> common(ScannedSql sql) {
    List<Diagnostic> found = new ArrayList<>();
    Set<String> reported = new HashSet<>();
    for (VariableUse use : sql.variables().missing()) {
      if (reported.add(use.name())) {
        Span span = sql.file().span(use.range().start(), use.range().end());
        found.add(
            Diagnostic.of(Code.E028, span, "the variable " + use.name() + " has no value")
                .suggestNearest(use.name(), variables)
                .suggest(
                    "pass -Drocky.var.%1$s=VALUE, or give a default: @var(%1$s, VALUE)"
                        .formatted(use.name())));
      }
    }
    for (VariableUse use : sql.variables().unquotable()) {
      Span span = sql.file().span(use.range().start(), use.range().end());
      found.add(
          Diagnostic.of(
                  Code.E028, span, "the value of " + use.name() + " would end the string around it")
              .suggest("put the marker in plain single quotes, where any value is escaped"));
    }
    Optional<Range> tooDeep = sql.facts().tooDeep();
    if (tooDeep.isPresent()) {
      String message = "brackets nest deeper than the limit of " + SqlFacts.MAX_DEPTH;
      found.add(
          Diagnostic.of(Code.E508, sql.span(tooDeep.get()), message)
              .suggest("split the expression up"));
    }
    return found;
  }

  /** A default is pasted into a signature, so it must not be able to end one. */
  private boolean isConstant(String value) {
    SqlFacts facts = SqlFacts.scan(value, syntax);
    return facts.statement().length() > 0
        && facts.semicolons().isEmpty()
        && facts.flaw().isEmpty()
        && facts.reads().isEmpty()
        && facts.calls().stream().allMatch(call -> functions.meantBy(call.name()) == null);
  }

  private static Diagnostic badDefault(Parameter argument, Located<String> value) {
    String message = "the default of " + argument.name().value() + " is not one SQL constant";
    return Diagnostic.of(Code.E051, value.span(), message)
        .suggest("write it as in SQL, such as default = \"0\" or default = \"'EUR'\"");
  }

  private static boolean isEmpty(ScannedSql sql) {
    return sql.facts().statement().length() == 0;
  }

  private static Span start(ScannedSql sql) {
    return sql.file().span(0, 0);
  }
}
