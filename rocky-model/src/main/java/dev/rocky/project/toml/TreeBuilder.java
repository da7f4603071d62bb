package dev.rocky.project.toml;

import dev.rocky.diagnostic.SourceText;
import dev.rocky.project.toml.Node.Place;
import dev.rocky.setting.TestValue;
import dev.rocky.setting.TestValue.Moment;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.tomlj.TomlArray;
import org.tomlj.TomlEntry;
import org.tomlj.TomlKeyValue;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** Turns tomlj's tree of one text into nodes. */
final class TreeBuilder {
  private final SourceText source;
  private final Optional<Variables> variables;
  private final boolean columnsAreChars;

  TreeBuilder(String text, Optional<Variables> variables) {
    this.source = new SourceText("", text);
    this.variables = variables;
    this.columnsAreChars = text.codePointCount(0, text.length()) == text.length();
  }

  Node root(TomlTable table) {
    return new Node(content(table, Place.START), Place.START, Place.START);
  }

  /** The place of the lexeme at a position. */
  Place place(TomlPosition position) {
    int start = offset(position);
    String text = source.text();
    int end = start < text.length() ? Lexemes.endOfScalar(text, start) : start;
    return new Place(position.line(), start - source.offset(position.line(), 1) + 1, end - start);
  }

  // tomlj counts columns in code points.
  private int offset(TomlPosition position) {
    if (columnsAreChars) {
      return source.offset(position.line(), position.column());
    }
    String line = source.line(position.line());
    int before = Math.min(position.column() - 1, line.codePointCount(0, line.length()));
    return source.offset(position.line(), line.offsetByCodePoints(0, before) + 1);
  }

  private Node node(TomlEntry entry) {
    Place key = entry.position() == null ? Place.START : header(place(entry.position()));
    Object value = entry.value().get();
    boolean scalar = !(value instanceof TomlTable || value instanceof TomlArray);
    TomlPosition position = entry.value().position();
    Place place = scalar && position != null ? place(position) : key;
    return new Node(content(value, place), key, place);
  }

  /** Widens the place of an opening bracket to the header, or short array, that it starts. */
  private Place header(Place place) {
    String text = source.text();
    int start = source.offset(place.line(), place.column());
    if (!text.startsWith("[", start)) {
      return place;
    }
    int close = text.indexOf(']', start);
    int end = close + (text.startsWith("]]", close) && text.startsWith("[[", start) ? 2 : 1);
    return close < 0 ? place : new Place(place.line(), place.column(), end - start);
  }

  private Node.Content content(Object value, Place place) {
    if (value instanceof TomlTable table) {
      Map<String, Node> entries = new LinkedHashMap<>();
      for (String key : table.keySet()) {
        TomlKeyValue entry = table.entry(List.of(key));
        if (entry != null) {
          entries.put(key(key), node(entry));
        }
      }
      return new Node.Table(entries);
    }
    if (value instanceof TomlArray array) {
      return new Node.Array(
          IntStream.range(0, array.size()).mapToObj(index -> node(array.entry(index))).toList());
    }
    if (value instanceof String text) {
      return variables.isPresent()
          ? string(text, variables.get(), place)
          : new Node.Scalar(new TestValue.Text(text), text);
    }
    int start = source.offset(place.line(), place.column());
    String written = source.text().substring(start, start + place.length());
    return new Node.Scalar(scalar(value, written), value instanceof Double ? written : "" + value);
  }

  private String key(String parsed) {
    if (variables.isEmpty()) {
      return parsed;
    }
    String written = variables.get().unquotedWord(parsed).orElse(parsed);
    return variables.get().fill(written) instanceof Node.Scalar filled ? filled.text() : written;
  }

  /** An unquoted marker gives the TOML value that its text spells, and else that text. */
  private static Node.Content string(String parsed, Variables variables, Place place) {
    Optional<String> word = variables.unquotedWord(parsed);
    Node.Content filled = variables.fill(word.orElse(parsed));
    if (word.isEmpty() || !(filled instanceof Node.Scalar text)) {
      return filled;
    }
    return TomlParser.value(text.text()).map(value -> moved(value, place)).orElse(filled);
  }

  private static Node.Content moved(Node.Content content, Place place) {
    UnaryOperator<Node> move = node -> new Node(moved(node.content(), place), place, place);
    if (content instanceof Node.Array array) {
      return new Node.Array(array.items().stream().map(move).toList());
    }
    if (content instanceof Node.Table table) {
      Map<String, Node> entries = new LinkedHashMap<>(table.entries());
      entries.replaceAll((key, node) -> move.apply(node));
      return new Node.Table(entries);
    }
    return content;
  }

  private static TestValue scalar(Object value, String written) {
    if (value instanceof Boolean truth) {
      return new TestValue.Truth(truth);
    }
    if (value instanceof Long whole) {
      return new TestValue.Numeric(BigDecimal.valueOf(whole));
    }
    if (value instanceof Double real) {
      return Double.isFinite(real) ? decimal(real, written) : new TestValue.NonFinite(real);
    }
    return moment(value);
  }

  // The written digits, because a double would round a long decimal.
  private static TestValue decimal(double real, String written) {
    return new TestValue.Numeric(
        real == 0 ? BigDecimal.valueOf(0.0) : new BigDecimal(written.replace("_", "")));
  }

  private static Moment moment(Object value) {
    if (value instanceof LocalTime time) {
      return new Moment(Moment.Kind.TIME, DateTimeFormatter.ISO_LOCAL_TIME.format(time));
    }
    if (value instanceof LocalDateTime time) {
      String text = DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
      return new Moment(Moment.Kind.TIMESTAMP, text.replace('T', ' '));
    }
    if (value instanceof OffsetDateTime time) {
      String text = DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time).replace("Z", "+00:00");
      return new Moment(Moment.Kind.TIMESTAMP_WITH_OFFSET, text.replace('T', ' '));
    }
    return new Moment(Moment.Kind.DATE, value.toString());
  }
}
