package dev.rocky.plan;

import dev.rocky.compile.CompiledModel;
import dev.rocky.compile.CompiledNode;
import dev.rocky.compile.CompiledTarget;
import dev.rocky.compile.Digest;
import dev.rocky.diagnostic.NodeId;
import dev.rocky.project.Strategy;
import dev.rocky.warehouse.Dialect;
import dev.rocky.warehouse.LiveCatalog;
import dev.rocky.warehouse.LiveFunction;
import dev.rocky.warehouse.LiveRelation;
import dev.rocky.warehouse.Relation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a target holds, and what its state table says of it.
 *
 * @param deployments in the order in which they were made
 * @param unfinished what a deploy set out to build and did not, or built and found wrong
 * @param claims records that tell whose an object is, but not which version is live
 */
public record TargetState(
    LiveCatalog live,
    Map<ObjectKey, Deployment> deployments,
    Set<ObjectKey> unfinished,
    Map<ObjectKey, Deployment> claims) {
  /** Stands in for the fingerprint of what was deployed and is no longer as it was left. */
  private static final String SPOILED = "spoiled";

  /** How a live object stands to the project's version of it. */
  public enum Standing {
    MISSING,
    /** A table where a view should be, or the reverse. */
    OTHER_KIND,
    UNRECORDED,
    /** A function that was changed behind the plugin's back. */
    EDITED,
    /**
     * A function whose deploy ended before it was read back, or before its old signature was
     * dropped.
     */
    UNVERIFIED,
    /** Deployed from other code. */
    OUTDATED,
    CURRENT
  }

  /** What an offline preview assumes. */
  public static TargetState empty(Dialect dialect) {
    return unrecorded(LiveCatalog.empty(dialect));
  }

  public static TargetState unrecorded(LiveCatalog live) {
    return new TargetState(live, Map.of(), Set.of(), Map.of());
  }

  /** A hash of some overloads of a name, which any edit changes. */
  public static String definitionOf(List<LiveFunction> overloads, boolean withGrants) {
    var digest = new Digest();
    overloads.stream()
        .map(
            each ->
                each.definition()
                    + (withGrants
                        ? each.grants().stream().map(String::valueOf).sorted().toList()
                        : ""))
        .sorted()
        .forEach(digest::add);
    return digest.hex();
  }

  /** A record covers a function's grants only if the project sets them. */
  static boolean isHashOf(String recorded, List<LiveFunction> overloads) {
    return recorded.equals(definitionOf(overloads, false))
        || recorded.equals(definitionOf(overloads, true));
  }

  public ObjectKey key(CompiledNode node, Relation place) {
    return ObjectKey.of(node.id().kind(), place, live);
  }

  public Optional<Deployment> deployment(ObjectKey key) {
    return Optional.ofNullable(deployments.get(key));
  }

  /** The record that tells whose the object is. */
  public Optional<Deployment> title(ObjectKey key) {
    return Optional.ofNullable(claims.get(key)).or(() -> deployment(key));
  }

  public boolean holds(ObjectKey key) {
    return key.isFunction()
        ? !live.functions(key.relation()).isEmpty()
        : live.relation(key.relation()).isPresent();
  }

  /** An overload that somebody has added is no edit. */
  public boolean isEdited(Deployment function) {
    String recorded = function.details().definition();
    List<LiveFunction> overloads = live.functions(function.key().relation());
    return !recorded.isEmpty()
        && !isHashOf(recorded, overloads)
        && overloads.stream().noneMatch(each -> isHashOf(recorded, List.of(each)));
  }

  public Standing standing(CompiledNode node, Relation place) {
    ObjectKey key = key(node, place);
    Deployment last = deployments.get(key);
    if (!holds(key)) {
      return Standing.MISSING;
    }
    if (!key.isFunction() && !live.is(place, kindOf(node))) {
      return Standing.OTHER_KIND;
    }
    if (last == null) {
      return Standing.UNRECORDED;
    }
    if (key.isFunction() && isEdited(last)) {
      return Standing.EDITED;
    }
    if (!last.fingerprint().equals(node.fingerprint().value())) {
      return Standing.OUTDATED;
    }
    boolean unverified =
        key.isFunction()
            && (last.details().definition().isEmpty() || last.details().signatures().size() > 1);
    return unverified ? Standing.UNVERIFIED : Standing.CURRENT;
  }

  /**
   * Whether a function needs its description or grants applied, and gives the project's results
   * already.
   */
  public boolean differsInMetadataOnly(CompiledNode node, Relation place) {
    return standing(node, place) == Standing.OUTDATED
        && deployment(key(node, place))
            .filter(last -> last.details().logic().equals(node.fingerprint().logic()))
            .isPresent();
  }

  /**
   * The fingerprints of the last deploy, for {@code state=target}. What has drifted or was left
   * unfinished counts as modified; what no deploy would create does not.
   */
  public Map<NodeId, String> fingerprints(CompiledTarget target) {
    Map<NodeId, String> fingerprints = new HashMap<>();
    for (CompiledNode node : target.nodes().values()) {
      ObjectKey key = key(node, node.relation());
      boolean recorded = deployments.containsKey(key);
      boolean neverDeployed =
          node.match(
              function -> !recorded && !target.neededFunctions().contains(node.id()),
              CompiledModel::isEphemeral,
              seed -> !recorded && holds(key));
      boolean intact = standing(node, node.relation()) == Standing.CURRENT && isFinished(key);
      if (neverDeployed || intact) {
        fingerprints.put(node.id(), node.fingerprint().value());
      } else if (recorded) {
        fingerprints.put(node.id(), SPOILED);
      }
    }
    return fingerprints;
  }

  /** A model's first partition ends its {@code unfinished} row, while later ones are still owed. */
  private boolean isFinished(ObjectKey key) {
    return !unfinished.contains(key)
        && deployment(key).stream().allMatch(last -> last.details().owed().windows().isEmpty());
  }

  static LiveRelation.Kind kindOf(CompiledNode node) {
    return node instanceof CompiledModel model && model.strategy() instanceof Strategy.View
        ? LiveRelation.Kind.VIEW
        : LiveRelation.Kind.TABLE;
  }
}
