package dev.rocky.lsp;

import dev.rocky.compile.result.Compilation;
import dev.rocky.diagnostic.Diagnostic;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.PublishDiagnosticsParams;

/** Remembers what the editor shows, so that only the files whose findings changed are sent. */
final class DiagnosticFeed {
  private final FileUris uris;
  private Map<String, List<Diagnostic>> shown = Map.of();

  DiagnosticFeed(FileUris uris) {
    this.uris = uris;
  }

  List<PublishDiagnosticsParams> changes(Compilation compilation) {
    Map<String, List<Diagnostic>> before = shown;
    shown =
        compilation.diagnostics().stream()
            .collect(Collectors.groupingBy(each -> each.span().file()));
    SortedSet<String> files = new TreeSet<>(before.keySet());
    files.addAll(shown.keySet());
    return files.stream()
        .filter(file -> !of(file).equals(before.get(file)))
        .map(
            file ->
                new PublishDiagnosticsParams(
                    uris.uriOf(file), of(file).stream().map(DiagnosticFeed::convert).toList()))
        .toList();
  }

  private List<Diagnostic> of(String file) {
    return shown.getOrDefault(file, List.of());
  }

  private static org.eclipse.lsp4j.Diagnostic convert(Diagnostic diagnostic) {
    DiagnosticSeverity severity =
        switch (diagnostic.severity()) {
          case ERROR -> DiagnosticSeverity.Error;
          case WARNING -> DiagnosticSeverity.Warning;
          case INFO -> DiagnosticSeverity.Information;
        };
    String hints = diagnostic.suggestion() == null ? "" : "\n" + diagnostic.suggestion();
    return new org.eclipse.lsp4j.Diagnostic(
        Ranges.of(diagnostic.span()),
        diagnostic.message() + hints,
        severity,
        "rocky",
        diagnostic.code().toString());
  }
}
