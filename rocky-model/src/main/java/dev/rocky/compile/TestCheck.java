package dev.rocky.compile;

import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.NodeId;
import dev.rocky.diagnostic.Span;
import dev.rocky.function.Function;
import dev.rocky.project.Assertion;
import dev.rocky.project.FunctionTest;
import dev.rocky.project.Located;
import dev.rocky.project.ModelDefinition;
import dev.rocky.project.TestValue;
import dev.rocky.project.UnitTest;
import dev.rocky.sql.SqlFacts;
import dev.rocky.sql.SqlSyntax;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds the mistakes in tests that show only in SQL: a fixture that nothing reads, a stray mark.
 */
final class TestCheck {
  private final NodeId subject;
  private final SqlSyntax syntax;
  private final List<Diagnostic> found = new ArrayList<>();

  private TestCheck(NodeId subject, SqlSyntax syntax) {
    this.subject = subject;
    this.syntax = syntax;
  }

  static List<Diagnostic> inspect(Function function, SqlSyntax syntax) {
    var check = new TestCheck(function.node(), syntax);
    for (FunctionTest test : function.onlyOverload().metadata().tests()) {
      test.arguments().forEach(value -> check.value(value, test.span()));
      if (test.expected() instanceof FunctionTest.Returns returns) {
        check.value(returns.value(), test.span());
      }
    }
    return check.found;
  }

  /** {@code inputs} is empty for a model whose reads may not all be known. */
  static List<Diagnostic> inspect(
      ModelDefinition model, Optional<FixtureInputs> inputs, SqlSyntax syntax) {
    var check = new TestCheck(model.id(), syntax);
    model.assertions().forEach(check::assertion);
    for (UnitTest test : model.unitTests()) {
      inputs.ifPresent(known -> check.refs(test, known));
      test.stubs().forEach(stub -> check.expression(stub.body().value(), stub.body().span()));
      test.given().forEach(fixture -> check.rows(fixture.rows(), fixture.ref().span()));
      check.rows(test.expected().value(), test.expected().span());
    }
    return check.found;
  }

  private void refs(UnitTest test, FixtureInputs inputs) {
    Set<FixtureInputs.Input> replaced = new HashSet<>();
    for (UnitTest.Fixture fixture : test.given()) {
      Located<String> ref = fixture.ref();
      List<FixtureInputs.Input> named = inputs.named(ref.value());
      if (named.isEmpty()) {
        report(
            Diagnostic.of(
                    Code.E510,
                    ref.span(),
                    ref.value() + " is not one of the tables that " + subject.name() + " reads")
                .suggestNearest(ref.value(), inputs.names())
                .suggest(
                    "it reads: "
                        + (inputs.names().isEmpty() ? "none" : String.join(", ", inputs.names()))));
      } else if (!replaced.addAll(named)) {
        report(
            Diagnostic.of(
                    Code.E510, ref.span(), "this test replaces " + named.get(0).name() + " twice")
                .suggest("keep one of the two"));
      }
    }
  }

  private void assertion(Assertion assertion) {
    assertion.expressions().forEach(sql -> expression(sql, assertion.span()));
  }

  private void rows(List<Map<String, TestValue>> rows, Span span) {
    rows.forEach(row -> row.values().forEach(value -> value(value, span)));
  }

  private void value(TestValue value, Span span) {
    TestValue.expressions(value).forEach(sql -> expression(sql, span));
  }

  /** It goes between parentheses in a statement of ours, and must stay there. */
  private void expression(String sql, Span span) {
    SqlFacts facts = SqlFacts.scan(sql, syntax);
    facts
        .flaw()
        .map(flaw -> flaw.message().replace("this ", "a "))
        .or(() -> Optional.of("it has a ;").filter(problem -> !facts.semicolons().isEmpty()))
        .or(
            () ->
                Optional.of("it is only a comment")
                    .filter(problem -> facts.statement().length() == 0))
        .ifPresent(
            problem ->
                report(
                    Diagnostic.of(
                            Code.E510, span, "SQL in this test is not one expression: " + problem)
                        .suggest(
                            "correct: "
                                + StringUtils.abbreviate(StringUtils.normalizeSpace(sql), 80))));
  }

  private void report(Diagnostic diagnostic) {
    found.add(diagnostic.about(subject));
  }
}
