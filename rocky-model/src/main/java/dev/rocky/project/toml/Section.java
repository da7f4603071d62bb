package dev.rocky.project.toml;

import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.NearestName;
import dev.rocky.diagnostic.Span;
import dev.rocky.setting.Located;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One TOML table, as one reader goes through it. */
public final class Section {
  private final Span span;
  private final Map<String, Node> entries;
  private final Map<String, Diagnostic> misspellingByKey = new HashMap<>();
  private Setting.Context context;

  Section(Span span, Map<String, Node> entries, Setting.Context context) {
    this.span = span;
    this.entries = entries;
    this.context = context;
  }

  /** The table's header, or the start of the file. */
  public Span span() {
    return span;
  }

  /** Whether an unknown key looks like this one. */
  public boolean isMisspelt(String key) {
    return misspellingByKey.containsKey(key);
  }

  public boolean has(String key) {
    return entries.containsKey(key);
  }

  public Optional<Setting> get(String key) {
    Node node = entries.get(key);
    return node == null ? Optional.empty() : Optional.of(new Setting(key, node, context));
  }

  /** The key's value in the first of the tables that has it. */
  public static Optional<Setting> nearest(List<Section> layers, String key) {
    return layers.stream().flatMap(layer -> layer.get(key).stream()).findFirst();
  }

  /** The value of a key that must be there; {@code example} shows how to write it. */
  public Optional<Setting> require(String key, String example) {
    return require(key, example, context.code());
  }

  /** As {@link #require(String, String)}, where the absence has a code of its own. */
  public Optional<Setting> require(String key, String example, Code code) {
    if (!has(key)) {
      // A misspelt key is one mistake, so its warning gives way to this error.
      Diagnostic misspelt = misspellingByKey.remove(key);
      Diagnostic missing =
          Diagnostic.of(code, misspelt == null ? span : misspelt.span(), key + " is missing");
      context.findings().remove(misspelt);
      report(
          missing.suggest(
              misspelt == null ? "add " + key + " = " + example : "did you mean " + key + "?"));
    }
    return get(key);
  }

  /** Every value, in the order written. */
  public List<Setting> all() {
    return entries.entrySet().stream()
        .map(entry -> new Setting(entry.getKey(), entry.getValue(), context))
        .toList();
  }

  /** The values that {@code reading} accepts, by key, in the order written. */
  public <T> Map<String, T> byKey(Function<Setting, Optional<T>> reading) {
    if (entries.isEmpty()) {
      return Map.of();
    }
    Map<String, T> read = new LinkedHashMap<>();
    all().forEach(each -> reading.apply(each).ifPresent(value -> read.put(each.key(), value)));
    return Collections.unmodifiableMap(read);
  }

  /** The table under a key; an empty one if there is none. */
  public Section section(String key) {
    Optional<Section> table = get(key).flatMap(Setting::section);
    return table.isPresent() ? table.get() : new Section(span, Map.of(), context);
  }

  /** The items under a key that {@code reading} accepts; none if the key is absent. */
  public <T> List<T> each(String key, Function<Setting, Optional<T>> reading) {
    return has(key) ? get(key).orElseThrow().each(reading) : List.of();
  }

  public Optional<String> text(String key) {
    return get(key).flatMap(Setting::text).map(Located::value);
  }

  /** Whether the key is there and true. */
  public boolean isOn(String key) {
    return get(key).flatMap(Setting::flag).map(Located::value).orElse(false);
  }

  /** Warns of each key that is not a known one. */
  public Section allow(Collection<String> known) {
    return allow(known, Set.of());
  }

  /** As {@link #allow(Collection)}, with a notice for each of Rocky's keys that has no effect. */
  public Section allow(Collection<String> known, Collection<String> notHandled) {
    return allow(known, notHandled, Map.of());
  }

  /** As {@link #allow(Collection, Collection)}, with the hint for keys that people expect here. */
  public Section allow(
      Collection<String> known, Collection<String> notHandled, Map<String, String> hintByKey) {
    for (Map.Entry<String, Node> entry : entries.entrySet()) {
      String key = entry.getKey();
      if (notHandled.contains(key)) {
        Span place = entry.getValue().key().in(context.file());
        report(
            Diagnostic.of(
                Code.UNSUPPORTED_FEATURE, place, key + " is not handled, and has no effect"));
      } else if (!known.contains(key)) {
        warnOf(key, entry.getValue(), known, notHandled, hintByKey.get(key));
      }
    }
    context = context.below(known);
    return this;
  }

  /** Makes an error of a misspelling of this key, and says whether there was one. */
  public boolean refuseMisspelt(String key) {
    Diagnostic misspelt = misspellingByKey.remove(key);
    if (misspelt != null) {
      context.findings().remove(misspelt);
      report(
          Diagnostic.of(
                  context.code(),
                  misspelt.span(),
                  "this key is unknown, so " + key + " are left out")
              .suggest("did you mean " + key + "?"));
    }
    return misspelt != null;
  }

  /** Reports a mistake in this table as a whole. */
  public void reject(String message, String hint) {
    report(Diagnostic.of(context.code(), span, message).suggest(hint));
  }

  public void report(Diagnostic diagnostic) {
    context.findings().add(diagnostic);
  }

  private void warnOf(
      String key,
      Node node,
      Collection<String> known,
      Collection<String> notHandled,
      @Nullable String hint) {
    Diagnostic warning =
        Diagnostic.of(
            Code.UNKNOWN_KEY, node.key().in(context.file()), "unknown key " + key + " is ignored");
    Optional<String> meant =
        NearestName.among(Stream.concat(known.stream(), notHandled.stream()).toList(), key);
    if (hint != null) {
      report(warning.suggest(hint));
    } else if (context.outerKeys().contains(key)) {
      report(warning.suggest("a key belongs to the [table] above it: move this one higher up"));
    } else if (meant.isPresent()) {
      Diagnostic hinted = warning.suggest("did you mean " + meant.get() + "?");
      misspellingByKey.put(meant.get(), hinted);
      report(hinted);
    } else {
      report(warning.suggest("the keys here are: " + String.join(", ", new TreeSet<>(known))));
    }
  }
}
