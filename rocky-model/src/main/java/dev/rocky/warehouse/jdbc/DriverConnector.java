package dev.rocky.warehouse.jdbc;

import dev.rocky.project.Adapter;
import dev.rocky.project.AdapterSettings;
import dev.rocky.warehouse.Warehouse;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.session.Database;
import dev.rocky.warehouse.session.Drivers;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Connects with an address and properties, through a driver that is fetched on first use. */
public abstract class DriverConnector implements JdbcConnector {
  /** The limit for one statement on a cloud warehouse, where waiting in a queue counts too. */
  public static final Duration USUAL_TIMEOUT = Duration.ofHours(1);

  protected final Adapter adapter;
  protected final AdapterSettings settings;
  private final Drivers drivers;
  private final Vendor vendor;

  /**
   * What is the same for every adapter of a type.
   *
   * @param loginKeys the settings to check when a connection fails
   */
  public record Vendor(Drivers.Artifact driver, String driverClass, String loginKeys) {}

  protected DriverConnector(Adapter adapter, Drivers drivers, Vendor vendor) {
    this.adapter = adapter;
    this.settings = adapter.settings();
    this.drivers = drivers;
    this.vendor = vendor;
  }

  /** Holds no secret. */
  protected abstract String url();

  protected abstract Map<String, String> properties() throws SQLException;

  /** What each new connection runs first. It also proves the login of a driver that is lazy. */
  protected String greeting() {
    return "SELECT 1";
  }

  /** See {@link Warehouse#open}. */
  public Database open(Dialect dialect, Optional<Duration> timeout, JdbcDatabase.Locking locking) {
    Duration limit = timeout.orElseGet(() -> timeout(settings, USUAL_TIMEOUT));
    int sessions = adapter.extra().integer("max_connections", 1, 256).orElse(maxSessions());
    return JdbcDatabase.open(
        adapter, this, new JdbcDatabase.Options(dialect, limit, sessions), locking);
  }

  /** How many sessions an adapter that does not say allows. */
  protected int maxSessions() {
    return 256;
  }

  /** The adapter's {@code timeout_secs}. */
  public static Duration timeout(AdapterSettings settings, Duration usual) {
    return settings
        .integer("timeout_secs", 1, Integer.MAX_VALUE)
        .map(Duration::ofSeconds)
        .orElse(usual);
  }

  @Override
  public Connection connect() throws SQLException {
    String url = url();
    var properties = new Properties();
    properties.putAll(properties());
    Connection connection =
        JdbcConnector.connect(drivers.load(vendor.driver()), vendor.driverClass(), url, properties);
    try (java.sql.Statement statement = connection.createStatement()) {
      statement.execute(greeting());
    } catch (SQLException e) {
      JdbcSession.discard(connection);
      throw e;
    }
    return connection;
  }

  @Override
  public boolean isConnectionLost(SQLException failure) {
    return JdbcConnector.super.isConnectionLost(failure)
        || ExceptionUtils.indexOfType(failure, IOException.class) >= 0;
  }

  @Override
  public String cannotConnect(SQLException failure) {
    return "cannot connect to %s: %s. Check %s in [%s]."
        .formatted(
            url(),
            StringUtils.stripEnd(message(failure), ". "),
            vendor.loginKeys(),
            settings.table());
  }
}
