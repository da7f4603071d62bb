package dev.rocky.report;

import dev.rocky.compile.result.Compilation;
import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.Severity;
import dev.rocky.graph.NodeId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The diagnostics as the pages show them, errors first. */
final class DiagnosticsView {
  private final List<Finding> all = new ArrayList<>();
  private final Map<Link, List<Finding>> bySubject = new HashMap<>();

  /**
   * One diagnostic.
   *
   * @param subject the name of what it is about, if anything
   * @param excerpt the source line and the marks below it
   */
  record Finding(
      Diagnostic diagnostic,
      String severity,
      String subject,
      @Nullable Link page,
      String excerpt,
      List<String> hints) {}

  /** How many findings have a code. */
  record CodeCount(Code code, long count) {}

  DiagnosticsView(Compilation compilation, Nodes nodes) {
    for (Diagnostic diagnostic :
        compilation.diagnostics().stream()
            .sorted(Comparator.comparing(Diagnostic::severity))
            .toList()) {
      NodeId subject = diagnostic.subject();
      Link page = subject == null ? null : nodes.find(subject).orElse(null);
      var finding =
          new Finding(
              diagnostic,
              diagnostic.severity().label().toLowerCase(Locale.ROOT),
              subject == null ? "" : subject.name(),
              page,
              String.join("\n", compilation.renderer().excerpt(diagnostic.span())),
              Objects.requireNonNullElse(diagnostic.suggestion(), "").lines().toList());
      all.add(finding);
      if (page != null) {
        bySubject.computeIfAbsent(page, key -> new ArrayList<>()).add(finding);
      }
    }
  }

  List<Finding> all() {
    return all;
  }

  List<Finding> about(Link subject) {
    return bySubject.getOrDefault(subject, List.of());
  }

  long count(Severity severity) {
    return all.stream().filter(each -> each.diagnostic().severity() == severity).count();
  }

  List<CodeCount> codes() {
    return all.stream()
        .collect(
            Collectors.groupingBy(
                each -> each.diagnostic().code(), TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .map(entry -> new CodeCount(entry.getKey(), entry.getValue()))
        .toList();
  }
}
