package dev.rocky.output;

import dev.rocky.plan.drift.Drift;
import java.nio.file.Path;
import java.util.List;

/** {@code drift.json}: how the targets differ from the project. */
public final class DriftJson {
  private DriftJson() {}

  public static void write(List<Drift.Difference> differences, Path directory) {
    JsonFiles.write(
        directory.resolve("drift.json"),
        json ->
            JsonFiles.objects(
                json,
                "differences",
                differences,
                difference -> {
                  json.writeStringField("name", difference.node().name());
                  json.writeStringField("kind", difference.node().kind().label());
                  json.writeStringField("adapter", difference.adapter());
                  json.writeStringField("object", difference.place().toString());
                  json.writeStringField("status", difference.status().label());
                  json.writeStringField("message", difference.message());
                }));
  }
}
