package dev.rocky.plan.preview;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toMap;

import dev.rocky.compile.cache.Digest;
import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.result.CompiledModel;
import dev.rocky.compile.result.CompiledNode;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.compile.select.Selection;
import dev.rocky.diagnostic.UserError;
import dev.rocky.diagnostic.Wording;
import dev.rocky.graph.NodeId;
import dev.rocky.plan.step.PartitionChoice;
import dev.rocky.plan.step.Plan;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.project.Adapter;
import dev.rocky.project.Strategy;
import dev.rocky.state.Deployment;
import dev.rocky.state.ObjectKey;
import dev.rocky.state.TargetState;
import dev.rocky.warehouse.catalog.LiveCatalog;
import dev.rocky.warehouse.name.TableColumn;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A plan as it is kept for review. To apply it, a deploy plans again with the same choices, and
 * goes on only if project, target and statements all come out the same.
 *
 * @param project a hash for each adapter in use, and for each node on it
 * @param target a hash of what the target held of each
 * @param revision {@link #REVISION} of the plugin that made it
 */
public record SavedPlan(
    Selection selection,
    PlanOptions options,
    SortedMap<String, String> project,
    SortedMap<String, String> target,
    List<Preview.Entry> statements,
    int revision) {
  /**
   * Rises with each release that spells the same steps in other statements. The first release,
   * whose plans have no seeds, is 1.
   */
  public static final int REVISION = 2;

  private static final int MOST_NAMED = 20;
  private static final List<String> ADDRESS_KEYS =
      List.of("path", "host", "http_path", "account", "project_id", "database");

  public static SavedPlan of(
      Compilation compilation, Selection selection, PlanOptions options, Preview preview) {
    // The time is kept only as finely as it matters, so that equal plans give equal files.
    boolean timed =
        compilation.models().stream()
            .map(CompiledModel::strategy)
            .anyMatch(Strategy.TimeInterval.class::isInstance);
    PlanOptions kept =
        options.at(
            timed ? options.now().truncatedTo(ChronoUnit.HOURS) : LocalDate.EPOCH.atStartOfDay());
    return new SavedPlan(
        selection,
        kept,
        describe(compilation),
        describe(preview.plan()),
        preview.statements(),
        REVISION);
  }

  /** A hash that is equal for adapters that reach one database, whoever logs in. */
  public static String addressOf(Adapter adapter) {
    return new Digest()
        .add(adapter.type().value())
        .addAll(ADDRESS_KEYS.stream().map(key -> adapter.settings().peek(key).orElse("")).toList())
        .add(adapter.extra().peek("port").orElse(""))
        .hex();
  }

  /** Covers all that is saved, so that an edited file is noticed. */
  public String fingerprint() {
    PartitionChoice partitions = options.partitions();
    var digest =
        new Digest()
            .addAll(texts(selection.kind(), selection.nodes(), new TreeSet<>(selection.excluded())))
            .addAll(
                texts(
                    options.destination().schema(),
                    options.destination().suffix(),
                    options.defer(),
                    options.deferTo()))
            .addAll(
                texts(options.skipUnchanged(), options.refresh(), options.now(), project, target))
            .addAll(
                texts(
                    partitions.mode(),
                    partitions.from(),
                    partitions.to(),
                    String.valueOf(partitions.lookback())));
    if (revision > 1) {
      digest.addAll(texts(revision, options.adopted(), options.destination().branch()));
    }
    if (options.assertions() != PlanOptions.Assertions.NONE) {
      digest.addAll(texts(options.assertions()));
    }
    for (Preview.Entry each : statements) {
      digest.addAll(
          texts(
              each.adapter(),
              each.kind(),
              each.name(),
              each.purpose(),
              each.sql(),
              each.reason(),
              each.condition(),
              each.summary()));
    }
    return digest.hex();
  }

  /** Refuses choices that were given beside the plan and are not the plan's own. */
  public void requireAgreement(PlanOptions given) {
    PlanOptions usual = PlanOptions.usual();
    List<Function<PlanOptions, Object>> choices =
        List.of(
            each -> each.destination().label(),
            PlanOptions::defer,
            PlanOptions::deferTo,
            PlanOptions::skipUnchanged,
            PlanOptions::refresh,
            PlanOptions::partitions);
    for (Function<PlanOptions, Object> choice : choices) {
      if (!choice.apply(given).equals(choice.apply(usual))
          && !choice.apply(given).equals(choice.apply(options))) {
        throw new UserError(
            "The plan is refused, because it was made for %s with other parameters than this deploy has. A plan supplies its own: leave them out, or make a new plan."
                .formatted(options.destination().label()));
      }
    }
  }

  /** A deploy may ask for more assertions than its plan has, but not for fewer. */
  public PlanOptions.Assertions assertionsWith(PlanOptions given) {
    return Collections.max(List.of(options.assertions(), given.assertions()));
  }

  /** Needs no connection, so it comes first. */
  public void requireSameProject(Compilation compilation) {
    refuse("the project has changed", differences(project, known(describe(compilation))));
  }

  /** Compares with the same plan, made again just now. */
  public void requireSame(SavedPlan fresh) {
    refuse("the target has changed", differences(target, known(fresh.target)));
    if (revision == fresh.revision) {
      refuse("the statements have changed", differences(sqlByNode(), fresh.sqlByNode()));
    } else {
      refuse("the steps have changed", differences(builtNodes(), fresh.builtNodes()));
    }
  }

  /** Leaves out the seeds for a plan of the first release, whose plans do not list seeds. */
  private Map<String, String> known(SortedMap<String, String> hashes) {
    Map<String, String> known = new TreeMap<>(hashes);
    known
        .keySet()
        .removeIf(label -> revision == 1 && label.startsWith(NodeId.Kind.SEED.label() + " "));
    return known;
  }

  private Map<String, String> builtNodes() {
    return sqlByNode().keySet().stream()
        .filter(label -> !label.startsWith("adapter "))
        .collect(toMap(label -> label, label -> ""));
  }

  private static SortedMap<String, String> describe(Compilation compilation) {
    SortedMap<String, String> hashes = new TreeMap<>();
    for (CompiledTarget target : compilation.targets()) {
      hashes.put("adapter " + target.adapter().name(), addressOf(target.adapter()));
      for (CompiledNode node : target.nodes().values()) {
        if (target.covers(node.id())) {
          hashes.put(
              label(target, node), node.error().isEmpty() ? node.fingerprint().value() : "error");
        }
      }
    }
    return hashes;
  }

  private static SortedMap<String, String> describe(Plan plan) {
    SortedMap<String, String> hashes = new TreeMap<>();
    for (Plan.Target planned : plan.targets().values()) {
      CompiledTarget target = planned.compiled();
      for (CompiledNode node : target.nodes().values()) {
        ObjectKey key = planned.keyOf(node);
        // The seed and refresh goals may run between plan and deploy, since they change no code.
        String build =
            planned
                .state()
                .deployment(key)
                .map(node.id().isSeed() ? Deployment::fingerprint : Deployment::lastDeploy)
                .orElse("");
        if (planned.state().holds(key)) {
          hashes.put(
              label(target, node),
              new Digest().add(build).add(shape(key, planned.state().live())).hex());
        }
      }
    }
    return hashes;
  }

  private static String shape(ObjectKey key, LiveCatalog live) {
    return key.isFunction()
        ? TargetState.definitionOf(live.functions(key.relation()), true)
        : live.relation(key.relation())
            .map(
                found ->
                    found.kind() + " " + found.columns().stream().map(SavedPlan::spell).toList())
            .orElse("");
  }

  /** Saved plans hold hashes of this text, so it must not follow the names of classes. */
  private static String spell(TableColumn column) {
    return "Column[name=" + column.name() + ", type=" + column.type() + "]";
  }

  private static String label(CompiledTarget target, CompiledNode node) {
    return node.id() + " on " + target.adapter().name();
  }

  private Map<String, String> sqlByNode() {
    return statements.stream()
        .collect(
            groupingBy(
                each -> each.kind() + " " + each.name() + " on " + each.adapter(),
                mapping(Preview.Entry::sql, joining(";\n"))));
  }

  private static List<String> differences(Map<String, String> then, Map<String, String> now) {
    var names = new TreeSet<>(then.keySet());
    names.addAll(now.keySet());
    List<String> differences = new ArrayList<>();
    for (String name : names) {
      if (!Objects.equals(then.get(name), now.get(name))) {
        differences.add(
            name
                + (!then.containsKey(name)
                    ? " is new"
                    : now.containsKey(name) ? " differs" : " is gone"));
      }
    }
    return differences;
  }

  private static void refuse(String what, List<String> differences) {
    if (!differences.isEmpty()) {

      throw new UserError(
          "The plan is refused, because %s since it was made: %s. Nothing was deployed. Make a new plan, or give the target, pipelines and vars that this one was made with."
              .formatted(what, Wording.firstOf(differences, MOST_NAMED, "; ")));
    }
  }

  private static List<String> texts(Object... values) {
    return Stream.of(values).map(String::valueOf).toList();
  }
}
