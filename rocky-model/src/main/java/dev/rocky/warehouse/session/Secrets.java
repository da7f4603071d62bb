package dev.rocky.warehouse.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.List;

/** Takes credentials out of what a driver or a server says. */
public final class Secrets {
  private Secrets() {}

  /** Hides each secret, also as it would appear in a URL. */
  public static String hide(List<String> secrets, String message) {
    String hidden = message;
    for (String secret : secrets) {
      hidden = hidden.replace(secret, "***").replace(URLEncoder.encode(secret, UTF_8), "***");
    }
    return hidden;
  }
}
