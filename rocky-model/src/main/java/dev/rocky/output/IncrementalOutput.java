package dev.rocky.output;

import dev.rocky.compile.Compilation;
import dev.rocky.compile.CompileRequest;
import dev.rocky.compile.Compiler;
import dev.rocky.compile.Digest;
import dev.rocky.compile.cache.CacheDirectory;
import dev.rocky.compile.select.Selection;
import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.DiagnosticRenderer;
import dev.rocky.diagnostic.NodeId;
import dev.rocky.project.Checksum;
import dev.rocky.project.load.ProjectLoader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Writes a compile's output with a {@link Ledger} of it. After an edit to some nodes' own files, it
 * mends that output from a compile of those nodes alone.
 */
public final class IncrementalOutput {
  /** The totals of the whole project, and what shows its findings. */
  public record Mended(CompileTotals totals, DiagnosticRenderer renderer) {}

  private final Path directory;
  private final CacheDirectory cache;
  private final String ledgerName;
  private final String amendmentsName;

  /** The output goes into {@code directory}. */
  public IncrementalOutput(Path directory, Path cacheDirectory) {
    this.directory = directory;
    this.cache = new CacheDirectory(Optional.of(cacheDirectory));
    String suffix = Digest.of(directory.toString()).substring(0, 8);
    this.ledgerName = "ledger-" + suffix;
    this.amendmentsName = "amendments-" + suffix;
  }

  public void write(CompileRequest request, Compilation compilation, Selection selection) {
    // A ledger counts only with its amendments, so these go first and come back last.
    cache.delete(amendmentsName);
    CompileOutput.write(compilation, selection, directory);
    if (selection.kind() == Selection.Kind.EVERYTHING && compilation.targets().size() == 1) {
      Ledger ledger = Ledger.of(request, compilation);
      cache.write(ledgerName, ledger::write);
      CompileTotals totals = CompileTotals.of(compilation, selection);
      int layers = compilation.targets().get(0).graph().modelLayers();
      readJson()
          .map(
              json ->
                  new Amendments(ledger.id(), checksum(json), totals, layers, Map.of(), Map.of()))
          .ifPresent(none -> cache.write(amendmentsName, none::write));
    }
  }

  /** Empty, with nothing touched, if only a compile of the whole project can tell. */
  public Optional<Mended> mend(CompileRequest request, Compiler compiler) {
    Amendments last = cache.read(amendmentsName, Amendments::read).orElse(null);
    if (last == null) {
      return Optional.empty();
    }
    Ledger ledger = cache.read(ledgerName, in -> Ledger.read(in, last)).orElse(null);
    if (ledger == null || ledger.id() != last.ledger() || !ledger.answers(request)) {
      return Optional.empty();
    }
    return readJson()
        .filter(json -> checksum(json) == last.written())
        .flatMap(
            json ->
                editedPart(ledger, last.totals(), request, compiler)
                    .flatMap(part -> Revision.of(part, ledger, last.modelLayers()))
                    .map(revision -> apply(revision, last, json, request)));
  }

  /** Empty if anything has changed but the SQL and the sidecars of nodes. */
  private static Optional<Part> editedPart(
      Ledger ledger, CompileTotals totals, CompileRequest request, Compiler compiler) {
    if (!ledger.footprint().hasSameNames(request.directory())) {
      return Optional.empty();
    }
    Set<String> files = new HashSet<>(ledger.footprint().editedFiles(request.directory()));
    Set<NodeId> edited = new HashSet<>();
    boolean onlySql = true;
    for (LedgerEntry entry : ledger.graph().entries()) {
      boolean sql = files.remove(entry.sqlFile());
      boolean sidecar = files.remove(entry.settingsFile());
      onlySql &= !sidecar;
      if (sql || sidecar) {
        edited.add(entry.id());
      }
    }
    if (!files.isEmpty()) {
      return Optional.empty();
    }
    Optional<Part> part =
        Part.around(edited, ledger, compiler, request)
            .filter(each -> ledger.footprint().covers(each.compilation().project().footprint()));
    return onlySql ? part : part.filter(each -> leavesSharedFilesAlone(each, totals));
  }

  /**
   * A sidecar can bring in another file or a variable, and with them findings that are about no one
   * node. A part sees the contracts of hidden models as strays.
   */
  private static boolean leavesSharedFilesAlone(Part part, CompileTotals totals) {
    return Stream.concat(totals.diagnostics().stream(), part.compilation().diagnostics().stream())
        .allMatch(each -> isOfOneNode(each) || each.code() == Code.W011);
  }

  private Mended apply(Revision revision, Amendments last, byte[] json, CompileRequest request) {
    Part part = revision.part();
    Set<NodeId> redone = part.redone();
    List<Diagnostic> diagnostics =
        Stream.concat(
                last.totals().diagnostics().stream().filter(each -> !isAbout(each, redone)),
                part.compilation().diagnostics().stream().filter(each -> isAbout(each, redone)))
            .sorted(Diagnostic.ORDER)
            .toList();
    var totals = new CompileTotals(last.totals().models(), last.totals().functions(), diagnostics);
    if (!redone.isEmpty()) {
      cache.delete(amendmentsName);
      byte[] patched = CompileJsonPatch.apply(json, revision, diagnostics);
      JsonFiles.replace(directory.resolve(CompileOutput.JSON), patched);
      CompiledFiles.mend(part.target(), redone, directory.resolve(CompileOutput.SQL));
      cache.write(amendmentsName, last.with(revision, totals, checksum(patched))::write);
    }
    return new Mended(
        totals,
        new DiagnosticRenderer(ProjectLoader.shownTexts(request.directory(), request.readable())));
  }

  private static boolean isAbout(Diagnostic diagnostic, Set<NodeId> nodes) {
    return isOfOneNode(diagnostic) && nodes.contains(diagnostic.subject());
  }

  /** The notice of a feature is given once in a project. */
  private static boolean isOfOneNode(Diagnostic diagnostic) {
    return diagnostic.code() != Code.I501 && diagnostic.subject() != null;
  }

  private Optional<byte[]> readJson() {
    try {
      return Optional.of(Files.readAllBytes(directory.resolve(CompileOutput.JSON)));
    } catch (IOException notThere) {
      return Optional.empty();
    }
  }

  private long checksum(byte[] json) {
    return Checksum.of(json) + CompiledFiles.stamp(directory.resolve(CompileOutput.SQL));
  }
}
