package dev.rocky.incremental;

import dev.rocky.compile.cache.CacheReader;
import dev.rocky.compile.cache.Values;
import dev.rocky.compile.resolve.BoundSql;
import dev.rocky.compile.resolve.SidecarSql;
import dev.rocky.compile.result.CompiledFunction;
import dev.rocky.compile.result.CompiledModel;
import dev.rocky.compile.result.CompiledNode;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.graph.NodeId;
import dev.rocky.project.file.Checksum;
import dev.rocky.project.load.folder.Folder;
import dev.rocky.setting.SqlText;
import dev.rocky.setting.Target;
import dev.rocky.sql.VariableUse;
import dev.rocky.sql.scan.Call;
import dev.rocky.sql.scan.SqlFacts;
import dev.rocky.sql.scan.TableRead;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the rest of the project can tell of a model, a function or a SQL test.
 *
 * @param files its SQL first. None if other files may add to it, as to a function with a statement,
 *     or if no part of the project has it, as with a SQL test.
 * @param uses its upstream, and what its tests use
 * @param table the last part of its target, in lower case
 * @param sources its {@code depends_on}, the words of its types, and the last part of each name
 *     that it reads or calls and that gives it no edge, in lower case
 * @param looseNames those that mean nothing known, and so are compared with every node's name
 * @param place its file, its target and its front matter
 * @param home its folder and its pipelines
 * @param ties what else of it concerns unrelated nodes; as a rule nothing
 * @param seen a checksum of all that a user sees of it
 * @param isDrawnIn whether its text is a part of its users' logic, as a function's is
 * @param isDeployed whether it is a model of a chosen pipeline, and is not ephemeral
 */
