package dev.rocky.compile.resolve;

import dev.rocky.graph.NodeId;
import dev.rocky.setting.Located;
import dev.rocky.sql.SqlName;
import dev.rocky.warehouse.name.Relation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the model that a table name means. */
public final class ModelIndex {
  private final Placement placement;
  private final Map<String, PlacedModel> byName = new LinkedHashMap<>();
  private final Map<String, List<PlacedModel>> ephemeralByName = new HashMap<>();
  private final Map<String, List<PlacedModel>> byTable = new HashMap<>();

  public ModelIndex(List<PlacedModel> models, Placement placement) {
    this.placement = placement;
    for (PlacedModel model : models) {
      byName.put(model.name(), model);
      file(byTable, model.relation().name(), model);
      if (model.isEphemeral()) {
        file(ephemeralByName, model.name(), model);
      }
    }
  }

  public Collection<PlacedModel> all() {
    return byName.values();
  }

  public PlacedModel get(NodeId id) {
    return Objects.requireNonNull(byName.get(id.name()), id::toString);
  }

  public @Nullable PlacedModel named(String name) {
    return byName.get(name);
  }

  /**
   * No model for an external table, and several if the name is ambiguous.
   *
   * @param reader absent unless the name is in a model's query
   */
  List<PlacedModel> meantBy(SqlName name, @Nullable PlacedModel reader) {
    String table = name.last().text();
    return name.isBare() ? bare(table, reader) : qualified(name.texts(), find(byTable, table));
  }

  /** Whether the connection finds the model's table by its bare name. */
  boolean isInDefaultSchema(PlacedModel model) {
    return placement
        .identity(List.of(model.relation().name()))
        .schema()
        .equals(placement.identity(model.relation()).schema());
  }

  /** The ephemeral model of this name, or else those whose table's name ends in these parts. */
  List<NodeId> building(String table) {
    if (!find(ephemeralByName, table).isEmpty()) {
      return bare(table, null).stream().map(PlacedModel::id).toList();
    }
    List<PlacedModel> found =
        find(byTable, table.substring(table.lastIndexOf('.') + 1)).stream()
            .filter(
                model ->
                    !model.isEphemeral() && placement.endsWith(model.definition().target(), table))
            .toList();
    return narrow(found, model -> model.name().equalsIgnoreCase(table)).stream()
        .map(PlacedModel::id)
        .toList();
  }

  private List<PlacedModel> bare(String table, @Nullable PlacedModel reader) {
    List<PlacedModel> ephemeral = find(ephemeralByName, table);
    if (!ephemeral.isEmpty() && (reader == null || !reader.name().equalsIgnoreCase(table))) {
      return narrow(ephemeral, model -> model.name().equals(table));
    }
    if (reader != null && reader.relation().name().equalsIgnoreCase(table)) {
      return List.of();
    }
    List<PlacedModel> found = narrow(find(byTable, table), model -> !model.isEphemeral());
    if (found.size() < 2) {
      return found;
    }
    if (reader == null) {
      return narrow(found, model -> model.name().equalsIgnoreCase(table));
    }
    // Rocky compiles each pipeline alone, so the reader's own pipeline is looked at first.
    found = narrow(found, model -> !Collections.disjoint(model.pipelines(), reader.pipelines()));
    found = narrow(found, model -> model.name().equalsIgnoreCase(table));
    List<String> declared = Located.values(reader.definition().dependsOn());
    return narrow(found, model -> declared.contains(model.name()));
  }

  private List<PlacedModel> qualified(List<String> parts, List<PlacedModel> sameTable) {
    if (sameTable.isEmpty() || parts.size() > 3) {
      return List.of();
    }
    Relation wanted = placement.identity(parts);
    List<PlacedModel> found = new ArrayList<>();
    for (PlacedModel model : sameTable) {
      Relation its = placement.identity(model.relation());
      // A catalog that only the connection knows may be any.
      boolean sameCatalog = wanted.catalog().isEmpty() || its.catalog().equals(wanted.catalog());
      if (sameCatalog && its.schema().equals(wanted.schema())) {
        found.add(model);
      }
    }
    found = narrow(found, model -> !model.isEphemeral());
    found = narrow(found, model -> !model.pipelines().isEmpty());
    // Models that share a target have an error of their own.
    return found.size() == 1 || !wanted.catalog().isEmpty()
        ? found.stream().limit(1).toList()
        : List.of();
  }

  /** The candidates that pass the test, or all of them if none does. */
  private static List<PlacedModel> narrow(List<PlacedModel> models, Predicate<PlacedModel> test) {
    if (models.size() < 2) {
      return models;
    }
    List<PlacedModel> passing = models.stream().filter(test).toList();
    return passing.isEmpty() ? models : passing;
  }

  private static void file(Map<String, List<PlacedModel>> index, String key, PlacedModel model) {
    index.computeIfAbsent(key.toLowerCase(Locale.ROOT), any -> new ArrayList<>()).add(model);
  }

  private static List<PlacedModel> find(Map<String, List<PlacedModel>> index, String key) {
    return index.getOrDefault(key.toLowerCase(Locale.ROOT), List.of());
  }
}
