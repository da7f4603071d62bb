package dev.rocky.project;

import dev.rocky.diagnostic.Span;
import dev.rocky.setting.Located;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A named connection.
 *
 * @param type as written, in lower case; whether a warehouse has that name is not checked here
 * @param settings the keys directly in the adapter's table
 */
public record Adapter(
    String name,
    Located<String> type,
    AdapterSettings settings,
    AdapterSettings extra,
    AdapterSettings retry) {

  /** An adapter that no file declares, such as the database of a local test. */
  public static Adapter of(
      String name, String type, Map<String, String> settings, Map<String, String> extra) {
    String table = "adapter." + name;
    return new Adapter(
        name,
        new Located<>(type, Span.startOf(Project.FILE)),
        AdapterSettings.of(table, settings),
        AdapterSettings.of(table + ".extra", extra),
        AdapterSettings.of(table + ".retry", Map.of()));
  }

  /** Where the adapter is declared. */
  public Span span() {
    return settings.span();
  }

  /**
   * This adapter with the user and password of a {@code settings.xml} server, where it has them.
   */
  public Adapter withCredentials(@Nullable String username, @Nullable String password) {
    AdapterSettings named = username == null ? settings : settings.with("username", username);
    AdapterSettings both = password == null ? named : named.with("password", password);
    return new Adapter(name, type, both, extra, retry);
  }

  /** The values that must reach no output, longest first; none is empty. */
  public List<String> secrets() {
    return Stream.concat(settings.secrets(), extra.secrets())
        .filter(secret -> !secret.isEmpty())
        .distinct()
        .sorted(Comparator.comparingInt(String::length).reversed())
        .toList();
  }

  @Override
  public String toString() {
    return "adapter " + name + " (" + type.value() + ")";
  }
}
