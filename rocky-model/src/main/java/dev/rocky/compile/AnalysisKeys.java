package dev.rocky.compile;

import dev.rocky.compile.cache.Digest;
import dev.rocky.compile.cache.QuickDigest;
import dev.rocky.compile.cache.RecordValues;
import dev.rocky.compile.cache.Values;
import dev.rocky.compile.resolve.BoundSql;
import dev.rocky.compile.resolve.FunctionIndex;
import dev.rocky.compile.source.SourceSchemas;
import dev.rocky.function.Function;
import dev.rocky.graph.NodeId;
import dev.rocky.project.ProjectSettings;
import dev.rocky.setting.SqlText;
import dev.rocky.warehouse.dialect.Dialect;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Digests all that the analysis of a node depends on. */
final class AnalysisKeys {
  private final Map<NodeId, List<String>> declarations = new HashMap<>();
  private final String surroundings;

  AnalysisKeys(
      ProjectSettings settings, Dialect dialect, FunctionIndex functions, SourceSchemas sources) {
    var digest =
        new Digest().add(settings.toString()).add(dialect.displayName()).add(sources.digest());
    // A misspelt call is compared with every function's name and place.
    for (Function function : functions.all()) {
      digest.add(function.node().name()).add(function.target().toString());
      declarations.put(function.node(), function.seenByCallers());
    }
    this.surroundings = digest.hex();
  }

  /**
   * A definition consists only of records, so its components have every value and every place that
   * an analysis can cite.
   */
  String of(Record definition, BoundSql sql, Map<NodeId, NodeAnalyzer.Upstream> finished) {
    var key = new QuickDigest();
    key.text(surroundings);
    RecordValues.write(definition, key);
    for (BoundSql text : sql.allTexts()) {
      addText(key, text, finished);
    }
    for (BoundSql.FunctionCall call : sql.callsWithDefaults()) {
      key.number(call.call().name().range().start());
      key.texts(declarations.getOrDefault(call.function(), List.of()));
      addUpstream(key, call.function(), finished);
    }
    return sql.scanned().file().file() + key.hex();
  }

  /** A statement's place stands for the rest of its file, which may hold many others. */
  private static void addText(
      Values key, BoundSql sql, Map<NodeId, NodeAnalyzer.Upstream> finished) {
    SqlText file = sql.scanned().file();
    String written = file.excerpt().isPresent() ? file.span(0, 0).toString() : file.source().text();
    String read = sql.scanned().text();
    key.text(written);
    key.text(read.equals(written) ? "as written" : "filled: " + read);
    key.list(sql.sourceReads(), (each, out) -> out.number(each.name().range().start()));
    for (BoundSql.ModelRead each : sql.modelReads()) {
      key.number(each.read().name().range().start());
      addUpstream(key, each.model(), finished);
    }
  }

  private static void addUpstream(
      Values key, NodeId id, Map<NodeId, NodeAnalyzer.Upstream> finished) {
    NodeAnalyzer.Upstream upstream = finished.get(id);
    key.text(id.name());
    key.text(upstream == null ? "unfinished" : upstream.analysed().interfaceHash());
    key.flag(upstream != null && upstream.hasErrors());
  }
}
