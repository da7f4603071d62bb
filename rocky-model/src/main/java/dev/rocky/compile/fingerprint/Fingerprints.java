package dev.rocky.compile.fingerprint;

import dev.rocky.compile.cache.Digest;
import dev.rocky.compile.resolve.Binder;
import dev.rocky.compile.resolve.BoundOverload;
import dev.rocky.compile.resolve.BoundSql;
import dev.rocky.compile.resolve.BoundSql.ModelRead;
import dev.rocky.compile.resolve.PlacedModel;
import dev.rocky.compile.resolve.ResolvedNode;
import dev.rocky.compile.source.SeedContents;
import dev.rocky.function.Body;
import dev.rocky.function.Function;
import dev.rocky.function.FunctionKind;
import dev.rocky.function.Language;
import dev.rocky.function.Metadata;
import dev.rocky.function.Overload;
import dev.rocky.function.Parameter;
import dev.rocky.function.jvm.JavaMethod;
import dev.rocky.graph.NodeId;
import dev.rocky.graph.Reach;
import dev.rocky.parallel.Workers;
import dev.rocky.project.Hook;
import dev.rocky.project.ModelDefinition;
import dev.rocky.project.SeedDefinition;
import dev.rocky.project.Strategy;
import dev.rocky.project.seed.SeedTable;
import dev.rocky.setting.Located;
import dev.rocky.setting.Target;
import dev.rocky.sql.SqlSyntax;
import dev.rocky.sql.token.NormalForm;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Computes fingerprints from targets as they are declared, so that the adapter in use does not
 * change them. Users store these: what goes in, and in which order, is a format.
 */
public final class Fingerprints {
  private final Binder binder;
  private final SqlSyntax syntax;
  private final Map<NodeId, Fingerprint> known = new HashMap<>();
  private final Map<NodeId, ResolvedNode> functions = new HashMap<>();

  private Fingerprints(Binder binder, SqlSyntax syntax) {
    this.binder = binder;
    this.syntax = syntax;
  }

  /** The nodes must come in dependency order. */
  public static Map<NodeId, Fingerprint> of(
      List<ResolvedNode> drafts, Binder binder, SqlSyntax syntax) {
    var all = new Fingerprints(binder, syntax);
    drafts.stream()
        .filter(each -> each.id().isFunction())
        .forEach(each -> all.functions.put(each.id(), each));
    List<ResolvedNode> usedByNone = new ArrayList<>();
    for (ResolvedNode draft : drafts) {
      if (binder.comesAlong(draft.id())) {
        all.known.put(draft.id(), all.of(draft));
      } else {
        usedByNone.add(draft);
      }
    }
    Iterator<Fingerprint> fingerprints = Workers.map(usedByNone, all::of).iterator();
    usedByNone.forEach(draft -> all.known.put(draft.id(), fingerprints.next()));
    return all.known;
  }

  private Fingerprint of(ResolvedNode draft) {
    NodeId id = draft.id();
    return id.isModel()
        ? of(binder.models().get(id).definition(), draft.sql())
        : of(binder.functions().named(id.name()), draft.sql());
  }

