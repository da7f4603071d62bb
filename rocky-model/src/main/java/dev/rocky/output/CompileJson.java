package dev.rocky.output;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.rocky.compile.analysis.result.Column;
import dev.rocky.compile.analysis.type.Origin;
import dev.rocky.compile.fingerprint.StrategySettings;
import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.result.CompiledFunction;
import dev.rocky.compile.result.CompiledModel;
import dev.rocky.compile.result.CompiledNode;
import dev.rocky.compile.result.CompiledSeed;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.function.FunctionKind;
import dev.rocky.function.Overload;
import dev.rocky.graph.NodeId;
import dev.rocky.warehouse.name.Relation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The fields of {@code compile.json}. */
record CompileJson(Compilation compilation, Listing listing, Path file, JsonGenerator json) {
  /** The release of Rocky whose output these fields extend. */
  private static final String ROCKY_VERSION = "1.71.0";

  private static final String BETWEEN_ENTRIES = ", ";

  // Columns are most of the file, so their fields' names are encoded once.
  private static final SerializedString NAME = new SerializedString("name");
  private static final SerializedString TYPE = new SerializedString("type");
  private static final SerializedString NULLABLE = new SerializedString("nullable");
  private static final SerializedString LINEAGE = new SerializedString("lineage");

  /** Writes the file, and says where each node stands in it. */
  static Map<NodeId, JsonEntry> write(Compilation compilation, Listing listing, Path file) {
    Map<NodeId, JsonEntry> entries = new LinkedHashMap<>(2 * listing.nodes().size());
    JsonFiles.write(
        file, json -> new CompileJson(compilation, listing, file, json).fields(entries));
    return entries;
  }

  private void fields(Map<NodeId, JsonEntry> entries) throws IOException {
    List<NodeId> models = listing.nodes().stream().filter(NodeId::isModel).toList();
    List<Diagnostic> diagnostics = listing.diagnostics();
    json.writeStringField("version", ROCKY_VERSION);
    json.writeStringField("command", "compile");
    json.writeNumberField("models", models.size());
    JsonFiles.objects(json, "seeds", compilation.seeds(), this::seed);
    json.writeNumberField("execution_layers", listing.modelLayers());
    json.writeBooleanField("has_errors", diagnostics.stream().anyMatch(Diagnostic::isError));
    JsonFiles.objects(json, "diagnostics", diagnostics, this::diagnostic);
    nodes("functions", listing.nodes().stream().filter(NodeId::isFunction).toList(), entries);
    nodes("models_detail", models, entries);
  }

  private void nodes(String field, List<NodeId> nodes, Map<NodeId, JsonEntry> entries)
      throws IOException {
    json.writeArrayFieldStart(field);
    int next = 0;
    while (next < nodes.size()) {
      NodeId id = nodes.get(next);
      if (listing.kept().apply(id) == null) {
        entries.put(id, new JsonEntry(node(id), JsonFiles.position(json)));
        next++;
      } else {
        next += copyKept(nodes.subList(next, nodes.size()), entries);
      }
    }
    json.writeEndArray();
  }

  /** Copies the first nodes, as far as they were neighbours before too. Returns their number. */
  private int copyKept(List<NodeId> nodes, Map<NodeId, JsonEntry> entries) throws IOException {
    List<JsonEntry> run = new ArrayList<>();
    int end = 0;
    for (NodeId id : nodes) {
      JsonEntry kept = listing.kept().apply(id);
      if (kept == null || (!run.isEmpty() && kept.start() != end + BETWEEN_ENTRIES.length())) {
        break;
      }
      run.add(kept);
      end = kept.end();
    }
    int start = run.get(0).start();
    int shift = JsonFiles.copyValues(json, file, start, end) - start;
    for (int at = 0; at < run.size(); at++) {
      JsonEntry kept = run.get(at);
      entries.put(nodes.get(at), new JsonEntry(kept.start() + shift, kept.end() + shift));
    }
    return run.size();
  }

  /** Returns the offset of its first brace. */
  private int node(NodeId id) throws IOException {
    CompiledNode node = compilation.targetOf(id).orElseThrow().node(id);
    json.writeStartObject();
    int start = JsonFiles.position(json) - 1;
    if (node instanceof CompiledFunction function) {
      function(function, function.overloads().get(0));
      for (Overload overload : function.overloads().subList(1, function.overloads().size())) {
        json.writeEndObject();
        json.writeStartObject();
        function(function, overload);
      }
    } else {
      model((CompiledModel) node);
    }
    json.writeEndObject();
    return start;
  }

