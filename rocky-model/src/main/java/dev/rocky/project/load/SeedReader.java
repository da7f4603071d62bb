package dev.rocky.project.load;

import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.Span;
import dev.rocky.project.Located;
import dev.rocky.project.SeedDefinition;
import dev.rocky.project.Target;
import dev.rocky.project.toml.Section;
import dev.rocky.project.toml.Setting;
import dev.rocky.project.toml.TomlDocument;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the sidecars of the files in {@code seeds/}. */
final class SeedReader {
  private static final String DEFAULT_SCHEMA = "seeds";
  private static final Set<String> KEYS =
      Keys.of("name strategy target column_types pre_hook post_hook delimiter");
  private static final Pattern DELIMITER = Pattern.compile("[^\\w\"\\r\\n]");

  private SeedReader() {}

  /** The sound seeds; each of the others adds an error to {@code findings}. */
  static List<SeedDefinition> read(
      ProjectFiles files, List<Folder> folders, List<Diagnostic> findings) {
    Map<String, SeedDefinition> byTarget = new LinkedHashMap<>();
    for (Folder folder : folders) {
      for (String file :
          Stream.of(".csv", ".tsv")
              .flatMap(each -> folder.files(each).stream())
              .sorted()
              .toList()) {
        List<Diagnostic> found = new ArrayList<>();
        TomlDocument sidecar =
            folder
                .find(Folder.stemOf(file) + ".toml")
                .map(files::verbatimToml)
                .orElse(TomlDocument.empty(file));
        files.mayOpen(file, found);
        SeedDefinition seed = definition(file, sidecar.open(found, Code.E511).allow(KEYS));
        if (found.stream().noneMatch(Diagnostic::isError)) {
          SeedDefinition first =
              byTarget.putIfAbsent(seed.target().toString().toLowerCase(Locale.ROOT), seed);
          if (first != null) {
            found.add(
                Diagnostic.of(
                        Code.E511,
                        Span.startOf(file),
                        first.file() + " also loads " + seed.target())
                    .suggest("rename one of the two, or give it another [target]"));
          }
        }
        findings.addAll(found);
      }
    }
    return List.copyOf(byTarget.values());
  }

  private static SeedDefinition definition(String file, Section sidecar) {
    Span start = Span.startOf(file);
    Located<String> name =
        sidecar
            .get("name")
            .flatMap(Setting::words)
            .orElse(new Located<>(Folder.stemOf(file), start));
    sidecar.get("strategy").ifPresent(each -> each.choice(List.of("drop_and_recreate")));
    Section target = sidecar.section("target").allow(TargetReader.KEYS);
    return new SeedDefinition(
        name.value(),
        file,
        new Target(
            target.get("catalog").flatMap(TargetReader::catalog),
            target
                .get("schema")
                .flatMap(Setting::identifier)
                .or(() -> Optional.of(new Located<>(DEFAULT_SCHEMA, start))),
            TargetReader.table(target, name, Code.E511)),
        sidecar
            .get("delimiter")
            .flatMap(each -> each.matching(DELIMITER, "one mark, such as \";\" or \"\\t\""))
            .map(each -> each.value().charAt(0)),
        sidecar.section("column_types").byKey(TypeName::read),
        Located.values(sidecar.each("pre_hook", Setting::words)),
        Located.values(sidecar.each("post_hook", Setting::words)));
  }
}
