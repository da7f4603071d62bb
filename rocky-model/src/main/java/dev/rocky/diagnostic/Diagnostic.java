package dev.rocky.diagnostic;

import dev.rocky.graph.NodeId;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * One finding.
 *
 * @param subject the model or function that it is about; an error keeps that one from being built
 * @param suggestion what to do, one hint to a line
 */
public record Diagnostic(
    Code code,
    Severity severity,
    @Nullable NodeId subject,
    Span span,
    String message,
    @Nullable String suggestion) {

  /** By place, so that output does not depend on which check ran first. */
  public static final Comparator<Diagnostic> ORDER =
      Comparator.comparing(Diagnostic::span)
          .thenComparing(diagnostic -> diagnostic.code().toString())
          .thenComparing(Diagnostic::message)
          .thenComparing(Diagnostic::subject, Comparator.nullsFirst(Comparator.naturalOrder()));

  public static Diagnostic of(Code code, Span span, String message) {
    return new Diagnostic(code, code.severity(), null, span, message, null);
  }

  public Diagnostic about(NodeId node) {
    return new Diagnostic(code, severity, node, span, message, suggestion);
  }

  /** Adds a hint below any earlier ones. */
  public Diagnostic suggest(String hint) {
    String hints = suggestion == null ? hint : suggestion + "\n" + hint;
    return new Diagnostic(code, severity, subject, span, message, hints);
  }

  /** Adds "did you mean" if one of the known names is near the written one. */
  public Diagnostic suggestNearest(String written, Iterable<String> known) {
    return NearestName.among(known, written)
        .map(name -> suggest("did you mean " + name + "?"))
        .orElse(this);
  }

  public Diagnostic asError() {
    return new Diagnostic(code, Severity.ERROR, subject, span, message, suggestion);
  }

  /** The place, the code and the message. */
  public String headline() {
    return span + " " + code + " " + message;
  }

  public boolean isError() {
    return severity == Severity.ERROR;
  }
}
