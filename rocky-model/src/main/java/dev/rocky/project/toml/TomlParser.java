package dev.rocky.project.toml;

import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.SourceText;
import dev.rocky.diagnostic.Span;
import dev.rocky.project.file.RecentResults;
import dev.rocky.project.toml.Node.Place;
import dev.rocky.setting.TestValue;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.tomlj.Toml;
import org.tomlj.TomlParseOptions;
import org.tomlj.TomlParseResult;

/** Parses the TOML files of one project. Any thread may call it. */
public final class TomlParser {
  private static final int DEEPEST_NESTING = 500;
  private static final int LONGEST_SHARED_TEXT = 4096;
  private static final TomlParseOptions OPTIONS =
      TomlParseOptions.sourceless().withMaxNestingDepth(DEEPEST_NESTING);

  private final Optional<Map<String, String>> environment;
  // Large projects repeat the same few sidecars, and an editor loads the same ones again.
  private final RecentResults<String, Parsed> shared = new RecentResults<>(Map.of());

  /** As much as could be parsed, and the first error. Later errors mostly follow from the first. */
  record Parsed(Node root, Optional<Fault> fault) {}

  record Fault(Code code, Place place, String message, String hint) {}

  private final Map<Set<String>, TomlParser> withholding = new ConcurrentHashMap<>();

  private TomlParser(Optional<Map<String, String>> environment) {
    this.environment = environment;
  }

  /** For the files in which {@code ${VAR}} is filled in. */
  public static TomlParser filling(Map<String, String> environment) {
    return new TomlParser(Optional.of(environment));
  }

  /** For the files in which {@code ${VAR}} is plain text. */
  public static TomlParser verbatim() {
    return new TomlParser(Optional.empty());
  }

  /** The variables that this parser fills in. */
  public Map<String, String> environment() {
    return environment.orElse(Map.of());
  }

  /** A parser like this one that leaves the markers of some variables as they are. */
  public TomlParser withholding(Set<String> variables) {
    if (variables.isEmpty()) {
      return this;
    }
    return withholding.computeIfAbsent(
        variables,
        names -> {
          Map<String, String> values = new HashMap<>(environment());
          names.forEach(name -> values.put(name, "${" + name + "}"));
          return filling(values);
        });
  }

  public TomlDocument parse(SourceText source) {
    String text = source.text();
    Parsed parsed =
        text.length() <= LONGEST_SHARED_TEXT
            ? shared.get(text, () -> parseByForm(text))
            : parse(text);
    return TomlDocument.of(source.file(), parsed);
  }

  /** Gives what {@link #parse(String)} does. */
  Parsed parseByForm(String text) {
    BlankForm form = BlankForm.of(text);
    Parsed blank = shared.get(form.text(), () -> parse(form.text()));
    return blank.fault().isPresent()
        ? parse(text)
        : new Parsed(form.fill(blank.root()), Optional.empty());
  }

  /**
   * Drops the texts that were not asked for since the last call. No other call may be under way.
   */
  public void forgetUnused() {
    shared.endRound();
    withholding.values().forEach(TomlParser::forgetUnused);
  }

  /** The one TOML value that a text spells, if it spells nothing else. */
  static Optional<Node.Content> value(String text) {
    Parsed parsed = verbatim().parse("value = [" + text + "]");
    if (parsed.fault().isEmpty()
        && parsed.root().content() instanceof Node.Table table
        && table.entries().size() == 1
        && table.entries().values().iterator().next().content() instanceof Node.Array array
        && array.items().size() == 1) {
      Node.Content value = array.items().get(0).content();
      return Optional.of(
          value instanceof Node.Scalar scalar && !(scalar.value() instanceof TestValue.Text)
              ? new Node.Scalar(scalar.value(), text)
              : value);
    }
    return Optional.empty();
  }

  Parsed parse(String written) {
    // tomlj has this limit too, but holds every token of the file before it says so.
    OptionalInt tooDeep = Lexemes.pastDepth(written, DEEPEST_NESTING);
    if (tooDeep.isPresent()) {
      Span span = new SourceText("", written).span(tooDeep.getAsInt(), tooDeep.getAsInt() + 1);
      Fault fault = tooDeep(new Place(span.line(), span.column(), 1));
      return new Parsed(Node.emptyTable(Place.START), Optional.of(fault));
    }
    Optional<Variables> variables = environment.map(Variables::new);
    String text = variables.map(markers -> markers.makeParsable(written)).orElse(written);
    TomlParseResult result = Toml.parse(text, OPTIONS);
    var builder = new TreeBuilder(text, variables);
    Optional<Fault> fault =
        result.errors().stream()
            .min(Comparator.comparingInt(error -> error.position().line()))
            .map(error -> fault("" + error.getMessage(), builder.place(error.position()), text));
    return new Parsed(builder.root(result), fault);
  }

  private static Fault tooDeep(Place place) {
    String message = "tables and arrays nest deeper than the limit of " + DEEPEST_NESTING;
    return new Fault(Code.LIMIT_EXCEEDED, place, message, "flatten this value");
  }

  /** tomlj's message, less any text that it quotes from the file, which could be a secret. */
  private static Fault fault(String reported, Place place, String text) {
    if (reported.startsWith("Nesting is too deep")) {
      return tooDeep(place);
    }
    String reason =
        reported
            .replaceFirst("(?s)^Unexpected (?!end of).*, expected ", "expected ")
            .replaceFirst("(?s)^(Invalid [a-z ]*?) ?'.*", "$1");
    String message = Character.toLowerCase(reason.charAt(0)) + reason.substring(1);
    return new Fault(
        Code.MALFORMED_TOML,
        place,
        "this is not valid TOML: " + message,
        hint(reason, new SourceText("", text).line(place.line())));
  }

  private static String hint(String reason, String line) {
    if (line.indexOf('\u00A0') >= 0) {
      return "this line has a no-break space, as pasted text often does: type a plain one";
    }
    if (line.startsWith("```")) {
      return "remove the Markdown fence";
    }
    if (line.startsWith("<<<<<<<")) {
      return "resolve the merge conflict in this file";
    }
    if (reason.contains("escape")) {
      return "double each backslash, or put the text in 'single quotes'";
    }
    if (reason.contains("previously defined")) {
      return "keep one of the two; a table that repeats is written [[name]]";
    }
    return "a line is [table] or key = value, with text in straight quotes: key = \"text\"";
  }
}
