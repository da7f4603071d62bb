package dev.rocky.incremental;

import dev.rocky.compile.Compiler;
import dev.rocky.compile.cache.CacheDirectory;
import dev.rocky.compile.cache.Digest;
import dev.rocky.compile.request.CompileRequest;
import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.result.CompiledNode;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.compile.select.Selection;
import dev.rocky.diagnostic.DiagnosticRenderer;
import dev.rocky.graph.NodeId;
import dev.rocky.output.CompileOutput;
import dev.rocky.output.CompileSarif;
import dev.rocky.output.JsonEntry;
import dev.rocky.parallel.Workers;
import dev.rocky.project.file.InputSnapshot;
import dev.rocky.project.load.ProjectLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Writes a compile's output with a {@link Manifest} of it. After a change of some nodes' own files,
 * it patches that output from a compile of a {@link Part} of the project.
 */
public final class IncrementalOutput {
  /** The totals of the whole project, and the renderer for its findings. */
  public record Patched(CompileTotals totals, DiagnosticRenderer renderer) {}

  private final Path directory;
  private final CacheDirectory cache;
  private final String manifestName;

  /** The output goes into {@code directory}. */
  public IncrementalOutput(Path directory, Path cacheDirectory) {
    this.directory = directory;
    this.cache = new CacheDirectory(Optional.of(cacheDirectory));
    this.manifestName = "manifest-" + Digest.of(directory.toString()).substring(0, 8);
  }

  public void write(CompileRequest request, Compilation compilation, Selection selection) {
    cache.delete(manifestName);
    Map<NodeId, JsonEntry> entries = CompileOutput.write(compilation, selection, directory);
    // The class of a Java function can change while every file of the project stays the same.
    if (selection.kind() != Selection.Kind.EVERYTHING
        || compilation.targets().size() != 1
        || compilation.project().functions().stream().anyMatch(each -> each.isJava())
        || leavesOutASqlTest(compilation)) {
      return;
    }
    CompletableFuture<Long> stamp = Workers.start(() -> CompileOutput.stamp(directory));
    CompiledTarget target = compilation.targets().get(0);
    List<CompiledNode> nodes = new ArrayList<>(target.nodes().values());
    nodes.removeIf(node -> node.id().isSeed());
    target.sqlTests().values().forEach(test -> nodes.add(test.query()));
    InputSnapshot inputs = compilation.project().inputSnapshot();
    var manifest =
        new Manifest(
            Manifest.digestOf(request, inputs.variables()),
            Manifest.sourcesOf(compilation),
            inputs,
            new Outlines(Workers.map(nodes, node -> Outline.of(node, target))),
            target.neededFunctions(),
            CompileTotals.of(compilation, selection),
            target.graph().modelLayers(),
            stamp.thenApply(sum -> new Manifest.Output(entries, sum)));
    cache.write(manifestName, manifest::write);
  }

  /** The test of a pipeline that was not chosen has no outline, yet an edit can bring it in. */
  private static boolean leavesOutASqlTest(Compilation compilation) {
    CompiledTarget target = compilation.targets().get(0);
    return target.pipelines().size() < compilation.project().pipelines().size()
        && target.sqlTests().size() < compilation.project().sqlTests().size();
  }

  /** Patches the output. Empty, with nothing touched, if the whole project must be compiled. */
  public Optional<Patched> patch(CompileRequest request, Compiler compiler) {
    return cache
        .read(manifestName, Manifest::read)
        .filter(manifest -> manifest.answers(request))
        .flatMap(manifest -> patch(manifest, request, compiler))
        .map(
            totals ->
                new Patched(
                    totals,
                    new DiagnosticRenderer(
                        ProjectLoader.shownTexts(request.directory(), request.readable()))));
  }

  private Optional<CompileTotals> patch(
      Manifest manifest, CompileRequest request, Compiler compiler) {
    InputSnapshot inputs = manifest.inputs().relisted(request.directory()).orElse(null);
    if (inputs == null) {
      return Optional.empty();
    }
    Set<String> changed = inputs.editedFiles(request.directory());
    CompletableFuture<Long> stamp = Workers.start(() -> CompileOutput.stamp(directory));
    return Part.around(changed, manifest, request, compiler)
        .filter(part -> new PartCheck(part, changed, inputs, manifest).passes())
        .filter(part -> Workers.await(stamp) == manifest.output().stamp())
        .map(
            part -> {
              if (changed.isEmpty()) {
                CompileSarif.write(manifest.totals().diagnostics(), request.directory(), directory);
                return manifest.totals();
              }
              cache.delete(manifestName);
              Manifest next = new Patch(part, manifest, directory).apply(inputs, changed);
              cache.write(manifestName, next::write);
              return next.totals();
            });
  }
}
