package dev.rocky.warehouse.dialect;

import dev.rocky.sql.SqlSyntax;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** A dialect whose plain facts are stated once, as a record. */
public abstract class BaseDialect implements Dialect {
  private final Profile profile;
  private final Map<String, BuiltIn> described = new ConcurrentHashMap<>();
  private final Function<String, BuiltIn> describe;

  /** Each part answers the {@link Dialect} method of its name. */
  public record Profile(
      String displayName,
      SqlSyntax syntax,
      QuerySemantics semantics,
      Set<Capability> capabilities,
      WordList builtIns,
      WordList reserved,
      int maxNameLength,
      TypeMapping localTypes) {}

  protected BaseDialect(Profile profile) {
    this.profile = profile;
    this.describe = name -> BuiltIn.read(profile.builtIns().after(name));
  }

  @Override
  public String displayName() {
    return profile.displayName();
  }

  @Override
  public SqlSyntax syntax() {
    return profile.syntax();
  }

  @Override
  public QuerySemantics semantics() {
    return profile.semantics();
  }

  @Override
  public boolean can(Capability capability) {
    return profile.capabilities().contains(capability);
  }

  @Override
  public boolean isBuiltIn(String function) {
    return profile.builtIns().contains(function);
  }

  @Override
  public BuiltIn builtIn(String function) {
    return described.computeIfAbsent(function, describe);
  }

  @Override
  public boolean isReserved(String word) {
    return profile.reserved().contains(word);
  }

  @Override
  public int maxNameLength() {
    return profile.maxNameLength();
  }

  @Override
  public String localType(String type) {
    return profile.localTypes().apply(type);
  }
}
