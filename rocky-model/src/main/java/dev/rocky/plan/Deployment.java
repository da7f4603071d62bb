package dev.rocky.plan;

import dev.rocky.compile.CompiledNode;
import dev.rocky.compile.CompiledTarget;
import dev.rocky.compile.Fingerprint;
import dev.rocky.diagnostic.NodeId;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * What a target's state says of one live model, seed or function.
 *
 * @param name the node's name in its project
 * @param build the id of the deploy that last wrote it
 */
public record Deployment(
    ObjectKey key, String name, Owner owner, String fingerprint, String build, Details details) {

  /**
   * Whose it is.
   *
   * @param destination {@link Destination#label}
   */
  public record Owner(String project, String destination) {}

  public NodeId node() {
    return new NodeId(key.kind(), name);
  }

  public Deployment named(String node) {
    return new Deployment(key, node, owner, fingerprint, build, details);
  }

  public Deployment withDetails(Consumer<Details.Draft> edit) {
    return new Deployment(key, name, owner, fingerprint, build, details.with(edit));
  }

  /**
   * With the node's fingerprint, if that differs only by the metadata of the functions that it
   * calls.
   */
  public Deployment asSeenBy(CompiledTarget target) {
    return Optional.ofNullable(target.nodes().get(node()))
        .map(CompiledNode::fingerprint)
        .filter(
            now ->
                now.logic().equals(details.logic())
                    && now.options().equals(details.parts().getOrDefault(Fingerprint.OPTIONS, "")))
        .map(now -> new Deployment(key, name, owner, now.value(), build, details))
        .orElse(this);
  }

  public Deployment withDefinition(String hash) {
    return withDetails(draft -> draft.definition = hash);
  }

  Deployment withPartitions(PartitionRecord partitions) {
    return withDetails(
        draft -> {
          draft.computed = partitions.computed();
          draft.owed = partitions.owed();
          draft.incomplete = partitions.incomplete();
          draft.unread = partitions.unread();
        });
  }
}
