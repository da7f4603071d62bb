package dev.rocky.output;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.rocky.compile.analysis.result.Column;
import dev.rocky.compile.analysis.type.Origin;
import dev.rocky.compile.lineage.ColumnGraph;
import dev.rocky.diagnostic.DiagnosticRenderer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Where some columns come from and where they go, for the console and as {@code lineage.json}. */
public record LineageReport(ColumnGraph graph, List<Origin> columns) {
  private static final int DEEPEST_INDENT = 40;

  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    for (Origin column : columns) {
      lines.add(describe(column));
      if (column.kind() == Origin.Kind.MODEL) {
        addTree(lines, "comes from", graph.sources(column));
      }
      addTree(lines, "is used by", graph.uses(column));
    }
    return lines.stream().map(DiagnosticRenderer::printable).toList();
  }

  private void addTree(List<String> lines, String heading, List<ColumnGraph.Step> steps) {
    lines.add("  " + heading + (steps.isEmpty() ? " no known column" : ""));
    for (ColumnGraph.Step step : steps) {
      String indent = "  ".repeat(1 + Math.min(step.depth(), DEEPEST_INDENT));
      lines.add(
          indent
              + (step.repeated()
                  ? step.column().label() + " (as above)"
                  : describe(step.column())));
    }
  }

  private String describe(Origin origin) {
    return origin.label()
        + graph
            .column(origin)
            .map(
                column ->
                    "  "
                        + column.type().label()
                        + (column.classification().isEmpty() ? "" : "  " + column.classification()))
            .orElse("");
  }

  public void write(Path directory) {
    JsonFiles.write(
        directory.resolve("lineage.json"),
        json ->
            JsonFiles.objects(
                json,
                "columns",
                columns,
                column -> {
                  json.writeStringField("column", column.label());
                  JsonFiles.strings(
                      json,
                      "classification",
                      graph.column(column).map(Column::classification).orElse(List.of()));
                  writeSteps(json, "sources", graph.sources(column));
                  writeSteps(json, "uses", graph.uses(column));
                }));
  }

  private static void writeSteps(JsonGenerator json, String name, List<ColumnGraph.Step> steps)
      throws IOException {
    JsonFiles.objects(
        json,
        name,
        steps,
        step -> {
          json.writeStringField("column", step.column().label());
          json.writeStringField("via", step.from().label());
          json.writeNumberField("depth", step.depth());
        });
  }
}
