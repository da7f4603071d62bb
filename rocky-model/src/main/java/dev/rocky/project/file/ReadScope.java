package dev.rocky.project.file;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The folders that symbolic links and sample data may read. A pull request that CI checks could
 * otherwise print any file of the machine in the log.
 *
 * @param folders real paths
 */
public record ReadScope(List<Path> folders) {
  /** How to allow more, for the end of a message. */
  public static final String HINT = "name its folder in the parameter allowRead";

  /** The project's own folder, and the others that the build allows. */
  public static ReadScope of(Path project, List<Path> others) {
    return new ReadScope(
        Stream.concat(Stream.of(project), others.stream())
            .map(ReadScope::real)
            .distinct()
            .toList());
  }

  /** Whether the file lies in one of the folders, once every link is followed. */
  public boolean allows(Path file) {
    Path real = real(file);
    return folders.stream().anyMatch(real::startsWith);
  }

  /** The path with its links followed, as far as it exists. */
  public static Path real(Path path) {
    Path absolute = path.toAbsolutePath();
    try {
      return absolute.toRealPath();
    } catch (IOException missing) {
      Path parent = absolute.getParent();
      return parent == null ? absolute : real(parent).resolve(absolute.getFileName()).normalize();
    }
  }
}
