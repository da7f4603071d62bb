package dev.rocky.warehouse.session;

import dev.rocky.warehouse.name.SchemaName;
import java.util.Optional;

/** A warehouse that has been reached. Any thread may use it. */
public interface Database extends AutoCloseable {
  /** Opens a session that the caller closes. */
  Session session();

  /** The most sessions that the adapter allows at once, beside the lock's. */
  int maxSessions();

  /**
   * Takes the lock that guards deploys whose state is in the schema, without waiting. Where the
   * lock needs a table, it creates that and the schema.
   *
   * @return empty if another deploy holds it
   */
  Optional<DeployLock> tryLock(SchemaName schema);

  @Override
  void close();
}