  /** The overloads are sorted, so that moving one to another file is no change. */
  private Fingerprint of(Function function, BoundSql sql) {
    List<Integer> order =
        IntStream.range(0, function.overloads().size())
            .boxed()
            .sorted(
                Comparator.comparing(
                    at -> function.overloads().get(at).signature().parameterTypes().toString()))
            .toList();
    List<Overload> overloads = order.stream().map(function.overloads()::get).toList();
    Digest signature = place(function.target());
    var options = new Digest();
    for (Overload overload : overloads) {
      addSignature(signature, overload);
      addOptions(options, overload);
    }
    List<String> bodies =
        Stream.concat(
                order.stream()
                    .flatMap(at -> body(function.overloads().get(at), sql.overloads().get(at))),
                calledLate(function.node()))
            .toList();
    Map<String, String> parts = new LinkedHashMap<>();
    parts.put("signature", signature.hex());
    parts.put(Fingerprint.OPTIONS, options.hex());
    parts.put("body", bodies.size() == 1 ? bodies.get(0) : new Digest().addAll(bodies).hex());
    var logic =
        new Digest()
            .addAll(List.of(parts.getOrDefault("signature", ""), parts.getOrDefault("body", "")));
    for (Overload overload : overloads) {
      logic
          .add(overload.strict() + " " + overload.deterministic().map(Located::value))
          .addAll(
              overload.parameters().stream().map(each -> String.valueOf(each.optional())).toList());
    }
    List<NodeId> uses = function.isDeclaredExternal() ? List.of() : uses(sql);
    return combine(parts, logic, uses, "");
  }

  /** What the first release did not know is added only where it is used. */
  private void addSignature(Digest signature, Overload overload) {
    signature.add(normal(overload.signature().returns().value()));
    for (Parameter argument : overload.parameters()) {
      signature.add(argument.name().value()).add(normal(argument.type().value()));
      signature.add(argument.defaultValue().map(Located::value).map(this::normal).orElse(""));
      if (argument.mode() != Parameter.Mode.IN) {
        signature.add(argument.mode().name());
      }
    }
    if (overload.kind() != FunctionKind.SCALAR || overload.language() != Language.SQL) {
      signature.add(overload.kind().label()).add(overload.language().label());
    }
  }

  private static void addOptions(Digest options, Overload overload) {
    Metadata metadata = overload.metadata();
    options
        .addAll(metadata.description().stream().toList())
        .addAll(overload.deterministic().map(each -> each.value().toString()).stream().toList())
        .add(
            metadata
                .grants()
                .map(any -> metadata.keepsOtherGrants() ? "added" : "granted")
                .orElse("left alone"))
        .addAll(metadata.grants().stream().flatMap(each -> each.value().stream()).sorted().toList())
        .add(overload.strict() + " " + metadata.publish() + " " + overload.declassifies())
        .addAll(
            overload.parameters().stream()
                .filter(Parameter::optional)
                .map(each -> each.name().value())
                .toList());
  }

  /**
   * Of functions that call each other, one comes first in the graph and cannot inherit from the
   * rest. So the text of all that it may run counts as its own.
   */
  private Stream<String> calledLate(NodeId function) {
    List<NodeId> upstream = Objects.requireNonNull(functions.get(function)).upstream();
    List<NodeId> late =
        called(function).stream()
            .filter(id -> !id.equals(function) && !upstream.contains(id))
            .toList();
    return Reach.from(late, this::called).stream()
        .sorted()
        .flatMap(id -> Objects.requireNonNull(functions.get(id)).sql().texts().map(this::text));
  }

  private List<NodeId> called(NodeId function) {
    return Objects.requireNonNull(functions.get(function)).sql().mentioned().stream()
        .filter(NodeId::isFunction)
        .toList();
  }

  private Stream<String> body(Overload overload, BoundOverload bound) {
    Stream<String> settings =
        overload
            .body()
            .match(
                expression -> Stream.empty(),
                query -> Stream.empty(),
                script ->
                    Stream.of(
                        script.handler().orElse(""),
                        script.runtimeVersion().orElse(""),
                        String.join("\n", script.packages())),
                statement -> Stream.of(statement.keywords()),
                external -> Stream.of("external"),
                java ->
                    Stream.of(
                        java.method().map(JavaMethod::identity).orElse(java.handler().value())));
    // A stub changes no result on the target.
    return overload.body() instanceof Body.External
        ? settings
        : Stream.concat(bound.texts().map(this::text), settings);
  }

