package dev.rocky.compile.check.project;

import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.graph.NodeId;
import dev.rocky.project.UnitTest;
import dev.rocky.setting.Located;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** E510: a fixture that replaces nothing that the model reads, or replaces a table twice. */
public final class TestCheck {
  private TestCheck() {}

  public static List<Diagnostic> inspect(NodeId model, UnitTest test, FixtureInputs inputs) {
    List<Diagnostic> found = new ArrayList<>();
    Set<FixtureInputs.Input> replaced = new HashSet<>();
    for (UnitTest.Fixture fixture : test.given()) {
      Located<String> ref = fixture.ref();
      List<FixtureInputs.Input> named = inputs.named(ref.value());
      if (named.isEmpty()) {
        String reads = inputs.names().isEmpty() ? "none" : String.join(", ", inputs.names());
        String message = ref.value() + " is not one of the tables that " + model.name() + " reads";
        found.add(
            Diagnostic.of(Code.INVALID_TEST, ref.span(), message)
                .suggestNearest(ref.value(), inputs.names())
                .suggest("it reads: " + reads));
      } else if (!replaced.addAll(named)) {
        String message = "this test replaces " + named.get(0).name() + " twice";
        found.add(
            Diagnostic.of(Code.INVALID_TEST, ref.span(), message).suggest("keep one of the two"));
      }
    }
    return found.stream().map(each -> each.about(model)).toList();
  }
}
