package dev.rocky.testing.local;

import dev.rocky.graph.NodeId;
import dev.rocky.testing.result.TestResult;
import dev.rocky.testing.result.Verdict;
import java.util.List;
import java.util.function.Supplier;

/**
 * One test, ready to run once its needs are built.
 *
 * @param needs what must be built, beside its subject and what that needs
 */
record LocalTest(
    TestResult.Kind kind, NodeId subject, String name, List<NodeId> needs, Supplier<Verdict> body) {
  TestResult run() {
    return TestResult.of(kind, subject.name(), name, body);
  }
}
