package dev.rocky.plan.freshness;

import dev.rocky.compile.cache.Digest;

/**
 * What an input is at one moment. Equal values mean equal rows.
 *
 * @param value empty if that cannot be known
 * @param doubt why it cannot be known
 */
public record Version(String value, String doubt) {
  private static final int HEX_DIGITS = 24;

  public static Version of(String value) {
    return new Version(value, "");
  }

  public static Version of(Digest digest) {
    return of(digest.hex().substring(0, HEX_DIGITS));
  }

  public static Version unknown(String doubt) {
    return new Version("", doubt);
  }

  boolean isKnown() {
    return !value.isEmpty();
  }
}
