package dev.rocky.project.load.test;

import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.Severity;
import dev.rocky.diagnostic.SourceText;
import dev.rocky.graph.NodeId;
import dev.rocky.project.ModelDefinition;
import dev.rocky.project.Project;
import dev.rocky.project.SqlTest;
import dev.rocky.project.load.folder.Folder;
import dev.rocky.project.load.folder.ProjectFiles;
import dev.rocky.project.toml.Section;
import dev.rocky.project.toml.Setting;
import dev.rocky.setting.Located;
import dev.rocky.setting.SqlText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Reads the files under {@code tests/}. Other tools keep theirs there too, so one that cannot be a
 * test is no error.
 */
public final class SqlTestReader {

  private static final String DEFAULTS = "_defaults.toml";
  private static final List<String> KEYS = List.of("severity", "enabled", "description");

  private final ProjectFiles files;
  private final List<Diagnostic> findings;

  private SqlTestReader(ProjectFiles files, List<Diagnostic> findings) {
    this.files = files;
    this.findings = findings;
  }

  /**
   * The tests in and below the folders, by path.
   *
   * @param taken the folders of models and functions
   */
  public static List<SqlTest> read(
      ProjectFiles files, List<Folder> roots, Set<String> taken, List<Diagnostic> findings) {
    var reader = new SqlTestReader(files, findings);
    List<SqlTest> tests = new ArrayList<>();
    for (Folder root : roots) {
      // A folder with a project file of its own is another project, such as a fixture.
      Predicate<String> isOurs =
          path -> !taken.contains(path) && files.folder(path).find(Project.FILE).isEmpty();
      for (Folder folder :
          isOurs.test(root.path()) ? files.tree(root.path(), isOurs) : List.<Folder>of()) {
        folder.files(".sql").forEach(file -> reader.read(root, folder, file).ifPresent(tests::add));
      }
    }
    tests.sort(Comparator.comparing(SqlTest::id));
    return List.copyOf(tests);
  }

  private Optional<SqlTest> read(Folder root, Folder folder, String file) {
    String stem = Folder.stemOf(file);
    Optional<String> sidecar = folder.find(stem + ".toml");
    List<Diagnostic> found = new ArrayList<>();
    List<Section> layers =
        Stream.concat(
                sidecar.map(files::toml).stream(),
                ProjectFiles.selfAndAbove(folder.path()).stream()
                    .filter(path -> path.length() >= root.path().length())
                    .flatMap(path -> files.folder(path).find(DEFAULTS).stream())
                    .map(files::sharedToml))
            .map(document -> document.open(found, Code.INVALID_TEST).allow(KEYS))
            .toList();
    if (!Section.nearest(layers, "enabled")
        .flatMap(Setting::flag)
        .map(Located::value)
        .orElse(true)) {
      return Optional.empty();
    }
    Severity severity = Severities.of(Section.nearest(layers, "severity"));
    List<Diagnostic> faults = new ArrayList<>();
    Optional<SourceText> text = files.read(file, ProjectFiles.LARGEST_FILE_MIB, faults);
    if (sidecar.isPresent()) {
      found.addAll(faults);
    }
    String name = Folder.join(folder.path(), stem);
    found.forEach(
        each ->
            findings.add(
                text.isEmpty() || files.isShared(each.span().file())
                    ? each
                    : each.about(NodeId.model(name))));
    if (text.isEmpty() && sidecar.isPresent()) {
      return Optional.empty();
    }
    var sql = new SqlText(text.orElseGet(() -> new SourceText(file, "")), 0);
    return Optional.of(
        new SqlTest(
            ModelDefinition.ofQuery(name, sql, sidecar.orElse(file)),
            severity,
            sidecar.isPresent(),
            faults.stream().findFirst().map(Diagnostic::message)));
  }
}
