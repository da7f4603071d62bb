package dev.rocky.output;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rocky.compile.select.Selection;
import dev.rocky.diagnostic.UserError;
import dev.rocky.graph.NodeId;
import dev.rocky.plan.preview.Preview;
import dev.rocky.plan.preview.SavedPlan;
import dev.rocky.plan.step.PartitionChoice;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.state.Destination;
import dev.rocky.warehouse.change.Change;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** {@code plan.json}: every statement of a deploy and, if it can be applied, what it rests on. */
public final class PlanJson {
  public static final String FILE = "plan.json";

  private PlanJson() {}

  /** A plan that was made against its targets. */
  public static void writeConnected(SavedPlan plan, Path directory) {
    write(
        plan,
        directory,
        json -> {
          json.writeBooleanField("connected", true);
          writeBasis(json, plan);
        });
  }

  public static void writePreview(SavedPlan plan, Path directory) {
    write(plan, directory, json -> json.writeBooleanField("connected", false));
  }

  /** For a plan that could not be made, so that an earlier one is not applied in its place. */
  public static void writeRefusal(String error, Path directory) {
    JsonFiles.write(
        directory.resolve(FILE),
        json -> {
          json.writeStringField("fingerprint", "");
          json.writeStringField("error", error);
          JsonFiles.strings(json, "statements", new TreeSet<>());
        });
  }

  /** Throws a {@link UserError} for anything but an intact, connected plan of this format. */
  public static SavedPlan read(Path file) {
    JsonNode root = parse(file);
    int version = root.path("format_version").asInt(0);
    if (version > JsonFiles.FORMAT_VERSION) {
      throw refusal(file, "has format version " + version + ", and so needs a newer plugin");
    }
    if (version != JsonFiles.FORMAT_VERSION || !root.has("statements")) {
      throw refusal(file, "is not a plan.json");
    }
    if (root.has("error")) {
      throw refusal(file, "is of a plan that failed");
    }
    if (!root.path("connected").asBoolean()) {
      throw refusal(file, "is an offline preview, which assumes an empty target");
    }
    try {
      SavedPlan plan = plan(root);
      if (plan.revision() > SavedPlan.REVISION) {
        throw refusal(file, "was made by a newer plugin, and so needs that one");
      }
      if (!plan.fingerprint().equals(text(root, "fingerprint"))) {
        throw refusal(
            file, "is corrupt, or was edited: its content does not match its fingerprint");
      }
      return plan;
    } catch (IllegalArgumentException | DateTimeParseException e) {
      throw refusal(file, "is corrupt: a field is missing or has an unknown value");
    }
  }

  private static void write(SavedPlan plan, Path directory, JsonFiles.Fields rest) {
    JsonFiles.write(
        directory.resolve(FILE),
        json -> {
          json.writeStringField("fingerprint", plan.fingerprint());
          JsonFiles.objects(
              json, "statements", plan.statements(), entry -> writeEntry(json, entry));
          rest.write(json);
        });
  }

  private static void writeEntry(JsonGenerator json, Preview.Entry entry) throws IOException {
    json.writeStringField("purpose", entry.purpose());
    json.writeStringField("name", entry.name());
    json.writeStringField("kind", entry.kind());
    json.writeStringField("adapter", entry.adapter());
    json.writeStringField("sql", entry.sql());
    json.writeStringField("reason", entry.reason());
    if (!entry.condition().isEmpty()) {
      json.writeStringField("condition", entry.condition());
    }
    if (!entry.summary().isEmpty()) {
      json.writeStringField("summary", entry.summary());
    }
  }

  private static void writeBasis(JsonGenerator json, SavedPlan plan) throws IOException {
    json.writeObjectFieldStart("selection");
    json.writeStringField("kind", label(plan.selection().kind()));
    JsonFiles.strings(json, "nodes", plan.selection().nodes());
    JsonFiles.strings(json, "for_metadata", new TreeSet<>(plan.selection().forMetadata()));
    JsonFiles.strings(json, "excluded", new TreeSet<>(plan.selection().excluded()));
    json.writeEndObject();
    PlanOptions options = plan.options();
    json.writeObjectFieldStart("options");
    json.writeStringField("schema", options.destination().schema());
    json.writeStringField("suffix", options.destination().suffix());
    json.writeBooleanField("defer", options.defer());
    json.writeStringField("defer_to", options.deferTo());
    json.writeBooleanField("skip_unchanged", options.skipUnchanged());
    json.writeStringField("refresh", label(options.refresh()));
    json.writeStringField("partitions", label(options.partitions().mode()));
    json.writeStringField("from", options.partitions().from());
    json.writeStringField("to", options.partitions().to());
    json.writeObjectField("lookback", options.partitions().lookback());
    json.writeStringField("now", options.now().toString());
    json.writeStringField("branch", options.destination().branch());
    JsonFiles.strings(json, "adopt", options.adopted());
    json.writeStringField("assertions", label(options.assertions()));
    json.writeEndObject();
    json.writeNumberField("statement_revision", plan.revision());
    writeHashes(json, "project", plan.project());
    writeHashes(json, "target", plan.target());
  }

