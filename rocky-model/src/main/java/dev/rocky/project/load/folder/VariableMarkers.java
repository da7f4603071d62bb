package dev.rocky.project.load.folder;

import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.SourceText;
import dev.rocky.diagnostic.Span;
import dev.rocky.project.Adapter;
import dev.rocky.project.AdapterSettings;
import dev.rocky.setting.EnvironmentMarkers;
import dev.rocky.setting.Located;
import dev.rocky.setting.SqlText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Knows which {@code ${VAR}} markers are not filled in, and warns of each. */
public final class VariableMarkers {
  /** BigQuery's login comes from this variable, and from no key of its adapter. */
  private static final String BIGQUERY_TOKEN = "BIGQUERY_TOKEN";

  /** A shorter password, such as that of a local server, may equal a name by chance. */
  private static final int SHORTEST_UNIQUE_SECRET = 8;

  private final Map<String, String> environment;
  private final List<Span> adapterValues;
  private final Set<String> secretVariables = new HashSet<>();

  /** {@code projectFile} is the text of {@code rocky.toml}, which declares the adapters. */
  VariableMarkers(
      SourceText projectFile, Collection<Adapter> adapters, Map<String, String> environment) {
    List<AdapterSettings> tables =
        adapters.stream()
            .flatMap(each -> Stream.of(each.settings(), each.extra(), each.retry()))
            .toList();
    List<Span> secretPlaces = tables.stream().flatMap(AdapterSettings::secretPlaces).toList();
    List<AdapterSettings.Value> values =
        tables.stream().flatMap(each -> each.values().values().stream()).toList();
    Set<String> secrets =
        adapters.stream().flatMap(each -> each.secrets().stream()).collect(Collectors.toSet());
    this.environment = environment;
    this.adapterValues = values.stream().map(AdapterSettings.Value::span).toList();

    // A local server's password is often its user's name too, and then no secret.
    List<AdapterSettings.Value> open =
        values.stream().filter(each -> !secretPlaces.contains(each.span())).toList();
    Set<String> openTexts =
        open.stream().map(AdapterSettings.Value::text).collect(Collectors.toSet());
    for (Located<String> marker : in(projectFile)) {
      String value = environment.getOrDefault(marker.value(), "");
      boolean isSecret =
          isIn(secretPlaces, marker) || (isIn(adapterValues, marker) && secrets.contains(value));
      if (isSecret && (value.isEmpty() || !openTexts.contains(value))) {
        secretVariables.add(marker.value());
      }
    }
    environment.forEach(
        (name, value) -> {
          boolean copiesSecret =
              value.length() >= SHORTEST_UNIQUE_SECRET
                  && secrets.contains(value)
                  && !openTexts.contains(value);
          if (copiesSecret || name.equals(BIGQUERY_TOKEN)) {
            secretVariables.add(name);
          }
        });
  }

  /** The variables that hold an adapter's secret. They are filled in only in the adapters. */
  public Set<String> secretVariables() {
    return Set.copyOf(secretVariables);
  }

  /** W515 for each marker of a secret in a TOML text, outside the adapters. */
  public List<Diagnostic> inToml(SourceText text) {
    return in(text).stream()
        .filter(marker -> secretVariables.contains(marker.value()) && !isIn(adapterValues, marker))
        .filter(marker -> !isOnCommentLine("#", marker, text))
        .map(
            marker ->
                Diagnostic.of(
                        Code.SECRET_IN_SETTING,
                        marker.span(),
                        marker.value() + " holds an adapter's secret, so it is not filled in here")
                    .suggest("use another variable: this setting is shown in plans and reports"))
        .toList();
  }

  /** W516 for each marker of a variable that is set, as its author likely expects the value. */
  public List<Diagnostic> inSql(SqlText sql) {
    return in(sql.source()).stream()
        .filter(
            marker ->
                environment.containsKey(marker.value())
                    && marker.span().line() >= sql.span(0, 0).line())
        .filter(marker -> !isOnCommentLine("--", marker, sql.source()))
        .map(
            marker ->
                Diagnostic.of(
                        Code.ENVIRONMENT_IN_SQL,
                        marker.span(),
                        "this is sent as written: the environment variable "
                            + marker.value()
                            + " is not filled in SQL files")
                    .suggest(
                        "for a value from outside, write @var(name) and pass -Drocky.var.name"))
        .toList();
  }

  /** The name and the place of each marker. */
  static List<Located<String>> in(SourceText text) {
    List<Located<String>> markers = new ArrayList<>();
    for (MatchResult marker : EnvironmentMarkers.in(text.text())) {
      markers.add(new Located<>(marker.group(1), text.span(marker.start(), marker.end())));
    }
    return markers;
  }

  private static boolean isOnCommentLine(String comment, Located<String> marker, SourceText text) {
    return text.line(marker.span().line()).stripLeading().startsWith(comment);
  }

  private static boolean isIn(List<Span> places, Located<String> marker) {
    Span inner = marker.span();
    return places.stream()
        .anyMatch(
            outer ->
                outer.file().equals(inner.file())
                    && outer.line() == inner.line()
                    && outer.column() <= inner.column()
                    && inner.column() < outer.column() + outer.length());
  }
}
