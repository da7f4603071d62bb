package dev.rocky.state;

import dev.rocky.compile.cache.Digest;
import dev.rocky.compile.result.CompiledModel;
import dev.rocky.compile.result.CompiledNode;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.graph.NodeId;
import dev.rocky.project.Strategy;
import dev.rocky.warehouse.catalog.LiveCatalog;
import dev.rocky.warehouse.catalog.LiveFunction;
import dev.rocky.warehouse.catalog.LiveRelation;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.name.Relation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * What a target holds, and what its state table says of it.
 *
 * @param deployments in the order in which they were made
 * @param unfinished what a deploy set out to build and did not, or built and found wrong
 * @param claims records that tell whose an object is, but not which version is live
 * @param requested see {@link StateHistory#requested}
 */
public record TargetState(
    LiveCatalog live,
    Map<ObjectKey, Deployment> deployments,
    Set<ObjectKey> unfinished,
    Map<ObjectKey, Deployment> claims,
    Map<ObjectKey, Coverage> requested) {
  /** Stands in for the fingerprint of what was deployed and is no longer as it was left. */
  private static final String INVALID = "spoiled";

  /** How a live object compares with the project's version of it. */
  public enum Status {
    MISSING,
    /** A table where a view should be, or the reverse. */
    OTHER_KIND,
    UNRECORDED,
    /** A function that was changed behind the plugin's back, or a table that was replaced so. */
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
    return new TargetState(live, Map.of(), Set.of(), Map.of(), Map.of());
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

  /**
   * Whether one of a record's hashes is this overload's. It covers grants only if the project sets
   * them.
   */
  public static boolean isAsRecorded(Deployment record, LiveFunction overload) {
    return hashes(record).anyMatch(hash -> isHashOf(hash, List.of(overload)));
  }

  private static Stream<String> hashes(Deployment record) {
    return Stream.of(StringUtils.split(record.details().definition()));
  }

  private static boolean isHashOf(String recorded, List<LiveFunction> overloads) {
    return recorded.equals(definitionOf(overloads, false))
        || recorded.equals(definitionOf(overloads, true));
  }

  public ObjectKey key(CompiledNode node, Relation place) {
    return ObjectKey.of(node.id().kind(), place, live);
  }

  public Optional<Deployment> deployment(ObjectKey key) {
    return Optional.ofNullable(deployments.get(key));
  }

  /** The record that says which project owns the object. */
  public Optional<Deployment> title(ObjectKey key) {
    return Optional.ofNullable(claims.get(key)).or(() -> deployment(key));
  }

  public boolean holds(ObjectKey key) {
    return key.isFunction()
        ? !live.functions(key.relation()).isEmpty()
        : live.relation(key.relation()).isPresent();
  }

  /** Whether the table under the record's name is known not to be the one that it was made for. */
  public boolean isAnotherTable(Deployment record) {
    String recorded = record.details().identity();
    return !recorded.isEmpty()
        && live.relation(record.key().relation())
            .filter(found -> found.kind() == LiveRelation.Kind.TABLE)
            .map(LiveRelation::identity)
            .filter(found -> !found.isEmpty() && !recorded.endsWith(" " + found))
            .isPresent();
  }

  /** Whether another object stands where the record has a table or a view. */
  public boolean isReplaced(Deployment record, CompiledTarget target) {
    return isAnotherTable(record) || isAnotherKind(record, target);
  }

  private boolean isAnotherKind(Deployment record, CompiledTarget target) {
    String strategy =
        Optional.ofNullable(target.nodes().get(record.node()))
            .map(record::strategyOf)
            .orElse(record.details().strategy());
    boolean wasView = strategy.equals(new Strategy.View().type());
    return (record.node().isSeed() || !strategy.isEmpty())
        && holds(record.key())
        && !live.is(
            record.key().relation(), wasView ? LiveRelation.Kind.VIEW : LiveRelation.Kind.TABLE);
  }

  /** An overload that somebody has added is no edit. Format 1 has one hash for all of a name. */
  public boolean isEdited(Deployment function) {
    List<LiveFunction> overloads = live.functions(function.key().relation());
    return hashes(function)
        .anyMatch(
            hash ->
                !isHashOf(hash, overloads)
                    && overloads.stream().noneMatch(each -> isHashOf(hash, List.of(each))));
  }

  public Status status(CompiledNode node, Relation place) {
    ObjectKey key = key(node, place);
    Deployment last = deployments.get(key);
    if (!holds(key)) {
      return Status.MISSING;
    }
    if (!key.isFunction() && !live.is(place, kindOf(node))) {
      return Status.OTHER_KIND;
    }
    if (last == null) {
      return Status.UNRECORDED;
    }
    if (key.isFunction() ? isEdited(last) : isAnotherTable(last)) {
      return Status.EDITED;
    }
    if (!last.fingerprint().equals(node.fingerprint().value())) {
      return Status.OUTDATED;
    }
    boolean unverified =
        key.isFunction()
            && (last.details().definition().isEmpty() || last.details().hasOldSignature());
    return unverified ? Status.UNVERIFIED : Status.CURRENT;
  }

  /**
   * Whether a function needs its description or grants applied, and gives the project's results
   * already.
   */
  public boolean differsInMetadataOnly(CompiledNode node, Relation place) {
    return status(node, place) == Status.OUTDATED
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
              function ->
                  node.isExternal() || (!recorded && !target.neededFunctions().contains(node.id())),
              CompiledModel::isEphemeral,
              seed -> !recorded && holds(key));
      boolean intact = status(node, node.relation()) == Status.CURRENT && isFinished(key);
      if (neverDeployed || intact) {
        fingerprints.put(node.id(), node.fingerprint().value());
      } else if (recorded) {
        fingerprints.put(node.id(), INVALID);
      }
    }
    return fingerprints;
  }

  /**
   * A model's first partition ends its {@code unfinished} row, while later ones are still pending.
   */
  private boolean isFinished(ObjectKey key) {
    return !unfinished.contains(key)
        && deployment(key).stream().allMatch(last -> last.details().pending().windows().isEmpty());
  }

  static LiveRelation.Kind kindOf(CompiledNode node) {
    return node.isView() ? LiveRelation.Kind.VIEW : LiveRelation.Kind.TABLE;
  }
}
