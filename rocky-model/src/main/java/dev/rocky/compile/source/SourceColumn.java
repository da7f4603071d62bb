package dev.rocky.compile.source;

import dev.rocky.compile.cache.CacheReader;
import dev.rocky.compile.cache.Values;
import java.util.List;

/**
 * A column of the sample data or of a seed.
 *
 * @param type as SQL spells it
 */
record SourceColumn(
    String catalog, String schema, String table, String name, String type, boolean nullable) {
  static void write(List<SourceColumn> columns, Values out) {
    out.list(
        columns,
        (column, values) -> {
          List.of(column.catalog, column.schema, column.table, column.name, column.type)
              .forEach(values::text);
          values.flag(column.nullable);
        });
  }

  static List<SourceColumn> read(CacheReader in) {
    return in.list(
        at -> new SourceColumn(at.text(), at.text(), at.text(), at.text(), at.text(), at.flag()));
  }
}
