package dev.rocky.compile.check.project;

import static java.util.stream.Collectors.groupingBy;

import dev.rocky.compile.resolve.PlacedModel;
import dev.rocky.compile.resolve.Placement;
import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.Span;
import dev.rocky.function.Function;
import dev.rocky.graph.NodeId;
import dev.rocky.project.SeedDefinition;
import dev.rocky.warehouse.name.Relation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds models, seeds and functions that would overwrite each other. */
public final class SharedTargetCheck {
  private record Writer(NodeId id, String name, Relation table, Span place) {}

  private SharedTargetCheck() {}

  public static List<Diagnostic> inspect(
      Collection<PlacedModel> models, List<SeedDefinition> seeds, Placement placement) {
    Stream<Writer> building =
        models.stream()
            .filter(model -> !model.isEphemeral() && !model.pipelines().isEmpty())
            .map(
                model ->
                    new Writer(
                        model.id(),
                        model.name(),
                        model.relation(),
                        model.definition().target().name().span()));
    Stream<Writer> loading =
        seeds.stream()
            .map(
                seed ->
                    new Writer(
                        seed.id(),
                        seed.file(),
                        placement.of(seed.target()),
                        seed.target().name().span()));
    return clashes(Stream.concat(building, loading), placement);
  }

  /** A function with no schema and its namesake in the default schema are one object. */
  public static List<Diagnostic> inspect(Collection<Function> functions, Placement placement) {
    return clashes(
        functions.stream()
            .map(
                each ->
                    new Writer(
                        each.node(),
                        each.node().toString(),
                        placement.of(each.target()),
                        each.target().name().span())),
        placement);
  }

  private static List<Diagnostic> clashes(Stream<Writer> all, Placement placement) {
    Map<Relation, List<Writer>> writers =
        all.collect(groupingBy(writer -> placement.identity(writer.table())));
    List<Diagnostic> found = new ArrayList<>();
    for (List<Writer> sharing : writers.values()) {
      for (int index = 0; sharing.size() > 1 && index < sharing.size(); index++) {
        found.add(clash(sharing.get(index), sharing.get(index == 0 ? 1 : 0)));
      }
    }
    return found;
  }

  private static Diagnostic clash(Writer writer, Writer other) {
    String message =
        "%s writes %s, and so does %s".formatted(writer.name(), writer.table(), other.name());
    return Diagnostic.of(
            writer.id().isSeed() && other.id().isSeed() ? Code.INVALID_SEED : Code.SHARED_TARGET,
            writer.place(),
            message)
        .about(writer.id())
        .suggest("the other target is set at " + other.place())
        .suggest("give one of them another [target] table or schema");
  }
}
