package dev.rocky.compile.cache;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * SHA-256 over a sequence of texts, each with its length, so that no two sequences run together.
 */
public final class Digest implements Values {
  private final MessageDigest sha = DigestUtils.getSha256Digest();
  private final ByteBuffer number = ByteBuffer.allocate(Integer.BYTES);

  public static String of(String text) {
    return new Digest().add(text).hex();
  }

  public Digest add(String text) {
    text(text);
    return this;
  }

  public Digest addAll(Iterable<String> texts) {
    texts.forEach(this::text);
    number(-1);
    return this;
  }

  @Override
  public void text(String value) {
    byte[] bytes = value.getBytes(StandardCharsets.UTF_8);
    number(bytes.length);
    sha.update(bytes);
  }

  @Override
  public void number(int value) {
    sha.update(number.putInt(0, value).array());
  }

  /** Ends the digest. */
  public String hex() {
    return HexFormat.of().formatHex(sha.digest());
  }
}
