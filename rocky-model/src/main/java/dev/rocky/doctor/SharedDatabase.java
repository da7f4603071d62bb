package dev.rocky.doctor;

import dev.rocky.warehouse.name.SchemaName;
import dev.rocky.warehouse.session.Database;
import dev.rocky.warehouse.session.DeployLock;
import dev.rocky.warehouse.session.Session;
import java.util.Optional;

/** Stays open when a deploy closes it, so that many deploys share its logins. */
record SharedDatabase(Database database) implements Database {
  @Override
  public Session session() {
    return database.session();
  }

  @Override
  public int maxSessions() {
    return database.maxSessions();
  }

  @Override
  public Optional<DeployLock> tryLock(SchemaName schema) {
    return database.tryLock(schema);
  }

  @Override
  public void close() {}
}
