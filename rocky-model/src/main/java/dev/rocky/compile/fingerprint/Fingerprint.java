package dev.rocky.compile.fingerprint;

import dev.rocky.compile.cache.Digest;
import dev.rocky.graph.NodeId;
import dev.rocky.project.ModelDefinition;
import dev.rocky.project.ModelMetadata;
import dev.rocky.setting.Located;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What a model or function does, as a hash that only a change of meaning alters.
 *
 * @param value covers the parts, and the fingerprints of the functions and ephemeral models used
 * @param parts a hash for each of the node's own parts, by a word that a plan can use in a reason:
 *     {@code signature}, {@code options} and {@code body}, or {@code query} and {@code settings}
 * @param uses those functions and ephemeral models
 * @param ownLogic covers the node's own parts but for metadata, such as a description or grants,
 *     and the names of what it uses
 * @param logic covers {@code ownLogic} and the logic of what it uses. Only a change of this is a
 *     reason to build a caller.
 * @param modelMetadata a hash of a model's descriptions, grants, layout, classified columns and
 *     {@code full_refresh}, or empty if it has none. The value does not cover it, since no row
 *     depends on it.
 */
public record Fingerprint(
    String value,
    Map<String, String> parts,
    List<NodeId> uses,
    String ownLogic,
    String logic,
    String modelMetadata) {
  public Fingerprint(
      String value, Map<String, String> parts, List<NodeId> uses, String ownLogic, String logic) {
    this(value, parts, uses, ownLogic, logic, "");
  }

  /** The only part that holds metadata. */
  public static final String OPTIONS = "options";

  public Fingerprint {
    parts = Collections.unmodifiableMap(new LinkedHashMap<>(parts));
  }

  /** The {@link #modelMetadata} of a model that has a table or a view. */
  static String metadataOf(ModelDefinition model) {
    Set<String> classified = model.classification().keySet();
    ModelMetadata metadata = model.metadata();
    if (metadata.isEmpty() && classified.isEmpty() && model.fullRefresh().isEmpty()) {
      return "";
    }
    var digest = new Digest().addAll(metadata.comment().map(List::of).orElse(List.of()));
    for (var comment : new TreeMap<>(metadata.columnComments()).entrySet()) {
      digest.add(comment.getKey()).add(comment.getValue().value());
    }
    digest.flag(metadata.grants().isPresent());
    digest.addAll(
        metadata.grants().map(roles -> roles.value().stream().sorted().toList()).orElse(List.of()));
    for (var index : metadata.indexes()) {
      digest.addAll(Located.values(index.columns())).flag(index.unique());
    }
    for (var setting : metadata.layout().values().entrySet()) {
      digest.add(setting.getKey().toString()).addAll(Located.values(setting.getValue()));
    }
    for (String column : new TreeSet<>(classified)) {
      digest.add(column);
    }
    if (model.fullRefresh().isPresent()) {
      digest.flag(model.fullRefresh().get());
    }
    return digest.hex();
  }

  /** The hash of a function's options or of a model's metadata; empty for a seed. */
  public String options() {
    return parts.getOrDefault(OPTIONS, modelMetadata);
  }

  /** The value for a node's own parts, and the values of what it uses. */
  public static String valueOf(Collection<String> parts, List<String> used) {
    var digest = new Digest().addAll(parts);
    for (String value : used) {
      digest.add(value);
    }
    return digest.hex();
  }
}
