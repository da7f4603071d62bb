package dev.rocky.warehouse.catalog;

import static java.util.stream.Collectors.groupingBy;

import dev.rocky.warehouse.name.Relation;
import dev.rocky.warehouse.name.TableColumn;
import dev.rocky.warehouse.session.Rows;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Gathers the rows of a catalog query, one for each column, into relations. */
public final class ColumnRows {
  private ColumnRows() {}

  /**
   * Each row has a catalog, a schema, a name, a {@link LiveRelation.Kind}, and a column's name and
   * type, which are NULL if there is no column. A relation's columns come in order.
   */
  public static List<LiveRelation> relations(Rows rows) {
    Map<Relation, List<Rows.Row>> byName =
        rows.stream()
            .collect(
                groupingBy(
                    row -> new Relation(row.text(0), row.text(1), row.text(2)),
                    TreeMap::new,
                    Collectors.toList()));
    return byName.entrySet().stream()
        .map(each -> relation(each.getKey(), each.getValue()))
        .toList();
  }

  private static LiveRelation relation(Relation name, List<Rows.Row> rows) {
    List<TableColumn> columns =
        rows.stream()
            .filter(row -> !row.text(4).isEmpty())
            .map(row -> new TableColumn(row.text(4), row.text(5)))
            .toList();
    return new LiveRelation(name, LiveRelation.Kind.valueOf(rows.get(0).text(3)), columns);
  }
}
