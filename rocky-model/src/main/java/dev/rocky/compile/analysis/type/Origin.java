package dev.rocky.compile.analysis.type;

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

  /** The spelling in {@code compile.json}. */
  public String label() {
    return table + "." + column;
  }
}
