package dev.rocky.project.seed;

import dev.rocky.project.SeedDefinition;
import java.nio.file.Path;
import java.util.AbstractCollection;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * A seed's rows, parsed from its file one at a time, so that no more than its text is in memory.
 */
final class SeedRows extends AbstractCollection<List<@Nullable String>> {
  private final Path projectDirectory;
  private final SeedDefinition seed;
  private final String checksum;
  private final Header header;
  private final List<UnaryOperator<@Nullable String>> spellings;
  private final int size;

  SeedRows(
      Path projectDirectory,
      SeedText checked,
      Header header,
      List<UnaryOperator<@Nullable String>> spellings,
      int size) {
    this.projectDirectory = projectDirectory;
    this.seed = checked.seed();
    this.checksum = DigestUtils.sha256Hex(checked.text());
    this.header = header;
    this.spellings = spellings;
    this.size = size;
  }

  @Override
  public Iterator<List<@Nullable String>> iterator() {
    SeedText file = SeedText.read(projectDirectory, seed);
    if (!DigestUtils.sha256Hex(file.text()).equals(checksum)) {
      throw file.error(1, "the file changed after it was checked. Run the goal again.");
    }
    return header.data(file).map(this::spelled).iterator();
  }

  @Override
  public int size() {
    return size;
  }

  private List<@Nullable String> spelled(SeedRow row) {
    List<@Nullable String> values = new ArrayList<>(spellings.size());
    for (int index = 0; index < spellings.size(); index++) {
      values.add(spellings.get(index).apply(row.fields().get(index)));
    }
    return values;
  }

  @Override
  public String toString() {
    return size + " rows of " + seed.file();
  }
}
