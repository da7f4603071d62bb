package dev.rocky.output;

import dev.rocky.compile.Compilation;
import dev.rocky.compile.CompileRequest;
import dev.rocky.compile.CompiledTarget;
import dev.rocky.compile.Digest;
import dev.rocky.compile.cache.CacheReader;
import dev.rocky.compile.cache.StoredDiagnostic;
import dev.rocky.compile.cache.Values;
import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.NodeId;
import dev.rocky.project.Checksum;
import dev.rocky.project.Footprint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What the last compile of a whole project read, found and wrote.
 *
 * @param request a digest of the goal's parameters and of the environment that counts
 * @param sources a digest of what was learnt from the sample data and the seeds
 * @param written a checksum of {@code compile.json} and of the names in {@code compiled/}
 */
record Ledger(
    String request,
    String sources,
    long written,
    Footprint footprint,
    LedgerGraph graph,
    Set<NodeId> neededFunctions,
    CompileTotals totals) {

  static Ledger of(
      CompileRequest request, Compilation compilation, CompileTotals totals, long written) {
    CompiledTarget target = compilation.targets().get(0);
    Footprint footprint = compilation.project().footprint();
    return new Ledger(
        digestOf(request, footprint.variables()),
        sourcesOf(compilation),
        written,
        footprint,
        new LedgerGraph(LedgerEntry.allOf(target)),
        target.neededFunctions(),
        totals);
  }

  /** Only the part's own files are taken as read: any other may have changed meanwhile. */
  Ledger with(Revision revision, CompileTotals newTotals, long newWritten) {
    Part part = revision.part();
    Map<String, Long> files = new HashMap<>(footprint.files());
    Map<String, Long> read = part.compilation().project().footprint().files();
    for (NodeId id : part.redone()) {
      LedgerEntry entry = graph.entry(id);
      for (String file : List.of(entry.sqlFile(), entry.settingsFile())) {
        files.replace(file, read.getOrDefault(file, Checksum.NONE));
      }
    }
    var newFootprint = new Footprint(files, footprint.folders(), footprint.variables());
    return new Ledger(
        request, sources, newWritten, newFootprint, revision.graph(), neededFunctions, newTotals);
  }

  boolean answers(CompileRequest asked) {
    return request.equals(digestOf(asked, footprint.variables()));
  }

  private static String digestOf(CompileRequest request, List<String> variables) {
    var digest =
        new Digest()
            .add(request.directory().toString())
            .addAll(request.pipelines())
            .addAll(request.target().stream().toList());
    new TreeMap<>(request.vars()).forEach((name, value) -> digest.add(name).add(value));
    digest
        .addAll(new TreeSet<>(request.warnings().denied()))
        .addAll(new TreeSet<>(request.warnings().allowed()));
    for (String name : variables) {
      String value = request.environment().get(name);
      digest.addAll(value == null ? List.of() : List.of(value));
    }
    return digest.hex();
  }

  static String sourcesOf(Compilation compilation) {
    var digest = new Digest().add(compilation.targets().get(0).sources().digest());
    for (Diagnostic diagnostic : compilation.diagnostics()) {
      if (diagnostic.code() == Code.W503 || diagnostic.code() == Code.W508) {
        StoredDiagnostic.write(diagnostic, digest);
      }
    }
    return digest.hex();
  }

  void write(Values out) {
    out.text(request);
    out.text(sources);
    out.checksum(written);
    write(footprint.files(), out);
    write(footprint.folders(), out);
    out.list(footprint.variables(), out::text);
    out.list(graph.entries(), entry -> entry.write(out));
    out.list(neededFunctions, out::node);
    out.number(totals.models());
    out.number(totals.functions());
    out.list(totals.diagnostics(), diagnostic -> StoredDiagnostic.write(diagnostic, out));
  }

  static Ledger read(CacheReader in) {
    return new Ledger(
        in.text(),
        in.text(),
        in.checksum(),
        new Footprint(checksums(in), checksums(in), in.texts()),
        new LedgerGraph(entries(in)),
        Set.copyOf(in.nodes()),
        new CompileTotals(in.number(), in.number(), in.list(() -> StoredDiagnostic.read(in))));
  }

  private static void write(Map<String, Long> checksums, Values out) {
    out.number(checksums.size());
    for (Map.Entry<String, Long> entry : checksums.entrySet()) {
      out.text(entry.getKey());
      out.checksum(entry.getValue());
    }
  }

  private static Map<String, Long> checksums(CacheReader in) {
    int size = in.number();
    Map<String, Long> checksums = new HashMap<>(2 * size);
    while (checksums.size() < size) {
      checksums.put(in.text(), in.checksum());
    }
    return checksums;
  }

  private static Map<NodeId, LedgerEntry> entries(CacheReader in) {
    int size = in.number();
    Map<NodeId, LedgerEntry> entries = new HashMap<>(2 * size);
    while (entries.size() < size) {
      LedgerEntry entry = LedgerEntry.read(in);
      entries.put(entry.id(), entry);
    }
    return entries;
  }
}
