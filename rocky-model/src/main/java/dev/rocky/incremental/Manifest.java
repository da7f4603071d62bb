package dev.rocky.incremental;

import dev.rocky.compile.cache.CacheReader;
import dev.rocky.compile.cache.CacheWriter;
import dev.rocky.compile.cache.Digest;
import dev.rocky.compile.cache.StoredDiagnostic;
import dev.rocky.compile.request.CompileRequest;
import dev.rocky.compile.result.Compilation;
import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.graph.NodeId;
import dev.rocky.output.JsonEntry;
import dev.rocky.parallel.Workers;
import dev.rocky.project.file.InputSnapshot;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;

/**
 * What the output of the whole project was made from, and what it holds.
 *
 * @param request a digest of the goal's parameters and of the environment that counts
 * @param sources a digest of what was learnt from the sample data and the seeds, and of which
 *     variables hold a secret
 * @param written comes last, so the rest can be encoded while the output is being written
 */
record Manifest(
    String request,
    String sources,
    InputSnapshot inputs,
    Outlines outlines,
    Set<NodeId> neededFunctions,
    CompileTotals totals,
    int modelLayers,
    CompletableFuture<Output> written) {

  /**
   * The files as they were left.
   *
   * @param entries those of {@code compile.json}, in its order
   */
  record Output(Map<NodeId, JsonEntry> entries, long stamp) {}

  Output output() {
    return Workers.await(written);
  }

  boolean answers(CompileRequest asked) {
    return request.equals(digestOf(asked, inputs.variables()));
  }

  static String digestOf(CompileRequest request, List<String> variables) {
    var digest =
        new Digest()
            .add(request.directory().toString())
            .addAll(request.pipelines())
            .addAll(new TreeSet<>(request.mustBeRead()))
            .add(request.readable().toString())
            .add(request.libraries().toString())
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
    digest.addAll(new TreeSet<>(compilation.targets().get(0).redactor().markers().values()));
    compilation.seeds().forEach(seed -> digest.add(seed.name()).add(seed.fingerprint().value()));
    for (Diagnostic diagnostic : compilation.diagnostics()) {
      if (diagnostic.code() == Code.SAMPLE_DATA_FAILED
          || diagnostic.code() == Code.UNREADABLE_SEED) {
        StoredDiagnostic.write(diagnostic, digest);
      }
    }
    return digest.hex();
  }

  void write(CacheWriter out) {
    out.text(request);
    out.text(sources);
    out.checksums(inputs.files());
    out.checksums(inputs.folders());
    out.texts(inputs.variables());
    out.texts(inputs.secrets());
    out.list(outlines.all(), Outline::write);
    out.nodes(neededFunctions);
    out.number(totals.models());
    out.number(totals.functions());
    out.list(totals.diagnostics(), StoredDiagnostic::write);
    out.number(modelLayers);
    Map<NodeId, JsonEntry> entries = output().entries();
    out.number(entries.size());
    entries.forEach(
        (id, entry) -> {
          out.node(id);
          out.number(entry.start());
          out.number(entry.end());
        });
    out.longNumber(output().stamp());
  }

  static Manifest read(CacheReader in) {
    return new Manifest(
        in.text(),
        in.text(),
        new InputSnapshot(in.checksums(), in.checksums(), in.texts(), in.texts()),
        new Outlines(in.list(Outline::read)),
        Set.copyOf(in.nodes()),
        new CompileTotals(in.number(), in.number(), in.list(StoredDiagnostic::read)),
        in.number(),
        CompletableFuture.completedFuture(new Output(readEntries(in), in.longNumber())));
  }

  private static Map<NodeId, JsonEntry> readEntries(CacheReader in) {
    Map<NodeId, JsonEntry> entries = new LinkedHashMap<>();
    for (int left = in.number(); left > 0; left--) {
      entries.put(in.node(), new JsonEntry(in.number(), in.number()));
    }
    return entries;
  }
}
