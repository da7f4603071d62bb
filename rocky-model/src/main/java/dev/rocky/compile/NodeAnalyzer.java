package dev.rocky.compile;

import dev.rocky.compile.analysis.SqlInput;
import dev.rocky.compile.analysis.result.Catalog;
import dev.rocky.compile.analysis.result.FunctionAnalysis;
import dev.rocky.compile.cache.Memo;
import dev.rocky.compile.check.FunctionChecks;
import dev.rocky.compile.check.ModelChecks;
import dev.rocky.compile.resolve.BoundSql;
import dev.rocky.compile.resolve.FunctionIndex;
import dev.rocky.compile.resolve.ScannedSql;
import dev.rocky.compile.source.SourceSchemas;
import dev.rocky.diagnostic.Redactor;
import dev.rocky.function.Function;
import dev.rocky.graph.NodeId;
import dev.rocky.project.ModelDefinition;
import dev.rocky.project.ProjectSettings;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.scan.TableRead;
import dev.rocky.warehouse.dialect.Dialect;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Parses and types one node against the nodes that it needs, unless the cache has the result. */
final class NodeAnalyzer {
  /** What the analysis of a node can see of a node that it uses. */
  record Upstream(NodeAnalysis analysed, boolean hasErrors) {}

  private final ProjectSettings settings;
  private final Dialect dialect;
  private final FunctionIndex functions;
  private final List<String> functionNames;
  private final SourceSchemas sources;
  private final Optional<Earlier> earlier;
  private final Redactor redactor;

  private record Earlier(Memo<NodeAnalysis> memo, AnalysisKeys keys) {}

  NodeAnalyzer(
      ProjectSettings settings,
      Dialect dialect,
      FunctionIndex functions,
      SourceSchemas sources,
      Optional<Memo<NodeAnalysis>> memo,
      Redactor redactor) {
    this.redactor = redactor;
    this.settings = settings;
    this.dialect = dialect;
    this.functions = functions;
    this.functionNames = functions.all().stream().map(each -> each.id().name()).toList();
    this.sources = sources;
    this.earlier =
        memo.map(
            each -> new Earlier(each, new AnalysisKeys(settings, dialect, functions, sources)));
  }

  Redactor redactor() {
    return redactor;
  }

  SourceSchemas sources() {
    return sources;
  }

  NodeAnalysis model(ModelDefinition model, BoundSql sql, Map<NodeId, Upstream> finished) {
    return once(
        model,
        sql,
        finished,
        () -> NodeAnalysis.of(ModelChecks.inspect(model, input(sql, finished), settings)));
  }

  NodeAnalysis function(Function function, BoundSql sql, Map<NodeId, Upstream> finished) {
    return once(
        function,
        sql,
        finished,
        () ->
            NodeAnalysis.of(
                FunctionAnalysis.of(
                    IntStream.range(0, function.overloads().size())
                        .mapToObj(
                            at ->
                                FunctionChecks.inspect(
                                    function.overloads().get(at),
                                    input(sql.overloads().get(at).code(), finished)))
                        .toList()),
                function));
  }

  private NodeAnalysis once(
      Record definition,
      BoundSql sql,
      Map<NodeId, Upstream> finished,
      Supplier<NodeAnalysis> work) {
    // An analysis can quote the SQL, so one that holds a secret must not reach the cache's file.
    if (earlier.isEmpty() || holdsSecret(sql)) {
      return work.get();
    }
    return earlier.get().memo().get(earlier.get().keys().of(definition, sql, finished), work);
  }

  private boolean holdsSecret(BoundSql sql) {
    return !redactor.markers().isEmpty()
        && sql.texts()
            .map(each -> each.scanned().text())
            .anyMatch(text -> !redactor.apply(text).equals(text));
  }

  private SqlInput input(BoundSql sql, Map<NodeId, Upstream> finished) {
    ScannedSql text = sql.scanned();
    return new SqlInput(text.text(), text.facts(), text::span, dialect, new Names(sql, finished));
  }

  private final class Names implements Catalog {
    private final Map<NodeId, NodeAnalyzer.Upstream> finished;
    private final Map<Integer, Catalog.Upstream> tablesByOffset = new HashMap<>();

    Names(BoundSql sql, Map<NodeId, NodeAnalyzer.Upstream> finished) {
      this.finished = finished;
      for (TableRead read : sql.sourceReads()) {
        tablesByOffset.put(read.name().range().start(), sources.lookUp(read.name()));
      }
      for (BoundSql.ModelRead read : sql.modelReads()) {
        NodeAnalyzer.Upstream model = finished.get(read.model());
        if (model != null) {
          tablesByOffset.put(
              read.read().name().range().start(),
              new Model(read.model().name(), model.analysed().shape(), model.hasErrors()));
        }
      }
    }

    @Override
    public Catalog.Upstream table(TableRead read) {
      return tablesByOffset.getOrDefault(read.name().range().start(), new Unresolved());
    }

    @Override
    public Optional<Callee> function(SqlName name) {
      List<Function> meant = functions.meantBy(name);
      if (meant.isEmpty()) {
        return Optional.empty();
      }
      NodeId id = meant.get(0).node();
      NodeAnalyzer.Upstream callee = meant.size() == 1 ? finished.get(id) : null;
      Optional<FunctionAnalysis> analysis =
          callee == null || callee.hasErrors() || callee.analysed().results().isEmpty()
              ? Optional.empty()
              : Optional.of(callee.analysed().asFunction());
      return Optional.of(new Callee(id.name(), meant.get(0).overloads(), analysis));
    }

    @Override
    public Collection<String> functionNames() {
      return functionNames;
    }
  }
}
