package dev.rocky.warehouse.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.rocky.diagnostic.UserError;
import dev.rocky.project.Adapter;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.name.SchemaName;
import dev.rocky.warehouse.session.Database;
import dev.rocky.warehouse.session.DeployLock;
import dev.rocky.warehouse.session.FirstConnection;
import dev.rocky.warehouse.session.Secrets;
import dev.rocky.warehouse.session.Session;
import dev.rocky.warehouse.session.WarehouseException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A database behind a JDBC driver. A warehouse adds its way of locking.
 *
 * <p>A closed session's connection waits for the next session. A login may ask a person for a
 * second factor, and a token that was good at the start of a deploy may have expired by its end.
 */
public final class JdbcDatabase implements Database {
  private static final int CHECK_SECONDS = 10;

  private final Adapter adapter;
  private final JdbcConnector connector;
  private final Options options;
  private final Locking locking;
  private final Deque<Connection> spare = new ArrayDeque<>();
  private volatile boolean loggedIn;
  private boolean closed;

  /**
   * How sessions behave.
   *
   * @param timeout the limit for one statement
   */
  public record Options(Dialect dialect, Duration timeout, int maxSessions) {}

  /** See {@link Database#tryLock}. */
  @FunctionalInterface
  public interface Locking {
    Optional<DeployLock> tryLock(Database database, SchemaName schema);
  }

  private JdbcDatabase(Adapter adapter, JdbcConnector connector, Options options, Locking locking) {
    this.adapter = adapter;
    this.connector = connector;
    this.options = options;
    this.locking = locking;
  }

  /** Connects once, and keeps that connection for the first session. */
  public static JdbcDatabase open(
      Adapter adapter, JdbcConnector connector, Options options, Locking locking) {
    var database = new JdbcDatabase(adapter, connector, options, locking);
    try {
      database.spare.add(FirstConnection.patiently(database::connect));
      database.loggedIn = true;
    } catch (WarehouseException e) {
      throw new UserError(e.getMessage());
    }
    return database;
  }

  @Override
  public Session session() {
    return new JdbcSession(this);
  }

  @Override
  public int maxSessions() {
    return options.maxSessions();
  }

  @Override
  public Optional<DeployLock> tryLock(SchemaName schema) {
    return locking.tryLock(this, schema);
  }

  @Override
  public void close() {
    synchronized (this) {
      closed = true;
      spare.forEach(JdbcSession::discard);
      spare.clear();
    }
    connector.close();
  }

  Options options() {
    return options;
  }

  JdbcConnector connector() {
    return connector;
  }

  Connection connect() {
    try {
      for (Connection ready = takeSpare(); ready != null; ready = takeSpare()) {
        if (ready.isValid(CHECK_SECONDS)) {
          return ready;
        }
        JdbcSession.discard(ready);
      }
      return connector.connect();
    } catch (SQLException e) {
      boolean passing = connector.isTransient(e);
      throw failure(
          passing ? WarehouseException.Kind.TRANSIENT : WarehouseException.Kind.OTHER,
          loggedIn && !passing ? new SQLException("", WarehouseException.LOGIN_EXPIRED) : e,
          adapter.span() + " adapter " + adapter.name() + " ",
          connector.cannotConnect(e));
    }
  }

  /** Only what follows the opening can hold a secret. */
  WarehouseException failure(
      WarehouseException.Kind kind, SQLException cause, String opening, String message) {
    return new WarehouseException(
        kind,
        requireNonNullElse(cause.getSQLState(), ""),
        opening + Secrets.hide(adapter.secrets(), message));
  }

  /** Takes back a connection that has no open transaction. */
  synchronized void release(Connection connection) {
    if (closed || !connector.reusesConnections()) {
      JdbcSession.discard(connection);
    } else {
      spare.push(connection);
    }
  }

  private synchronized @Nullable Connection takeSpare() {
    return spare.poll();
  }
}
