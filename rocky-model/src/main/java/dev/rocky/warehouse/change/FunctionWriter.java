package dev.rocky.warehouse.change;

import dev.rocky.warehouse.catalog.LiveFunction;
import dev.rocky.warehouse.catalog.Namesakes;
import dev.rocky.warehouse.dialect.FunctionSpec;
import dev.rocky.warehouse.name.Relation;
import java.util.List;

/** Spells the changes to functions, and compares live ones with those that a project declares. */
public interface FunctionWriter {
  /** See {@link Change.CreateFunction}. */
  void create(FunctionSpec function, ProjectViews views, Namesakes namesakes);

  /** Throws if the catalog shows that {@link #create} would be refused. It changes nothing. */
  default void check(FunctionSpec function, ProjectViews views, Namesakes namesakes) {}

  /**
   * Whether {@link #create} leaves these signatures of the project's in place, for their callers to
   * use until {@link Change.DropSignatures} follows.
   */
  default boolean goesBeside(FunctionSpec function, List<LiveFunction> old) {
    return false;
  }

  /** See {@link Change.HoldViews}. */
  default void holdViews(List<Relation> functions) {}

  /** Drops one function that the snapshot has. */
  void drop(LiveFunction function);

  /** Whether these argument types mean one function. Without overloads, the name alone does. */
  default boolean sameSignature(List<String> types, List<String> others) {
    return true;
  }

  /** Whether the live function has the declared arguments, result and body. In doubt, no. */
  boolean isDefinedAs(LiveFunction old, FunctionSpec function);
}
