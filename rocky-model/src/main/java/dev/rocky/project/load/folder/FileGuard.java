package dev.rocky.project.load.folder;

import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.Span;
import dev.rocky.project.file.ReadScope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;

/** Keeps the loader from following a link out of the build, and from opening a pipe or a device. */
record FileGuard(Path directory, ReadScope scope) {
  /** Why the file must not be opened, if it must not. */
  Optional<Diagnostic> refusal(String file) throws IOException {
    Path path = directory.resolve(file);
    var attributes =
        Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    if (attributes.isSymbolicLink()) {
      if (!scope.allows(path)) {
        return Optional.of(leadsOutside(file));
      }
      attributes = Files.readAttributes(path, BasicFileAttributes.class);
    }
    return attributes.isRegularFile()
        ? Optional.empty()
        : Optional.of(
            Diagnostic.of(Code.UNREADABLE_FILE, Span.startOf(file), file + " is not a regular file")
                .suggest("remove it, or give it another ending"));
  }

  /** Why the folder must not be listed, if it must not. */
  Optional<Diagnostic> refusalOfFolder(String folder) {
    return scope.allows(directory.resolve(folder))
        ? Optional.empty()
        : Optional.of(leadsOutside(folder));
  }

  private static Diagnostic leadsOutside(String file) {
    return Diagnostic.of(
            Code.UNREADABLE_FILE,
            Span.startOf(file),
            file + " is a link to a place outside the build's top folder")
        .suggest("replace the link with a copy, or " + ReadScope.HINT);
  }
}
