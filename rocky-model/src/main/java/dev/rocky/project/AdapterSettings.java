package dev.rocky.project;

import dev.rocky.diagnostic.NearestName;
import dev.rocky.diagnostic.Span;
import dev.rocky.diagnostic.UserError;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One table of an adapter. Values are judged when they are read, so a missing key or an unset
 * variable ends only a goal that needs it, with a {@link UserError} that never quotes the value.
 *
 * @param table the table's name, such as {@code adapter.prod.extra}
 * @param directory where a relative path starts
 */
public record AdapterSettings(String table, Span span, Path directory, Map<String, Value> values) {
  private static final Pattern SECRET_KEY =
      Pattern.compile("(?i)pass|pwd|secret|token|credential|^pat$|key$");
  private static final Pattern SECRET_IN_ADDRESS =
      Pattern.compile("(?i)(?<=:)[^:/][^/]*(?=@)|(?<=password=|token=|secret=)[^&; ]+");

  /**
   * A value as text, whatever its TOML type.
   *
   * @param unsetVariable the first variable in it that has no value
   */
  public record Value(String text, Span span, @Nullable String unsetVariable) {
    @Override
    public String toString() {
      return "value at " + span;
    }
  }

  static AdapterSettings of(String table, Map<String, String> texts) {
    Span span = Span.startOf(Project.FILE);
    Map<String, Value> values = new TreeMap<>();
    texts.forEach((key, text) -> values.put(key, new Value(text, span, null)));
    return new AdapterSettings(table, span, Path.of("").toAbsolutePath(), values);
  }

  /** Whether the key is written at all, even with an unset variable. */
  public boolean has(String key) {
    return values.containsKey(key);
  }

  /** The value if it is known and not empty. Never fails, so {@code compile} may call it. */
  public Optional<String> peek(String key) {
    return Optional.ofNullable(values.get(key))
        .filter(value -> value.unsetVariable() == null)
        .map(Value::text)
        .filter(text -> !text.isEmpty());
  }

  /** The value, unless it is absent or empty. Fails if it holds an unset variable. */
  public Optional<String> text(String key) {
    Value value = values.get(key);
    if (value != null && value.unsetVariable() != null) {
      throw invalid(
          key,
          "needs the environment variable %1$s, which is not set. Set it, or write ${%1$s:-default}"
              .formatted(value.unsetVariable()));
    }
    return peek(key);
  }

  public String require(String key) {
    return text(key)
        .orElseThrow(
            () -> invalid(key, (has(key) ? "is empty" : "is missing") + ". Give it a value"));
  }

  /** A file or folder, absolute. */
  public Optional<Path> path(String key) {
    try {
      return text(key).map(text -> directory.resolve(text).normalize());
    } catch (InvalidPathException e) {
      throw invalid(key, "is not a path: " + e.getReason());
    }
  }

  /** A whole number from {@code least} to {@code most}. */
  public Optional<Integer> integer(String key, int least, int most) {
    return text(key)
        .map(String::strip)
        .map(
            text -> {
              long number = text.matches("-?\\d{1,18}") ? Long.parseLong(text) : Long.MIN_VALUE;
              if (number < least || number > most) {
                throw invalid(key, "must be a whole number from " + least + " to " + most);
              }
              return (int) number;
            });
  }

  public Optional<Boolean> flag(String key) {
    return choice(key, List.of("true", "false")).map(Boolean::valueOf);
  }

  /** One of the lower-case words in {@code allowed}, written in any case. */
  public Optional<String> choice(String key, List<String> allowed) {
    Optional<String> word = text(key).map(text -> text.strip().toLowerCase(Locale.ROOT));
    if (word.isPresent() && !allowed.contains(word.get())) {
      throw invalid(key, "must be one of: " + String.join(", ", allowed));
    }
    return word;
  }

  /** Fails on the first key that is not among the known ones. */
  public void allowOnly(Collection<String> known) {
    for (String key : values.keySet()) {
      if (!known.contains(key)) {
        String hint = NearestName.hint(known, key);
        String keys = String.join(", ", new TreeSet<>(known));
        throw invalid(key, "is not a known key." + hint + " The keys are: " + keys);
      }
    }
  }

  /** An error at the key's place that reads "KEY in [TABLE] PROBLEM.". */
  public UserError invalid(String key, String problem) {
    return new UserError(span(key), key + " in [" + table + "] " + problem + ".");
  }

  /** Where the key is written, else where the table is. */
  public Span span(String key) {
    Value value = values.get(key);
    return value == null ? span : value.span();
  }

  /** These settings with one value replaced. */
  public AdapterSettings with(String key, String text) {
    Map<String, Value> changed = new LinkedHashMap<>(values);
    changed.put(key, new Value(text, span(key), null));
    return new AdapterSettings(table, span, directory, Collections.unmodifiableMap(changed));
  }

  /** Where the values of the secret keys are written. */
  public Stream<Span> secretPlaces() {
    return values.keySet().stream().filter(key -> SECRET_KEY.matcher(key).find()).map(this::span);
  }

  Stream<String> secrets() {
    return values.keySet().stream()
        .flatMap(key -> peek(key).stream().flatMap(text -> secretsIn(key, text)));
  }

  private static Stream<String> secretsIn(String key, String text) {
    return SECRET_KEY.matcher(key).find()
        ? Stream.of(text)
        : SECRET_IN_ADDRESS.matcher(text).results().map(MatchResult::group);
  }

  @Override
  public String toString() {
    return "[" + table + "]";
  }
}
