package dev.rocky.warehouse.name;

import dev.rocky.warehouse.dialect.Dialect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;

/** The name of a table, view or function, unquoted. An empty part is the connection's. */
public record Relation(String catalog, String schema, String name) implements Comparable<Relation> {
  private static final Comparator<Relation> ORDER =
      Comparator.comparing(Relation::catalog)
          .thenComparing(Relation::schema)
          .thenComparing(Relation::name);

  /** From the parts of a dotted name. All before the last two are the catalog. */
  public static Relation of(List<String> parts) {
    int last = parts.size() - 1;
    return new Relation(
        String.join(".", parts.subList(0, Math.max(0, last - 1))),
        last > 0 ? parts.get(last - 1) : "",
        parts.get(last));
  }

  public SchemaName schemaName() {
    return new SchemaName(catalog, schema);
  }

  /** Another name in the same schema. */
  public Relation sibling(String other) {
    return new Relation(catalog, schema, other);
  }

  /** The parts that are not empty. */
  public List<String> parts() {
    List<String> parts = new ArrayList<>(3);
    for (String part : new String[] {catalog, schema, name}) {
      if (!part.isEmpty()) {
        parts.add(part);
      }
    }
    return Collections.unmodifiableList(parts);
  }

  public Relation map(UnaryOperator<String> eachPart) {
    return new Relation(eachPart.apply(catalog), eachPart.apply(schema), eachPart.apply(name));
  }

  @Override
  public int compareTo(Relation other) {
    return ORDER.compare(this, other);
  }

  /** For messages. A {@link Dialect} spells it for SQL. */
  @Override
  public String toString() {
    return String.join(".", parts());
  }
}
