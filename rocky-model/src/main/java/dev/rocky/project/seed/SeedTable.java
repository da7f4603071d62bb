package dev.rocky.project.seed;

import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a seed file holds.
 *
 * @param rows each as wide as {@code columns}, with every value spelled as SQL can cast it
 * @param doubts what is loaded as written but may not be meant so, each with its place and cure
 */
public record SeedTable(
    List<Column> columns, List<List<@Nullable String>> rows, List<String> doubts) {
  /**
   * A hash of the columns and the values, which the way that the file was saved does not change.
   */
  public String digest() {
    MessageDigest sha = DigestUtils.getSha256Digest();
    Consumer<@Nullable String> add =
        text -> DigestUtils.updateDigest(sha, text == null ? "-" : text.length() + ":" + text);
    for (Column column : columns) {
      add.accept(column.name());
      add.accept(column.declaredType().orElse(column.kind().name()));
    }
    rows.forEach(row -> row.forEach(add));
    return HexFormat.of().formatHex(sha.digest());
  }

  /** The types that are inferred. */
  public enum Kind {
    BOOLEAN,
    BIGINT,
    DOUBLE,
    TIMESTAMP,
    TEXT
  }

  /**
   * One column.
   *
   * @param declaredType its entry under {@code [column_types]}, which beats {@code kind}
   */
  public record Column(String name, Kind kind, Optional<String> declaredType, boolean hasNulls) {}
}