  public static Fingerprint of(SeedDefinition seed, SeedContents contents) {
    Map<String, String> parts = new LinkedHashMap<>();
    parts.put("file", contents.table().map(SeedTable::digest).orElse(""));
    parts.put(
        "settings",
        place(seed.target())
            .addAll(seed.preHook().stream().map(Hook::toString).toList())
            .addAll(seed.postHook().stream().map(Hook::toString).toList())
            .hex());
    String value = Fingerprint.valueOf(parts.values(), List.of());
    return new Fingerprint(value, parts, List.of(), value, value);
  }

  /**
   * The part {@code settings} that the model's fingerprint would have with this strategy and its
   * first surrogate keys.
   */
  public static String settingsOf(ModelDefinition model, Strategy strategy, int surrogateKeys) {
    Digest settings = place(model.target());
    addStrategy(settings, strategy);
    for (ModelDefinition.SurrogateKey key : model.surrogateKeys().subList(0, surrogateKeys)) {
      settings.add(key.name().value()).addAll(Located.values(key.columns()));
    }
    if (model.nullableKey()) {
      settings.add("nullable_key");
    }
    if (!model.hooks().isEmpty()) {
      settings.addAll(model.hooks().before().stream().map(Hook::toString).toList());
      settings.addAll(model.hooks().after().stream().map(Hook::toString).toList());
    }
    return settings.hex();
  }

  private Fingerprint of(ModelDefinition model, BoundSql query) {
    Map<String, String> parts = new LinkedHashMap<>();
    parts.put("query", text(query));
    parts.put(
        "settings", settingsOf(model, model.strategy().value(), model.surrogateKeys().size()));
    String metadata =
        model.strategy().value() instanceof Strategy.Ephemeral ? "" : Fingerprint.metadataOf(model);
    List<NodeId> uses = uses(query);
    if (uses.isEmpty()) {
      // All three hashes then cover the parts and nothing else.
      String value = Fingerprint.valueOf(parts.values(), List.of());
      return new Fingerprint(value, parts, uses, value, value, metadata);
    }
    return combine(parts, new Digest().addAll(parts.values()), uses, metadata);
  }

  /**
   * A bare read of a model is sent as that model's target, so the target is part of the hashed
   * text.
   */
  private String text(BoundSql sql) {
    var digest = new Digest().add(sql.scanned().digest());
    for (ModelRead read : sql.modelReads()) {
      PlacedModel model = binder.models().get(read.model());
      digest.add(model.isEphemeral() ? "" : model.definition().target().toString());
    }
    return digest.hex();
  }

  /** The functions and ephemeral models whose fingerprints count towards that of the SQL. */
  private List<NodeId> uses(BoundSql sql) {
    List<NodeId> uses = new ArrayList<>();
    for (NodeId id : sql.mentioned()) {
      if (known.containsKey(id)) {
        uses.add(id);
      }
    }
    return List.copyOf(uses);
  }

  private Fingerprint combine(
      Map<String, String> parts, Digest ownLogic, List<NodeId> uses, String metadata) {
    List<String> logics = new ArrayList<>();
    List<String> values = new ArrayList<>();
    for (NodeId id : uses) {
      Fingerprint used = Objects.requireNonNull(known.get(id));
      values.add(used.value());
      logics.add(used.logic());
      ownLogic.add(id.toString());
    }
    String own = ownLogic.hex();
    return new Fingerprint(
        Fingerprint.valueOf(parts.values(), values),
        parts,
        uses,
        own,
        uses.isEmpty() ? own : Fingerprint.valueOf(List.of(own), logics),
        metadata);
  }

  private static Digest place(Target target) {
    return new Digest()
        .add(target.catalogName().orElse(""))
        .add(target.schemaName().orElse(""))
        .add(target.name().value());
  }

  private static void addStrategy(Digest digest, Strategy strategy) {
    StrategySettings.of(strategy).forEach((key, value) -> digest.add(key).add(value.toString()));
  }

  private String normal(String sql) {
    return NormalForm.of(sql, syntax);
  }
}
