package dev.rocky.compile.check;

import dev.rocky.compile.check.contract.ContractCheck;
import dev.rocky.compile.check.subject.CheckedFunction;
import dev.rocky.compile.check.subject.CheckedModel;
import dev.rocky.compile.check.subject.CheckedSql;
import dev.rocky.diagnostic.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Looks at one analysed node and gives its findings, with no I/O. Every check is listed here. */
@FunctionalInterface
interface Check<S extends CheckedSql> {
  Check<CheckedModel> MODEL =
      all(
          List.of(
              thenUnless(VariableCheck::inspect, any -> true, SyntaxCheck::inspectQuery),
              UnknownFunctionCheck::inspect,
              SourceTableCheck::inspect,
              MisspeltCteCheck::inspect,
              ColumnNameCheck::inspectQuery,
              ArgumentTypeCheck::inspect,
              MistakeCheck::inspect,
              LostCommaCheck::inspect,
              BlindStarCheck::inspect,
              RepeatedNameCheck::inspect,
              ContractCheck::inspect,
              ClassificationCheck::inspect,
              NamedColumnCheck::inspect,
              IncrementalCheck::inspect,
              PartialTotalCheck::inspect,
              SnapshotCheck::inspect,
              TimeColumnCheck::inspect,
              WindowMarkerCheck::inspect));

  Check<CheckedFunction> FUNCTION =
      thenUnless(
          all(
              List.of(
                  thenUnless(VariableCheck::inspect, any -> true, SyntaxCheck::inspectBody),
                  UnknownFunctionCheck::inspect,
                  SourceTableCheck::inspect,
                  ColumnNameCheck::inspectBody,
                  ArgumentTypeCheck::inspect,
                  MistakeCheck::inspect,
                  TypeNameCheck::inspect,
                  HiddenArgumentCheck::inspect,
                  DeterminismCheck::inspect,
                  ResultTypeCheck::inspectDefaults,
                  ResultTypeCheck::inspectKind,
                  ResultTypeCheck::inspect)),
          // A misspelt argument also leaves the real one unused.
          Diagnostic::isError,
          UnusedArgumentCheck::inspect);

  List<Diagnostic> inspect(S subject);

  private static <S extends CheckedSql> Check<S> all(List<Check<S>> checks) {
    return subject -> {
      List<Diagnostic> found = new ArrayList<>();
      for (Check<S> check : checks) {
        List<Diagnostic> more = check.inspect(subject);
        if (!more.isEmpty()) {
          found.addAll(more);
        }
      }
      return List.copyOf(found);
    };
  }

  /** Skips the second check if a finding of the first would be the cause of its findings. */
  private static <S extends CheckedSql> Check<S> thenUnless(
      Check<S> first, Predicate<Diagnostic> isCause, Check<S> second) {
    return subject -> {
      List<Diagnostic> found = first.inspect(subject);
      if (found.isEmpty()) {
        return second.inspect(subject);
      }
      return found.stream().anyMatch(isCause)
          ? found
          : Stream.concat(found.stream(), second.inspect(subject).stream()).toList();
    };
  }
}
