package dev.rocky.compile.cache;

import dev.rocky.project.file.Checksum;
import java.util.HexFormat;

/**
 * A {@link Checksum} of a sequence of values. It is far quicker than a {@link Digest}, and is
 * enough to tell a node from an earlier state of the same node.
 */
public final class QuickDigest extends Encoder {
  public QuickDigest() {
    super(2048);
  }

  public String hex() {
    return HexFormat.of().toHexDigits(Checksum.of(bytes(), size()));
  }
}
