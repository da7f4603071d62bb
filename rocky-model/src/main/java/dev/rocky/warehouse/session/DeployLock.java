package dev.rocky.warehouse.session;

import java.util.Optional;

/** Keeps other deploys out until it is closed or its process dies. */
public interface DeployLock extends AutoCloseable {
  /** What a lock that needs a table calls it. */
  String TABLE = "rocky_lock";

  /** Asks the warehouse. A lock that went with its connection is taken again if it is free. */
  boolean isHeld();

  /** Why this deploy is in fact not guarded. */
  default Optional<String> warning() {
    return Optional.empty();
  }

  @Override
  void close();

  /** Stands in where there is no means of locking. */
  static DeployLock none(String reason) {
    return new DeployLock() {
      @Override
      public boolean isHeld() {
        return true;
      }

      @Override
      public Optional<String> warning() {
        return Optional.of(reason + ", so nothing keeps a second deploy from running at once");
      }

      @Override
      public void close() {}
    };
  }
}
