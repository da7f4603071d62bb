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
import dev.rocky.project.Footprint;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;

/**
 * What the last compile of a whole project read and found.
 *
 * @param id ties it to its {@link Amendments}
 * @param request a digest of the goal's parameters and of the environment that counts
 * @param sources a digest of what was learnt from the sample data and the seeds
 */
record Ledger(
    long id,
    String request,
    String sources,
    Footprint footprint,
    LedgerGraph graph,
    Set<NodeId> neededFunctions) {

  static Ledger of(CompileRequest request, Compilation compilation) {
    CompiledTarget target = compilation.targets().get(0);
    Footprint footprint = compilation.project().footprint();
    return new Ledger(
        ThreadLocalRandom.current().nextLong(),
        digestOf(request, footprint.variables()),
        sourcesOf(compilation),
        footprint,
        new LedgerGraph(LedgerEntry.allOf(target)),
        target.neededFunctions());
  }

  boolean answers(CompileRequest asked) {
    return request.equals(digestOf(asked, footprint.variables()));
  }

  private static String digestOf(CompileRequest request, List<String> variables) {
    var digest =
        new Digest()
            .add(request.directory().toString())
            .addAll(request.pipelines())
            .addAll(new TreeSet<>(request.mustBeRead()))
            .add(request.readable().toString())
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
    compilation.seeds().forEach(seed -> digest.add(seed.name()).add(seed.fingerprint().value()));
    for (Diagnostic diagnostic : compilation.diagnostics()) {
      if (diagnostic.code() == Code.W503 || diagnostic.code() == Code.W508) {
        StoredDiagnostic.write(diagnostic, digest);
      }
    }
    return digest.hex();
  }

  void write(Values out) {
    out.checksums(footprint.files());
    out.list(graph.entries(), entry -> entry.write(out));
    out.checksum(id);
    out.text(request);
    out.text(sources);
    out.checksums(footprint.folders());
    out.list(footprint.variables(), out::text);
    out.list(neededFunctions, out::node);
  }

  static Ledger read(CacheReader in, Amendments amendments) {
    Map<String, Long> files = in.checksums();
    amendments.files().forEach(files::replace);
    Map<NodeId, LedgerEntry> entries = LedgerEntry.readAll(in);
    entries.putAll(amendments.entries());
    return new Ledger(
        in.checksum(),
        in.text(),
        in.text(),
        new Footprint(files, in.checksums(), in.texts()),
        new LedgerGraph(entries),
        Set.copyOf(in.nodes()));
  }
}
