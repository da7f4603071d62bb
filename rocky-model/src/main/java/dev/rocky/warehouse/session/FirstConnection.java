package dev.rocky.warehouse.session;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import java.sql.Connection;
import java.time.Duration;
import java.util.function.Supplier;

/** Waits a little for a server that says it is starting up or full. */
public final class FirstConnection {
  private static final RetryPolicy<Connection> RETRIES =
      RetryPolicy.<Connection>builder()
          .handleIf(
              failure ->
                  failure instanceof WarehouseException known
                      && known.kind() == WarehouseException.Kind.TRANSIENT)
          .withBackoff(Duration.ofMillis(250), Duration.ofSeconds(4))
          .withMaxRetries(5)
          .build();

  private FirstConnection() {}

  public static Connection patiently(Supplier<Connection> connect) {
    return Failsafe.with(RETRIES).get(connect::get);
  }
}
