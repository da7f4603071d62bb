package dev.rocky.warehouse.name;

import java.util.List;

/** A column, with its type as the warehouse spells it. */
public record TableColumn(String name, String type) {
  public static List<String> names(List<TableColumn> columns) {
    return columns.stream().map(TableColumn::name).toList();
  }
}
