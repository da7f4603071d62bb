package dev.rocky.state;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The state table's {@code details} column. It streams, because starting Jackson's object mapper
 * takes longer than a small deploy does.
 */
final class DetailsJson {
  private static final JsonFactory FACTORY = new JsonFactory();

  private DetailsJson() {}

  /** The commit is for people who read the table, and is never read back. */
  static String write(Details details, String commit) {
    var text = new StringWriter();
    try (JsonGenerator json = FACTORY.createGenerator(text)) {
      json.writeStartObject();
      json.writeStringField("commit", commit);
      writeObject(json, "parts", details.parts());
      writeObject(json, "inputs", details.inputs());
      writeArray(json, "calls", details.calls());
      json.writeStringField("definition", details.definition());
      writeArray(json, "computed", intervals(details.computed()));
      writeArray(json, "owed", intervals(details.pending()));
      json.writeStringField("strategy", details.strategy());
      json.writeBooleanField("never_rebuilt", details.neverRebuilt());
      writeArray(json, "signatures", details.signatures());
      writeArray(json, "overloads", details.overloads());
      json.writeBooleanField("described", details.described());
      json.writeStringField("sql", details.sql());
      json.writeStringField("row_logic", details.rowLogic());
      json.writeStringField("logic", details.logic());
      json.writeStringField("branch", details.branch());
      writeArray(json, "incomplete", intervals(details.incomplete()));
      if (!details.inherited().windows().isEmpty()) {
        writeArray(json, "inherited", intervals(details.inherited()));
      }
      json.writeObjectFieldStart("unread");
      for (Map.Entry<String, Coverage> entry : details.unread().entrySet()) {
        writeArray(json, entry.getKey(), intervals(entry.getValue()));
      }
      json.writeEndObject();
      if (!details.metadata().equals(AppliedMetadata.NONE)) {
        writeMetadata(json, details.metadata());
      }
      writeArray(json, "assertions", details.assertions());
      if (!details.libraries().isEmpty()) {
        writeObject(json, "libraries", details.libraries());
      }
      if (!details.refreshOf().isEmpty()) {
        json.writeStringField("refresh_of", details.refreshOf());
      }
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** Takes the fields in any order, and passes over those that it does not know. */
  static Details read(String text) throws IOException {
    var draft = new Details.Draft();
    try (JsonParser json = FACTORY.createParser(text)) {
      require(json.nextToken() == JsonToken.START_OBJECT);
      for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
        json.nextToken();
        switch (field) {
          case "parts" -> draft.parts = readObject(json);
          case "libraries" -> draft.libraries = readObject(json);
          case "inputs" -> draft.inputs = readObject(json);
          case "calls" -> draft.calls = readArray(json);
          case "definition" -> draft.definition = readText(json);
          case "computed" -> draft.computed = coverage(readArray(json));
          case "owed" -> draft.pending = coverage(readArray(json));
          case "strategy" -> draft.strategy = readText(json);
          case "never_rebuilt" -> draft.neverRebuilt = json.getBooleanValue();
          case "signatures" -> draft.signatures = readArray(json);
          case "overloads" -> draft.overloads = readArray(json);
          case "described" -> draft.described = json.getBooleanValue();
          case "sql" -> draft.sql = readText(json);
          case "logic" -> draft.logic = readText(json);
          case "row_logic" -> draft.rowLogic = readText(json);
          case "branch" -> draft.branch = readText(json);
          case "incomplete" -> draft.incomplete = coverage(readArray(json));
          case "inherited" -> draft.inherited = coverage(readArray(json));
          case "unread" -> draft.unread = readCoverages(json);
          case "metadata" -> draft.metadata = readMetadata(json);
          case "assertions" -> draft.assertions = readArray(json);
          case "refresh_of" -> draft.refreshOf = readText(json);
          case "identity" -> draft.identity = readText(json);
          default -> json.skipChildren();
        }
      }
    }
    require(!draft.parts.isEmpty());
    return draft.details();
  }

  private static void writeMetadata(JsonGenerator json, AppliedMetadata metadata)
      throws IOException {
    json.writeObjectFieldStart("metadata");
    json.writeStringField("hash", metadata.hash());
    writeArray(json, "comments", metadata.comments());
    writeArray(json, "readers", metadata.readers());
    json.writeStringField("layout", metadata.layout());
    writeArray(json, "classified", metadata.classified());
    json.writeEndObject();
  }

  private static AppliedMetadata readMetadata(JsonParser json) throws IOException {
    require(json.isExpectedStartObjectToken());
    Map<String, String> texts = new HashMap<>();
    Map<String, List<String>> lists = new HashMap<>();
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      if (json.nextToken() == JsonToken.START_ARRAY) {
        lists.put(key, readArray(json));
      } else {
        texts.put(key, readText(json));
      }
    }
    return new AppliedMetadata(
        texts.getOrDefault("hash", ""),
        lists.getOrDefault("comments", List.of()),
        lists.getOrDefault("readers", List.of()),
        texts.getOrDefault("layout", ""),
        lists.getOrDefault("classified", List.of()));
  }

  private static String readText(JsonParser json) throws IOException {
    require(json.currentToken() == JsonToken.VALUE_STRING);
    return json.getText();
  }

  private static List<String> intervals(Coverage coverage) {
    return coverage.windows().stream().map(each -> each.start() + "/" + each.end()).toList();
  }

  private static Coverage coverage(List<String> intervals) throws IOException {
    List<Window> windows = new ArrayList<>();
    for (String interval : intervals) {
      String[] ends = interval.split("/");
      require(ends.length == 2);
      windows.add(new Window(LocalDateTime.parse(ends[0]), LocalDateTime.parse(ends[1])));
    }
    return Coverage.of(windows);
  }

  private static void writeObject(JsonGenerator json, String name, Map<String, String> values)
      throws IOException {
    json.writeObjectFieldStart(name);
    for (Map.Entry<String, String> entry : values.entrySet()) {
      json.writeStringField(entry.getKey(), entry.getValue());
    }
    json.writeEndObject();
  }

  private static void writeArray(JsonGenerator json, String name, List<String> values)
      throws IOException {
    json.writeFieldName(name);
    json.writeArray(values.toArray(String[]::new), 0, values.size());
  }

  private static Map<String, String> readObject(JsonParser json) throws IOException {
    require(json.isExpectedStartObjectToken());
    Map<String, String> values = new LinkedHashMap<>();
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      require(json.nextToken() == JsonToken.VALUE_STRING);
      values.put(key, json.getText());
    }
    return values;
  }

  private static Map<String, Coverage> readCoverages(JsonParser json) throws IOException {
    require(json.isExpectedStartObjectToken());
    Map<String, Coverage> values = new LinkedHashMap<>();
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      json.nextToken();
      values.put(key, coverage(readArray(json)));
    }
    return values;
  }

  private static List<String> readArray(JsonParser json) throws IOException {
    require(json.isExpectedStartArrayToken());
    List<String> values = new ArrayList<>();
    while (json.nextToken() == JsonToken.VALUE_STRING) {
      values.add(json.getText());
    }
    require(json.currentToken() == JsonToken.END_ARRAY);
    return values;
  }

  private static void require(boolean expected) throws IOException {
    if (!expected) {
      throw new IOException("not the details of a deployment");
    }
  }
}
