package dev.rocky.compile.analysis.type;

import org.jspecify.annotations.Nullable;

/**
 * A column that another one reads.
 *
 * @param table a model's name, or a source's qualified name
 */
public record Origin(Kind kind, String table, String column) {
  /** A source may be named like a model. */
  public enum Kind {
    MODEL,
    SOURCE
  }

  /** Another column of the same table. */
  public Origin withColumn(String name) {
    return new Origin(kind, table, name);
  }

  // Written out, since a record's own equals and hashCode are slow until the JVM has warmed up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Origin origin
        && kind == origin.kind
        && column.equals(origin.column)
        && table.equals(origin.table);
  }

  @Override
  public int hashCode() {
    return 31 * table.hashCode() + column.hashCode();
  }

  /** The spelling in {@code compile.json}. */
  public String label() {
    return table + "." + column;
  }
}
