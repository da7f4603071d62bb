package dev.rocky.warehouse.name;

/** The name of a schema, unquoted. An empty part is the connection's. */
public record SchemaName(String catalog, String schema) {
  public Relation relation(String name) {
    return new Relation(catalog, schema, name);
  }

  @Override
  public String toString() {
    return catalog.isEmpty() ? schema : catalog + "." + schema;
  }
}
