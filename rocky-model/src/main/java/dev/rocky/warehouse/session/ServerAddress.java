package dev.rocky.warehouse.session;

import dev.rocky.diagnostic.UserError;
import dev.rocky.project.Adapter;
import dev.rocky.warehouse.name.Relation;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where an adapter's server listens. */
public record ServerAddress(String host, int port) {
  private static final Pattern FORM =
      Pattern.compile("(\\[[\\p{XDigit}:.]+]|[\\p{L}\\p{N}_.-]+)(?:[:,]\\s*(\\d{1,5}))?");

  /** From {@code host}, which may hold a port, and the extra key {@code port}, which beats it. */
  public static ServerAddress of(Adapter adapter, int usualPort) {
    return of(adapter, adapter.settings().require("host").strip(), usualPort);
  }

  /**
   * As {@link #of(Adapter, int)}, for what is left of {@code host} once the caller has read its own
   * part.
   */
  public static ServerAddress of(Adapter adapter, String host, int usualPort) {
    Matcher form = FORM.matcher(host);
    if (!form.matches()) {
      throw adapter
          .settings()
          .invalid("host", "must be a host name or host:port, such as db.example.com:" + usualPort);
    }
    int written = form.group(2) == null ? usualPort : Integer.parseInt(form.group(2));
    if (written < 1 || written > 65_535) {
      throw adapter.settings().invalid("host", "must have a port from 1 to 65535");
    }
    return new ServerAddress(
        form.group(1), adapter.extra().integer("port", 1, 65_535).orElse(written));
  }

  /** For a connection that reaches one database, so that a target can name no other. */
  public static void checkCatalog(Adapter adapter, Relation target) {
    String database = adapter.settings().peek("database").orElse(target.catalog());
    if (!target.catalog().isEmpty() && !target.catalog().equalsIgnoreCase(database)) {
      throw new UserError(
          adapter.settings().span("database"),
          "%s is in the catalog %s, but adapter %s connects to the database %s. Set the target's catalog to \"%s\" or \"\"."
              .formatted(target, target.catalog(), adapter.name(), database, database));
    }
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }
}
