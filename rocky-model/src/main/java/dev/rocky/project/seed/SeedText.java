package dev.rocky.project.seed;

import dev.rocky.diagnostic.Span;
import dev.rocky.diagnostic.UserError;
import dev.rocky.project.SeedDefinition;
import dev.rocky.project.file.SavedText;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The text of a seed's file, with {@code \n} line ends. */
record SeedText(SeedDefinition seed, String text) {
  private static final int LARGEST_MIB = 32;

  static SeedText read(Path projectDirectory, SeedDefinition seed) {
    Span start = Span.startOf(seed.file());
    Charset encoding = seed.format().encoding();
    String hint =
        "Save it as CSV UTF-8, or name its encoding in %s, as in encoding = \"windows-1252\" or \"UTF-16\"."
            .formatted(seed.sidecar());
    try {
      Path path = projectDirectory.resolve(seed.file());
      if (Files.size(path) > LARGEST_MIB * 1024L * 1024) {
        throw new UserError(
            start,
            "the file is over the limit of %d MiB for a seed. Load it with the warehouse's own tools."
                .formatted(LARGEST_MIB));
      }
      var read =
          new SeedText(seed, SavedText.of(seed.file(), Files.readString(path, encoding)).text());
      int nul = read.text.indexOf('\0');
      if (nul >= 0) {
        throw read.error(
            StringUtils.countMatches(read.text.substring(0, nul), '\n') + 1,
            "this line has a NUL character, which is not text. Remove it. If the file is not %s: %s"
                .formatted(encoding, hint));
      }
      // These three characters are UTF-8's byte order mark, read one byte at a time.
      if (read.text.startsWith("\u00EF\u00BB\u00BF")) {
        throw read.error(
            1, "the file is marked as UTF-8. Remove encoding from " + seed.sidecar() + ".");
      }
      return read;
    } catch (CharacterCodingException e) {
      throw new UserError(start, "the file is not " + encoding + " text. " + hint);
    } catch (IOException e) {
      throw new UserError(start, "the file cannot be read (" + e + "). Check its permissions.");
    }
  }

  /** Where the line begins that is so many lines below an offset; at most the end of the text. */
  int skipLines(int offset, int lines) {
    int at = offset;
    for (int skipped = 0; skipped < lines && at < text.length(); skipped++) {
      int end = text.indexOf('\n', at);
      at = end < 0 ? text.length() : end + 1;
    }
    return at;
  }

  /** Parses the rows that are not blank, one at a time, from a line on. */
  Stream<SeedRow> rows(int firstLine, char delimiter) {
    var reader = new RowReader(this, firstLine, delimiter);
    return Stream.iterate(reader.next(), Optional::isPresent, row -> reader.next())
        .map(Optional::orElseThrow);
  }

  UserError error(int line, String message) {
    return new UserError(place(line), message);
  }

  Span place(int line) {
    return new Span(seed.file(), line, 1, 0);
  }
}
