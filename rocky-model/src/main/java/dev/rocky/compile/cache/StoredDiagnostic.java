package dev.rocky.compile.cache;

import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.Severity;
import dev.rocky.diagnostic.Span;
import dev.rocky.graph.NodeId;
import java.util.Objects;

/** A diagnostic as a cache holds it. */
public final class StoredDiagnostic {
  private StoredDiagnostic() {}

  public static void write(Diagnostic diagnostic, Values out) {
    NodeId subject = diagnostic.subject();
    out.text(diagnostic.code().toString());
    out.text(diagnostic.severity().name());
    out.flag(subject != null);
    if (subject != null) {
      out.node(subject);
    }
    out.text(diagnostic.span().file());
    out.number(diagnostic.span().line());
    out.number(diagnostic.span().column());
    out.number(diagnostic.span().length());
    out.text(diagnostic.message());
    out.text(Objects.requireNonNullElse(diagnostic.suggestion(), ""));
  }

  public static Diagnostic read(CacheReader in) {
    var bare =
        new Diagnostic(
            Code.numbered(in.text()),
            Severity.valueOf(in.text()),
            in.flag() ? in.node() : null,
            new Span(in.text(), in.number(), in.number(), in.number()),
            in.text(),
            null);
    String suggestion = in.text();
    return suggestion.isEmpty() ? bare : bare.suggest(suggestion);
  }
}
