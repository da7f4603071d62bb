package dev.rocky.project.load.layout;

import dev.rocky.project.Project;
import dev.rocky.project.load.folder.Folder;
import dev.rocky.project.toml.Setting;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.PatternSyntaxException;

/**
 * A pipeline's {@code models}.
 *
 * @param directory its literal leading directories: the models directory
 */
public record ModelGlob(String written, String directory, Predicate<String> matcher) {
  public static final ModelGlob DEFAULT = of("models/**");

  public static Optional<ModelGlob> read(Setting setting) {
    Optional<String> glob = setting.words().map(text -> tidy(text.value()));
    String hint = "write a glob from the folder of " + Project.FILE + ", such as \"models/**\"";
    try {
      return glob.filter(text -> setting.check(isInside(text), "leaves the project", hint))
          .map(ModelGlob::of);
    } catch (PatternSyntaxException e) {
      setting.reject("models is not a glob: " + e.getDescription(), hint);
      return Optional.empty();
    }
  }

  boolean matches(String file) {
    return matcher.test(file);
  }

  private static ModelGlob of(String glob) {
    String directory = Folder.parentOf(glob.replaceFirst("(?s)[*?\\[{].*", ""));
    String prefix = Folder.join(directory, "");
    if (glob.equals(prefix + "**")) {
      return new ModelGlob(glob, directory, file -> file.startsWith(prefix));
    }
    // Java's **/ needs a folder, where Rocky's also matches none.
    PathMatcher matcher =
        FileSystems.getDefault().getPathMatcher("glob:" + glob.replace("**/", "{**/,}"));
    return new ModelGlob(
        glob, directory, file -> file.startsWith(prefix) && matcher.matches(Path.of(file)));
  }

  /** Accepts {@code ./}, backslashes, and a folder's name for all that is in it. */
  private static String tidy(String written) {
    String glob =
        written.replace('\\', '/').replaceAll("(?<=^|/)\\.(/+|$)", "").replaceAll("/+$", "");
    boolean isFolder = !glob.matches("(?s).*[*?\\[{].*") && !Folder.hasEnding(glob, ".sql");
    return isFolder ? Folder.join(glob, "**") : glob;
  }

  private static boolean isInside(String glob) {
    return !glob.startsWith("/") && !glob.contains(":") && !("/" + glob).contains("/../");
  }
}
