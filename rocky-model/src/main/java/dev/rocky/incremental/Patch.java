package dev.rocky.incremental;

import dev.rocky.compile.result.CompiledNode;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.graph.NodeId;
import dev.rocky.output.CompileOutput;
import dev.rocky.output.JsonEntry;
import dev.rocky.output.Listing;
import dev.rocky.parallel.Workers;
import dev.rocky.project.file.InputSnapshot;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the results of a part into the output that a manifest describes. */
record Patch(Part part, Manifest last, Path directory) {
  /** Returns the manifest of the new output, which is whole once the manifest is written. */
  Manifest apply(InputSnapshot inputs, Set<String> changed) {
    List<Outline> fresh = redone(part.fresh());
    List<Outline> former = redone(part.old());
    List<CompiledNode> nodes = fresh.stream().map(each -> part.target().node(each.id())).toList();
    Outlines outlines = part.old().replacing(part.redone(), fresh);
    Listing listing = listing(nodes, outlines);
    CompletableFuture<Manifest.Output> written =
        Workers.start(() -> write(listing, nodes, former, fresh));
    // Any file but the changed ones may have been edited since its checksum was taken.
    Map<String, Long> files = new HashMap<>(inputs.files());
    Map<String, Long> read = part.compilation().project().inputSnapshot().files();
    changed.forEach(file -> files.compute(file, (key, checksum) -> read.get(file)));
    return new Manifest(
        last.request(),
        last.sources(),
        new InputSnapshot(files, inputs.folders(), inputs.variables(), inputs.secrets()),
        outlines,
        last.neededFunctions(),
        new CompileTotals(
            last.totals().models() + fresh.size() - former.size(),
            last.totals().functions(),
            listing.diagnostics()),
        listing.modelLayers(),
        written);
  }

  private Manifest.Output write(
      Listing listing, List<CompiledNode> nodes, List<Outline> former, List<Outline> fresh) {
    List<String> formerFiles = former.stream().map(each -> each.files().get(0)).toList();
    Set<String> touched = new HashSet<>(formerFiles);
    fresh.forEach(each -> touched.add(each.files().get(0)));
    long untouched = last.output().stamp() - CompileOutput.stamp(directory, touched);
    Map<NodeId, JsonEntry> entries =
        CompileOutput.patch(part.compilation(), listing, nodes, formerFiles, directory);
    return new Manifest.Output(entries, untouched + CompileOutput.stamp(directory, touched));
  }

  private List<Outline> redone(Outlines outlines) {
    return part.redone().stream().flatMap(id -> outlines.find(id).stream()).toList();
  }

  private Listing listing(List<CompiledNode> redone, Outlines outlines) {
    List<NodeId> listed = new ArrayList<>(last.output().entries().keySet());
    listed.removeAll(part.redone());
    redone.stream()
        .filter(node -> node.id().isModel() || node.error().isEmpty())
        .forEach(node -> listed.add(node.id()));
    listed.sort(Patch::compareAsListed);
    Predicate<NodeId> isListed =
        id -> part.redone().contains(id) || last.output().entries().containsKey(id);
    boolean isRewired =
        part.redone().stream()
            .anyMatch(
                id ->
                    !part.old()
                        .find(id)
                        .map(Outline::upstream)
                        .equals(outlines.find(id).map(Outline::upstream)));
    return new Listing(
        listed,
        isRewired ? outlines.modelLayers() : last.modelLayers(),
        Stream.concat(
                last.totals().diagnostics().stream().filter(each -> !isRedone(each)),
                part.compilation().diagnostics().stream().filter(this::isRedone))
            .sorted(Diagnostic.ORDER)
            .toList(),
        id -> outlines.users(id).stream().filter(isListed).sorted().toList(),
        this::kept);
  }

  private static int compareAsListed(NodeId one, NodeId other) {
    return one.kind() == other.kind()
        ? one.name().compareTo(other.name())
        : one.kind().compareTo(other.kind());
  }

  /** A function's entry lists its callers, so it changes with the edges of other nodes. */
  private @Nullable JsonEntry kept(NodeId id) {
    boolean isStale =
        part.redone().contains(id) || (id.isFunction() && part.fresh().find(id).isPresent());
    return isStale ? null : last.output().entries().get(id);
  }

  private boolean isRedone(Diagnostic finding) {
    return PartCheck.isOfOneNode(finding) && part.redone().contains(finding.subject());
  }
}
