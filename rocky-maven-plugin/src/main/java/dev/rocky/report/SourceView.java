package dev.rocky.report;

import dev.rocky.compile.analysis.result.Column;
import dev.rocky.compile.analysis.result.TableShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The page of a table that the project reads and does not build. */
record SourceView(Link link, List<Link> dependents, List<SourceColumn> columns) {
  /** A column that the sample data has, or else one that a model reads, which has no type. */
  record SourceColumn(String name, String type, List<Link> readers) {
    String anchor() {
      return Link.anchorOf(name);
    }
  }

  static SourceView of(Link source, Facts facts) {
    TableShape shape = facts.nodes().shapeOf(source);
    Map<String, List<Link>> readers = facts.lineage().readersOf(source);
    List<SourceColumn> columns = new ArrayList<>();
    for (Column column : shape.columns()) {
      columns.add(
          new SourceColumn(
              column.name(),
              column.type().label(),
              readers.getOrDefault(column.name(), List.of())));
    }
    readers.forEach(
        (name, links) -> {
          if (shape.find(name).isEmpty()) {
            columns.add(new SourceColumn(name, "", links));
          }
        });
    return new SourceView(source, facts.nodes().dependents(source), columns);
  }
}
