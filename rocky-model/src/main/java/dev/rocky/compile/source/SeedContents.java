package dev.rocky.compile.source;

import dev.rocky.diagnostic.UserError;
import dev.rocky.project.SeedDefinition;
import dev.rocky.project.seed.SeedFile;
import dev.rocky.project.seed.SeedTable;
import java.nio.file.Path;
import java.util.Optional;

/** What a seed's file holds, or else why it cannot be read. */
public record SeedContents(Optional<SeedTable> table, Optional<UserError> failure) {
  /** Of a seed with an error of its own, whose file is not opened. */
  public static final SeedContents UNREAD = new SeedContents(Optional.empty(), Optional.empty());

  public static SeedContents read(Path projectDirectory, SeedDefinition seed) {
    try {
      return new SeedContents(Optional.of(SeedFile.read(projectDirectory, seed)), Optional.empty());
    } catch (UserError e) {
      return new SeedContents(Optional.empty(), Optional.of(e));
    }
  }
}