record Outline(
    NodeId id,
    List<String> files,
    List<NodeId> upstream,
    List<NodeId> uses,
    String table,
    List<String> sources,
    List<String> looseNames,
    String place,
    String home,
    String ties,
    long seen,
    boolean isDrawnIn,
    boolean isDeployed,
    boolean isSelfContained) {

  private static final Pattern BETWEEN_WORDS = Pattern.compile("\\W+");

  static Outline of(CompiledNode node, CompiledTarget target) {
    boolean isDrawnIn = node.id().isFunction() || node.isEphemeral();
    SqlText sql = node.sql().scanned().file();
    List<String> sources = new ArrayList<>(namesInSettings(node));
    List<String> loose = new ArrayList<>();
    for (BoundSql test : node.sql().sidecar().tests()) {
      test.scanned().facts().reads().forEach(read -> sources.add(key(read.name().last().text())));
    }
    boolean isSelfContained = target.selfContained().contains(node.id());
    for (BoundSql text : node.sql().allTexts()) {
      for (TableRead read : text.sourceReads()) {
        sources.add(key(read.name().last().text()));
        if (!target.sources().speaksFor(read.name())) {
          // A quoted name may hold a dot.
          loose.add(String.join("\n", read.name().texts()));
        }
      }
      for (Call call : text.scanned().facts().calls()) {
        if (!target.binder().functions().mayMeanBuiltIn(call.name())
            && target.binder().functions().meantBy(call.name()).isEmpty()) {
          loose.add(String.join("\n", call.name().texts()) + "()");
          // A change of that function's signature may make x.f() a call of it.
          sources.add(key(call.name().last().text()));
          // Even with no warning, its type depends on whether any function has a similar name.
          isSelfContained &= !call.name().isBare() || call.form() == Call.Form.CHAINED;
        }
      }
    }

    String seen =
        node.interfaceHash()
            + node.error().isPresent()
            + (isDrawnIn ? node.fingerprint().value() : "");
    List<String> files = filesOf(node, target);
    return new Outline(
        node.id(),
        files,
        // A SQL test is in no layer of the graph.
        target.nodes().containsKey(node.id()) ? withoutSeeds(node.upstream()) : List.of(),
        withoutSeeds(node.uses()),
        key(node.relation().name()),
        sources,
        loose,
        node instanceof CompiledModel model
            ? sql.file()
                + "\n"
                + model.definition().target()
                + sql.source().text().substring(0, sql.start())
            : "",
        node instanceof CompiledModel model ? Folder.parentOf(sql.file()) + model.pipelines() : "",
        tiesOf(node),
        Checksum.of(seen.getBytes(StandardCharsets.UTF_8)),
        isDrawnIn,
        !isDrawnIn && target.covers(node.id()),
        isSelfContained);
  }

  /** The names by which SQL or a sidecar could mean it, in lower case. */
  List<String> names() {
    return List.of(table, key(id.bareName()));
  }

  /** Every name in the node's SQL and sidecar that could be another node's, in lower case. */
  static Stream<String> mentionsIn(CompiledNode node) {
    List<String> names = new ArrayList<>(namesInSettings(node));
    for (SqlFacts facts :
        node.sql().withSidecar().stream().map(sql -> sql.scanned().facts()).toList()) {
      facts.reads().forEach(read -> names.add(read.name().last().text()));
      facts.calls().forEach(call -> names.add(call.name().last().text()));
    }
    return names.stream().map(Outline::key);
  }

  /** A type can name a model, as {@code SETOF orders} does, and that may give no edge. */
  private static List<String> namesInSettings(CompiledNode node) {
    List<String> names = new ArrayList<>();
    if (node instanceof CompiledModel model) {
      model.definition().dependsOn().forEach(name -> names.add(key(name.value())));
    } else if (node instanceof CompiledFunction function) {
      function.overloads().stream()
          .flatMap(overload -> overload.signature().types())
          .flatMap(type -> BETWEEN_WORDS.splitAsStream(key(type.value())))
          .distinct()
          .forEach(names::add);
    }
    return names;
  }

  private static List<String> filesOf(CompiledNode node, CompiledTarget target) {
    boolean isShared =
        node instanceof CompiledFunction function && !function.definition().hasOwnFiles();
    if (isShared || !target.covers(node.id())) {
      return List.of();
    }
    List<String> files = new ArrayList<>(List.of(node.sql().scanned().file().file()));
    files.addAll(node.settingsFiles());
    if (node instanceof CompiledModel model) {
      model.definition().contract().ifPresent(contract -> files.add(contract.file()));
    }
    return files;
  }

  /** These decide which functions a deploy creates, and which variables count as read. */
  private static String tiesOf(CompiledNode node) {
    var ties = new StringBuilder(node.isEphemeral() ? "ephemeral " : "");
    if (node instanceof CompiledFunction function) {
      Target target = function.definition().target();
      ties.append(target).append(function.definition().isPublished()).append(node.isExternal());
    }
    SidecarSql sidecar = node.sql().sidecar();
    if (!sidecar.usedByTests().isEmpty()) {
      ties.append(sidecar.usedByTests()).append(sidecar.usedOnTarget());
    }
    String sql = node.sql().scanned().file().text();
    if (sql.contains(VariableUse.OPENING)) {
      ties.append(VariableUse.namesIn(sql).distinct().sorted().toList());
    }
    return ties.toString();
  }

  /** A seed counts among the sources, and any change of one compiles the whole project. */
  private static List<NodeId> withoutSeeds(List<NodeId> nodes) {
    List<NodeId> others = new ArrayList<>(nodes);
    others.removeIf(NodeId::isSeed);
    return others;
  }

  private static String key(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  void write(Values out) {
    out.node(id);
    out.texts(files);
    out.nodes(upstream);
    out.nodes(uses);
    out.text(table);
    out.texts(sources);
    out.texts(looseNames);
    out.text(place);
    out.text(home);
    out.text(ties);
    out.longNumber(seen);
    out.flag(isDrawnIn);
    out.flag(isDeployed);
    out.flag(isSelfContained);
  }

  static Outline read(CacheReader in) {
    return new Outline(
        in.node(),
        in.texts(),
        in.nodes(),
        in.nodes(),
        in.text(),
        in.texts(),
        in.texts(),
        in.text(),
        in.text(),
        in.text(),
        in.longNumber(),
        in.flag(),
        in.flag(),
        in.flag());
  }
}
