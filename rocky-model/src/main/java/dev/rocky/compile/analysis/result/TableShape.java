package dev.rocky.compile.analysis.result;

import dev.rocky.compile.analysis.type.Origin;
import java.util.List;
import java.util.Optional;

/**
 * What is known of a table's columns.
 *
 * @param open whether it may have columns that are not listed
 * @param unlisted the tables that those may be copied from, each with the column {@code *}
 */
public record TableShape(List<Column> columns, boolean open, List<Origin> unlisted) {
  public static final TableShape UNKNOWN = new TableShape(List.of(), true, List.of());

  /** A table with exactly these columns. */
  public static TableShape of(List<Column> columns) {
    return new TableShape(List.copyOf(columns), false, List.of());
  }

  /** The column of that name, in the same letter case if there is one. */
  public Optional<Column> find(String name) {
    return columns.stream()
        .filter(column -> column.name().equals(name))
        .findFirst()
        .or(() -> columns.stream().filter(c -> c.name().equalsIgnoreCase(name)).findFirst());
  }

  public List<String> names() {
    return columns.stream().map(Column::name).toList();
  }
}
