package dev.rocky.warehouse.session;

import java.util.Optional;

/**
 * A lock that the server ties to one connection, and so frees when a deploy is killed.
 *
 * @param take a query that gives 1 if the connection has the lock, or has just got it
 */
public record SessionLock(Session session, String take, String release) implements DeployLock {
  /** See {@link Database#tryLock}. */
  public static Optional<DeployLock> tryLock(Database database, String take, String release) {
    var lock = new SessionLock(database.session(), take, release);
    boolean held = false;
    try {
      held = lock.isHeld();
      return held ? Optional.of(lock) : Optional.empty();
    } finally {
      if (!held) {
        lock.session.close();
      }
    }
  }

  @Override
  public synchronized boolean isHeld() {
    try {
      return taken();
    } catch (WarehouseException e) {
      if (e.kind() != WarehouseException.Kind.CONNECTION_LOST) {
        throw e;
      }
      return taken();
    }
  }

  private boolean taken() {
    return session.query(take).first().equals("1");
  }

  /** Unlocks first: the server may notice a closed connection after the next deploy has asked. */
  @Override
  public synchronized void close() {
    try (session) {
      session.execute(release);
    } catch (WarehouseException ignored) {
      // The lock went with the connection.
    }
  }
}
