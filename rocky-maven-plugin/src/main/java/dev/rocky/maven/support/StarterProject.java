package dev.rocky.maven.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocky.diagnostic.Progress;
import dev.rocky.project.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.text.StringSubstitutor;

/** The files that {@code init} writes. */
public final class StarterProject {
  private static final List<String> SOURCES =
      List.of(
          Project.FILE,
          "functions/_defaults.toml",
          "functions/grams_to_kg.sql",
          "functions/grams_to_kg.toml",
          "models/shipments.sql",
          "models/shipments.toml",
          "seeds/parcels.csv");

  private final Path directory;
  private final Progress console;

  public StarterProject(Path directory, Progress console) {
    this.directory = directory;
    this.console = console;
  }

  /** Adds nothing to a project that has sources, whose next deploy would ship the samples. */
  public void writeSources() throws IOException {
    if (Stream.of(Project.FILE, "models", "functions").anyMatch(this::exists)) {
      console.info("Kept the project that is here, and added no samples to it");
      return;
    }
    for (String file : SOURCES) {
      write(file, template(file));
    }
  }

  public void writeBuild(String pluginVersion) throws IOException {
    String artifactId = String.valueOf(directory.getFileName()).replaceAll("[^\\w.-]+", "-");
    Map<String, String> values = Map.of("artifactId", artifactId, "pluginVersion", pluginVersion);
    String pom = StringSubstitutor.replace(template("pom.xml"), values);
    if (exists("pom.xml")) {
      console.info(
          "Kept pom.xml. To use the plugin, give it the packaging and plugin of this one:");
      pom.lines().forEach(console::info);
      return;
    }
    write("pom.xml", pom);
    write(".gitignore", template("gitignore"));
    write(".mvn/jvm.config", template("jvm.config"));
    console.info("Next, run mvn verify in " + directory);
  }

  private void write(String file, String text) throws IOException {
    if (exists(file)) {
      console.info("Kept " + file);
      return;
    }
    Path path = directory.resolve(file);
    Files.createDirectories(path.getParent());
    Files.writeString(path, text, StandardOpenOption.CREATE_NEW);
    console.info("Wrote " + file);
  }

  private boolean exists(String file) {
    return Files.exists(directory.resolve(file), LinkOption.NOFOLLOW_LINKS);
  }

  private static String template(String name) throws IOException {
    return IOUtils.resourceToString(
        "dev/rocky/maven/starter/" + name, UTF_8, StarterProject.class.getClassLoader());
  }
}
