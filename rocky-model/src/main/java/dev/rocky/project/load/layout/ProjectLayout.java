package dev.rocky.project.load.layout;

import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.project.load.folder.Folder;
import dev.rocky.project.load.folder.ProjectFiles;
import dev.rocky.project.load.value.Keys;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds which files of a project are models, functions and sample data. */
public final class ProjectLayout {
  public static final String DEFAULTS = "_defaults.toml";
  public static final String CONTRACT = ".contract.toml";

  private static final Set<String> NEVER_MODELS_AT_THE_TOP =
      Keys.of("target node_modules contracts seeds macros consumers");

  /** A model's SQL file, and the models directory in which it was found. */
  public record ModelFile(String path, String modelsDirectory) {}

  /** A function's two files, of which one may be missing. */
  public record FunctionFiles(
      String folder, String stem, Optional<String> body, Optional<String> sidecar) {}

  private final ProjectFiles files;
  private final List<DeclaredPipeline> pipelines;
  private final Consumer<Diagnostic> findings;
  private final Set<String> homes = new TreeSet<>(Set.of(""));
  private final Map<Folder, String> modelsDirectoryByFolder = new LinkedHashMap<>();
  private final List<Folder> functionFolders = new ArrayList<>();
  private final List<ModelFile> models = new ArrayList<>();
  private final Set<String> foldersOfNodes = new HashSet<>();

  public ProjectLayout(
      ProjectFiles files, List<DeclaredPipeline> pipelines, Consumer<Diagnostic> findings) {
    this.files = files;
    this.pipelines = pipelines;
    this.findings = findings;
    Set<String> directories = new TreeSet<>();
    pipelines.forEach(pipeline -> directories.add(pipeline.glob().value().directory()));
    directories.forEach(directory -> homes.add(Folder.parentOf(directory)));
    List<String> functionRoots = beside("functions").stream().map(Folder::path).toList();
    for (String directory : directories) {
      files
          .tree(
              directory,
              path -> !functionRoots.contains(path) && !NEVER_MODELS_AT_THE_TOP.contains(path))
          .forEach(folder -> modelsDirectoryByFolder.putIfAbsent(folder, directory));
    }
    functionRoots.forEach(root -> functionFolders.addAll(files.tree(root, path -> true)));
    functionFolders.forEach(folder -> foldersOfNodes.add(folder.path()));
    findModels();
  }

  /** The folders of this name in the project's own folder and beside each models directory. */
  public List<Folder> beside(String name) {
    return homes.stream().map(home -> files.folder(Folder.join(home, name))).toList();
  }

  public List<Folder> seedFolders() {
    return beside("seeds").stream()
        .flatMap(root -> files.tree(root.path(), path -> true).stream())
        .toList();
  }

  public List<String> sampleData() {
    return beside("data").stream().flatMap(data -> data.find("seed.sql").stream()).toList();
  }

  public List<String> setup() {
    return beside("data").stream()
        .flatMap(data -> data.files(".sql").stream())
        .filter(ProjectLayout::isSetup)
        .toList();
  }

  public static boolean isSetup(String file) {
    return file.matches("(?i)(.*/)?setup(\\.\\w+)?\\.sql");
  }

  public Set<Folder> modelFolders() {
    return modelsDirectoryByFolder.keySet();
  }

  public List<Folder> functionFolders() {
    return functionFolders;
  }

  /** The paths of the folders that hold a model, or may hold functions. */
  public Set<String> foldersOfNodes() {
    return foldersOfNodes;
  }

  public List<ModelFile> models() {
    return models;
  }

  private void findModels() {
    List<String> scripts = new ArrayList<>(sampleData());
    scripts.addAll(setup());
    for (Map.Entry<Folder, String> each : modelsDirectoryByFolder.entrySet()) {
      for (String file : each.getKey().files(".sql")) {
        if (isMatched(file) && !scripts.contains(file)) {
          models.add(new ModelFile(file, each.getValue()));
          foldersOfNodes.add(each.getKey().path());
        }
      }
    }
  }

  public List<FunctionFiles> functions() {
    return functionsIn(functionFolders);
  }

  public static List<FunctionFiles> functionsIn(List<Folder> functionFolders) {
    List<FunctionFiles> functions = new ArrayList<>();
    for (Folder folder : functionFolders) {
      for (String body : folder.files(".sql")) {
        String stem = Folder.stemOf(body);
        functions.add(
            new FunctionFiles(folder.path(), stem, Optional.of(body), folder.find(stem + ".toml")));
      }
      for (String sidecar : folder.files(".toml")) {
        String stem = Folder.stemOf(sidecar);
        if (folder.find(stem + ".sql").isEmpty() && !DEFAULTS.equalsIgnoreCase(stem + ".toml")) {
          functions.add(
              new FunctionFiles(folder.path(), stem, Optional.empty(), Optional.of(sidecar)));
        }
      }
    }
    return functions;
  }

  /** Reports each glob that matches nothing: a deploy would succeed and build nothing. */
  public void checkGlobs() {
    for (DeclaredPipeline pipeline : pipelines) {
      ModelGlob glob = pipeline.glob().value();
      Stream<String> candidates =
          modelFolders().stream()
              .flatMap(
                  folder ->
                      Stream.concat(
                          folder.files(".sql").stream(), folder.files(".rocky").stream()));
      if (!pipeline.mayBeEmpty() && candidates.noneMatch(glob::matches)) {
        findings.accept(
            Diagnostic.of(
                    Code.UNKNOWN_REFERENCE,
                    pipeline.glob().span(),
                    "no model matches " + glob.written())
                .suggest("correct the glob, or set allow_empty_models = true"));
      }
    }
  }

  private boolean isMatched(String file) {
    for (DeclaredPipeline pipeline : pipelines) {
      if (pipeline.glob().value().matches(file)) {
        return true;
      }
    }
    return false;
  }
}
