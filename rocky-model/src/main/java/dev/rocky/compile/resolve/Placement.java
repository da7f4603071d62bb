package dev.rocky.compile.resolve;

import dev.rocky.compile.request.TargetScope;
import dev.rocky.project.Adapter;
import dev.rocky.project.Pipeline;
import dev.rocky.project.Project;
import dev.rocky.setting.Target;
import dev.rocky.warehouse.Warehouses;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.name.Relation;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.lang3.Strings;

/** Where declared targets land on one warehouse, which may stand in for a pipeline's own. */
public final class Placement {
  private final Dialect dialect;
  private final Set<String> formerCatalogs = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  public Placement(Project project, TargetScope scope, Dialect dialect) {
    this.dialect = dialect;
    for (Pipeline pipeline : scope.chosen()) {
      Adapter own = project.adapters().get(pipeline.adapter().value());
      if (own != null
          && !own.name().equals(scope.adapter())
          && Warehouses.types().contains(own.type().value())) {
        Warehouses.of(own).dialect().catalog().ifPresent(formerCatalogs::add);
      }
    }
  }

  public Dialect dialect() {
    return dialect;
  }

  /** A target in the catalog of a replaced adapter moves to this one's. */
  public Relation of(Target target) {
    return new Relation(
        moved(target.catalogName().orElse("")),
        target.schemaName().orElse(""),
        target.name().value());
  }

  /** With the parts that are left to the connection filled in, where the settings tell them. */
  public Relation complete(Relation relation) {
    return new Relation(
        given(relation.catalog()).or(dialect::catalog).orElse(""),
        given(relation.schema()).or(dialect::usualSchema).orElse(""),
        relation.name());
  }

  /** Whether a target's name, as declared or as placed, ends in these dotted parts. */
  boolean endsWith(Target target, String parts) {
    return Strings.CI.endsWith("." + target, "." + parts)
        || Strings.CI.endsWith("." + complete(of(target)), "." + parts);
  }

  /** Equal for two names of one object. */
  public Relation identity(Relation relation) {
    return complete(relation).map(part -> part.toLowerCase(Locale.ROOT));
  }

  /** The identity of a name in SQL, which has at most three parts. */
  public Relation identity(List<String> parts) {
    int last = parts.size() - 1;
    return identity(
        new Relation(
            last > 1 ? moved(parts.get(last - 2)) : "",
            last > 0 ? parts.get(last - 1) : "",
            parts.get(last)));
  }

  /** For two identities. A catalog that only the connection knows may be any. */
  public boolean mayBeSame(Relation one, Relation other) {
    return one.name().equals(other.name())
        && one.schema().equals(other.schema())
        && (one.catalog().equals(other.catalog())
            || one.catalog().isEmpty()
            || other.catalog().isEmpty());
  }

  private String moved(String catalog) {
    return formerCatalogs.contains(catalog) ? dialect.catalog().orElse("") : catalog;
  }

  private static Optional<String> given(String part) {
    return part.isEmpty() ? Optional.empty() : Optional.of(part);
  }
}
