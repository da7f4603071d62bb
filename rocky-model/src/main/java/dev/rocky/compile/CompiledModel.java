package dev.rocky.compile;

import dev.rocky.compile.analysis.TableShape;
import dev.rocky.diagnostic.NodeId;
import dev.rocky.project.ModelDefinition;
import dev.rocky.project.Strategy;
import dev.rocky.warehouse.Relation;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A model, checked for one warehouse.
 *
 * @param pipelines the chosen pipelines that load it; none if it is only there to be read
 * @param shape its output columns, as far as they are known
 * @param analysed whether its query was parsed and followed whole
 */
public record CompiledModel(
    ModelDefinition definition,
    Relation relation,
    List<String> pipelines,
    BoundSql sql,
    List<NodeId> upstream,
    TableShape shape,
    boolean analysed,
    boolean deterministic,
    Fingerprint fingerprint,
    String face,
    boolean selfContained,
    Optional<String> error)
    implements CompiledNode {

  @Override
  public NodeId id() {
    return definition.id();
  }

  public Strategy strategy() {
    return definition.strategy().value();
  }

  public boolean isEphemeral() {
    return strategy() instanceof Strategy.Ephemeral;
  }

  @Override
  public <R> R match(
      Function<CompiledFunction, R> function,
      Function<CompiledModel, R> model,
      Function<CompiledSeed, R> seed) {
    return model.apply(this);
  }
}
