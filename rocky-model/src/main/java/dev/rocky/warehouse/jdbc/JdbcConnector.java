package dev.rocky.warehouse.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.rocky.diagnostic.UserError;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Properties;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** What differs between JDBC drivers. {@link JdbcDatabase} does the rest. */
public interface JdbcConnector {
  /** Opens a connection that is ready for use. */
  Connection connect() throws SQLException;

  /** Whether the vendor says that the same statements may succeed later. */
  boolean isTransient(SQLException failure);

  /** Says what could not be reached, and the hint. Secrets are taken out afterwards. */
  String cannotConnect(SQLException failure);

  default boolean isConnectionLost(SQLException failure) {
    return requireNonNullElse(failure.getSQLState(), "").startsWith("08");
  }

  /** The warehouse's own words, without the driver's clutter. */
  default String message(SQLException failure) {
    return requireNonNullElse(failure.getMessage(), failure.toString());
  }

  /** Keeps the driver from rewriting braces in a user's SQL. */
  default void prepare(java.sql.Statement statement) throws SQLException {
    statement.setEscapeProcessing(false);
  }

  /** Whether a closed session's connection may serve the next session, which saves a login. */
  default boolean reusesConnections() {
    return true;
  }

  /** Releases what all connections share. */
  default void close() {}

  /** Connects through a driver that no {@code DriverManager} could see. */
  static Connection connect(
      ClassLoader loader, String driverClass, String url, Properties properties)
      throws SQLException {
    try {
      Driver driver =
          loader.loadClass(driverClass).asSubclass(Driver.class).getConstructor().newInstance();
      Connection connection = driver.connect(url, properties);
      if (connection == null) {
        throw new SQLException("the driver does not accept this address");
      }
      return connection;
    } catch (ReflectiveOperationException | LinkageError e) {
      throw new UserError(
          "cannot load the driver %s: %s. Check the plugin's <dependencies>."
              .formatted(driverClass, ExceptionUtils.getRootCauseMessage(e)));
    }
  }
}