  private void diagnostic(Diagnostic diagnostic) throws IOException {
    json.writeStringField("severity", diagnostic.severity().label());
    json.writeStringField("code", diagnostic.code().toString());
    json.writeStringField("model", diagnostic.subject() == null ? "" : diagnostic.subject().name());
    json.writeStringField("message", diagnostic.message());
    json.writeObjectFieldStart("span");
    json.writeStringField("file", diagnostic.span().file());
    json.writeNumberField("line", diagnostic.span().line());
    json.writeNumberField("col", diagnostic.span().column());
    json.writeEndObject();
    json.writeStringField("suggestion", diagnostic.suggestion());
  }

  private void function(CompiledFunction function, Overload overload) throws IOException {
    List<String> callers =
        listing.dependents().apply(function.id()).stream()
            .filter(NodeId::isModel)
            .map(NodeId::name)
            .toList();
    json.writeStringField("name", function.name());
    json.writeStringField("signature", overload.signature().label());
    json.writeStringField("kind", overload.kind().label());
    json.writeStringField("language", overload.language().label());
    if (overload.library().isPresent()) {
      json.writeStringField("library", overload.library().get().label());
    }
    target(function);
    json.writeStringField("description", overload.metadata().description().orElse(null));
    if (overload.kind() == FunctionKind.TABLE) {
      JsonFiles.objects(json, "columns", function.columns(overload), this::column);
    }
    JsonFiles.strings(json, "calls", function.calls());
    JsonFiles.strings(json, "called_by", callers);
    JsonFiles.strings(json, "depends_on", function.dependsOn());
    json.writeStringField("own_logic", function.fingerprint().ownLogic());
    json.writeStringField("options", function.fingerprint().options());
    json.writeStringField("fingerprint", function.fingerprint().value());
  }

  private void seed(CompiledSeed seed) throws IOException {
    json.writeStringField("name", seed.name());
    json.writeStringField("file", seed.definition().file());
    target(seed);
    json.writeStringField("fingerprint", seed.fingerprint().value());
  }

  private void model(CompiledModel model) throws IOException {
    json.writeStringField("name", model.name());
    table("strategy", StrategySettings.of(model.strategy()));
    table("tags", new TreeMap<>(model.definition().tags()));
    target(model);
    JsonFiles.strings(json, "depends_on", model.dependsOn());
    JsonFiles.strings(json, "calls", model.calls());
    json.writeStringField("own_logic", model.fingerprint().ownLogic());
    json.writeStringField("options", model.fingerprint().options());
    json.writeStringField("fingerprint", model.fingerprint().value());
    json.writeBooleanField("analysed", model.analysed());
    if (model.shape().open()) {
      json.writeBooleanField("columns_partial", true);
    }
    JsonFiles.objects(json, "columns", model.shape().columns(), this::column);
  }

  private void target(CompiledNode node) throws IOException {
    Relation target =
        compilation.targetOf(node.id()).orElseThrow().placement().complete(node.relation());
    json.writeObjectFieldStart("target");
    json.writeStringField("catalog", target.catalog());
    json.writeStringField("schema", target.schema());
    json.writeStringField("table", target.name());
    json.writeEndObject();
  }

  private void column(Column column) throws IOException {
    json.writeFieldName(NAME);
    json.writeString(column.name());
    json.writeFieldName(TYPE);
    json.writeString(column.type().label());
    json.writeFieldName(NULLABLE);
    json.writeBoolean(column.nullability().admitsNull());
    json.writeFieldName(LINEAGE);
    json.writeStartArray();
    for (Origin origin : column.lineage()) {
      json.writeString(origin.label());
    }
    json.writeEndArray();
    JsonFiles.strings(json, "classification", column.classification());
  }

  private void table(String name, Map<String, ?> values) throws IOException {
    json.writeObjectFieldStart(name);
    for (Map.Entry<String, ?> entry : values.entrySet()) {
      if (entry.getValue() instanceof List<?> list) {
        JsonFiles.strings(json, entry.getKey(), list);
      } else {
        json.writeObjectField(entry.getKey(), entry.getValue());
      }
    }
    json.writeEndObject();
  }
}
