package dev.rocky.report;

import dev.rocky.diagnostic.Severity;
import dev.rocky.graph.NodeId;
import java.util.List;
import java.util.Locale;

/** The first page. */
record OverviewView(
    List<Count> counts,
    List<ResultsView> results,
    List<DiagnosticsView.CodeCount> codes,
    List<ListItem<DiagnosticsView.Finding>> rows) {

  /** One of the figures at the top. */
  record Count(String noun, long number, String href) {
    String figure() {
      return String.format(Locale.ROOT, "%,d", number);
    }

    String label() {
      return number == 1 ? noun : noun + "s";
    }
  }

  static OverviewView of(Facts facts, List<ResultsView> results) {
    Nodes nodes = facts.nodes();
    DiagnosticsView findings = facts.findings();
    return new OverviewView(
        List.of(
            new Count("function", nodes.byName(NodeId.Kind.FUNCTION).size(), "functions.html"),
            new Count("model", nodes.byName(NodeId.Kind.MODEL).size(), "models.html"),
            new Count("source", nodes.sources().size(), "sources.html"),
            new Count("error", findings.count(Severity.ERROR), "#severity=error"),
            new Count("warning", findings.count(Severity.WARNING), "#severity=warning")),
        results,
        findings.codes(),
        ListItem.of(findings.all()));
  }
}