  private static void writeHashes(JsonGenerator json, String name, Map<String, String> hashes)
      throws IOException {
    json.writeObjectFieldStart(name);
    for (Map.Entry<String, String> hash : hashes.entrySet()) {
      json.writeStringField(hash.getKey(), hash.getValue());
    }
    json.writeEndObject();
  }

  private static JsonNode parse(Path file) {
    try {
      return new ObjectMapper().readTree(Files.readAllBytes(file));
    } catch (JsonProcessingException e) {
      throw refusal(file, "is corrupt: it is not valid JSON");
    } catch (IOException e) {
      throw refusal(file, Files.exists(file) ? "cannot be read as a file" : "does not exist");
    }
  }

  private static SavedPlan plan(JsonNode root) {
    JsonNode chosen = root.path("selection");
    return new SavedPlan(
        new Selection(
            nodes(chosen.path("nodes")),
            nodes(chosen.path("excluded")),
            word(text(chosen, "kind"), Selection.Kind.class),
            List.of(),
            nodes(chosen.path("for_metadata")),
            Set.of()),
        options(root.path("options")),
        hashes(root.path("project")),
        hashes(root.path("target")),
        root.path("statements").valueStream().map(PlanJson::entry).toList(),
        root.path("statement_revision").asInt(1));
  }

  private static PlanOptions options(JsonNode json) {
    JsonNode lookback = json.path("lookback");
    return new PlanOptions(
        PlanOptions.Goal.DEPLOY,
        new Destination(text(json, "schema"), text(json, "suffix"), text(json, "branch")),
        json.path("defer").asBoolean(),
        text(json, "defer_to"),
        json.path("skip_unchanged").asBoolean(),
        word(text(json, "refresh"), Change.Refresh.class),
        new PartitionChoice(
            word(text(json, "partitions"), PartitionChoice.Mode.class),
            text(json, "from"),
            text(json, "to"),
            lookback.isInt() ? lookback.asInt() : null),
        LocalDateTime.parse(text(json, "now")),
        nodes(json.path("adopt")),
        word(json.path("assertions").asText("none"), PlanOptions.Assertions.class));
  }

  private static Preview.Entry entry(JsonNode json) {
    return new Preview.Entry(
        text(json, "adapter"),
        text(json, "kind"),
        text(json, "name"),
        text(json, "purpose"),
        text(json, "sql"),
        text(json, "reason"),
        text(json, "condition"),
        text(json, "summary"));
  }

  private static SortedSet<NodeId> nodes(JsonNode array) {
    SortedSet<NodeId> nodes = new TreeSet<>();
    for (JsonNode item : array) {
      String[] words = item.asText().split(" ", 2);
      nodes.add(new NodeId(word(words[0], NodeId.Kind.class), words[words.length - 1]));
    }
    return nodes;
  }

  private static SortedMap<String, String> hashes(JsonNode object) {
    SortedMap<String, String> hashes = new TreeMap<>();
    object.properties().forEach(field -> hashes.put(field.getKey(), field.getValue().asText()));
    return hashes;
  }

  private static String text(JsonNode object, String field) {
    return object.path(field).asText();
  }

  private static String label(Enum<?> word) {
    return word.name().toLowerCase(Locale.ROOT);
  }

  private static <E extends Enum<E>> E word(String label, Class<E> words) {
    return Enum.valueOf(words, label.toUpperCase(Locale.ROOT));
  }

  private static UserError refusal(Path file, String problem) {
    return new UserError(
        "The plan %s %s. Nothing was deployed. Make one with rocky:plan -Drocky.connect."
            .formatted(file, problem));
  }
}
