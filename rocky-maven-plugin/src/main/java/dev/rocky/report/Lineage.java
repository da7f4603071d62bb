package dev.rocky.report;

import dev.rocky.compile.analysis.result.Column;
import dev.rocky.compile.analysis.type.Origin;
import dev.rocky.compile.result.CompiledModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The links from a column to those that it reads, and to those that read it. */
final class Lineage {
  private final Nodes nodes;
  private final Map<Link, SortedMap<String, List<Link>>> readers = new HashMap<>();

  Lineage(Nodes nodes) {
    this.nodes = nodes;
    for (CompiledModel model : nodes.models()) {
      Link page = nodes.find(model.id()).orElseThrow();
      for (Column column : model.shape().columns()) {
        Link reader = page.toColumn(column.name());
        column.lineage().forEach(origin -> addReader(origin, reader));
      }
    }
  }

  private void addReader(Origin origin, Link reader) {
    nodes
        .find(origin)
        .ifPresent(
            table ->
                readers
                    .computeIfAbsent(table, key -> new TreeMap<>(String.CASE_INSENSITIVE_ORDER))
                    .computeIfAbsent(origin.column(), key -> new ArrayList<>())
                    .add(reader));
  }

  /** A table that has no page gives a link that leads nowhere, which is shown as text. */
  List<Link> to(List<Origin> origins) {
    return origins.stream()
        .map(
            origin ->
                nodes
                    .find(origin)
                    .map(table -> table.toColumn(origin.column()))
                    .orElseGet(() -> new Link(Link.SOURCE, origin.label(), "")))
        .toList();
  }

  /** By the name of the table's column, in any letter case. */
  SortedMap<String, List<Link>> readersOf(Link table) {
    return readers.getOrDefault(table, Collections.emptySortedMap());
  }
}
