package dev.rocky.warehouse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.sun.net.httpserver.HttpServer;
import dev.rocky.diagnostic.UserError;
import dev.rocky.warehouse.name.SchemaName;
import dev.rocky.warehouse.session.Database;
import dev.rocky.warehouse.session.Rows;
import dev.rocky.warehouse.session.Session;
import dev.rocky.warehouse.session.WarehouseException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What each adapter's keys become for its vendor's driver, which a {@link FakeServer} stands in
 * for.
 */
class LoginTest {
  private static final String SNOWFLAKE = "snowflake account=org-acct warehouse=WH ";
  private static final String DATABRICKS = "databricks host=https://dbc.example/ http_path=/sql/1 ";
  private static final String TRINO = "trino host=https://trino.example:8443 ";
  private static final String SQLSERVER = "sqlserver host=db.example,1444 database=shop ";

  private final FakeServer server = new FakeServer(sql -> Rows.NONE);

  static Stream<Object[]> logins() {
    return Stream.of(
        new Object[] {
          SNOWFLAKE + "pat=P oauth_token=O password=W role=R database=D",
          "authenticator=programmatic_access_token token=P role=R db=D warehouse=WH"
        },
        new Object[] {SNOWFLAKE + "oauth_token=O password=W", "authenticator=oauth token=O"},
        new Object[] {
          SNOWFLAKE + "username=U private_key_path=pom.xml password=W",
          "authenticator=snowflake_jwt user=U private_key_file="
              + Path.of("pom.xml").toAbsolutePath()
        },
        new Object[] {
          SNOWFLAKE + "username=U private_key_path=pom.xml private_key_passphrase=K",
          "private_key_pwd=K"
        },
        new Object[] {
          SNOWFLAKE + "username=U password=W", "user=U password=W disablePlatformDetection=true"
        },
        new Object[] {DATABRICKS + "token=T client_id=I", "AuthMech=3 UID=token PWD=T"},
        new Object[] {
          DATABRICKS + "token= client_id=I client_secret=S",
          "AuthMech=11 Auth_Flow=1 OAuth2ClientId=I OAuth2Secret=S"
        },
        new Object[] {DATABRICKS + "username=token password=T", "AuthMech=3 UID=token PWD=T"},
        new Object[] {DATABRICKS + "password=T", "AuthMech=3 UID=token PWD=T"},
        new Object[] {DATABRICKS + "username=I password=S", "OAuth2ClientId=I OAuth2Secret=S"},
        new Object[] {
          TRINO + "token=T username=U password=W database=lake",
          "accessToken=T user=U catalog=lake SSL=true"
        },
        new Object[] {TRINO + "username=U password=W", "user=U password=W timezone=UTC"},
        new Object[] {
          "clickhouse host=ch.example",
          "user=default database=default retry=0 clickhouse_setting_select_sequential_consistency=1"
        },
        new Object[] {
          "clickhouse host=ch.example username=U password=W +ca_cert=/ca.pem",
          "user=U password=W sslrootcert=/ca.pem"
        },
        new Object[] {
          SQLSERVER + "username=U password=W",
          "user=U password=W databaseName=shop encrypt=true trustServerCertificate=false"
        },
        new Object[] {
          SQLSERVER + "oauth_token=O +encrypt=optional +trust_server_certificate=true",
          "accessToken=O encrypt=false trustServerCertificate=true"
        });
  }

  @ParameterizedTest
  @MethodSource("logins")
  void theFirstLoginThatIsPresentReachesTheDriver(String keys, String expected) {
    open(keys, server).close();
    assertThat(server.properties)
        .containsAllEntriesOf(FakeServer.pairs(Stream.of(expected.split(" "))));
    assertThat(server.properties.containsValue("W")).isEqualTo(expected.contains("password=W"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        SNOWFLAKE + "pat=P | jdbc:snowflake://org-acct.snowflakecomputing.com/",
        "snowflake account=https://ab1.eu-west-1.snowflakecomputing.com warehouse=W pat=P | jdbc:snowflake://ab1.eu-west-1.snowflakecomputing.com/",
        DATABRICKS
            + "token=T | jdbc:databricks://dbc.example:443;transportMode=http;ssl=1;httpPath=/sql/1",
        "trino host=http://trino.example username=U | jdbc:trino://trino.example:80",
        "clickhouse host=ch.example +secure=true | jdbc:clickhouse:https://ch.example:8443",
        "clickhouse host=ch.example:1 +port=2 | jdbc:clickhouse:http://ch.example:2",
        "sqlserver host=.\\SQLEXPRESS database=D oauth_token=O | jdbc:sqlserver://localhost\\SQLEXPRESS",
        "sqlserver host=db\\A,1444 database=D oauth_token=O | jdbc:sqlserver://db\\A:1444",
        SQLSERVER + "oauth_token=O | jdbc:sqlserver://db.example:1444"
      })
  void theAddressIsAsTheDriverWantsIt(String keys, String url) {
    open(keys, server).close();
    assertThat(server.url).isEqualTo(url);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        SNOWFLAKE + "username=U | Give pat, oauth_token",
        SNOWFLAKE
            + "username=U private_key_path=absent.p8 | private_key_path in [adapter.prod] names no file",
        "snowflake account=a/b?c warehouse=W pat=P | must be an account identifier",
        DATABRICKS + "client_id=I | client_secret in [adapter.prod] is missing",
        "databricks host=dbc.example http_path=/sql;PWD=x token=T | must be a path",
        "trino host=http://trino.example username=U password=W | must start with https://",
        "clickhouse host=ch.example +secur=true | secure",
        SQLSERVER
            + "username=U password=W oauth_token=O | oauth_token in [adapter.prod] cannot go with password",
        SQLSERVER + "client_id=I client_secret=S | tenant_id in [adapter.prod.extra] is missing",
        SQLSERVER + "oauth_token=O +ca_cert=pom.xml | PEM certificates",
        SQLSERVER
            + "client_id=I client_secret=S +tenant_id=T +authority_host=http://127.0.0.2:1 | must be an address such as https://",
        "sqlserver host=db;x=y database=shop oauth_token=O | must be a host name"
      })
  void aBadSettingIsNamedBeforeAnyDriverIsFetched(String keys, String message) {
    assertThatThrownBy(() -> open(keys, server))
        .isInstanceOf(UserError.class)
        .hasMessageContaining(message);
    assertThat(server.driver).isEmpty();
  }

  @Test
  void aRefusedLoginShowsNoSecret() {
    var refusing =
        new FakeServer(
            sql -> {
              throw new SQLException("bad token dapi-123");
            });
    assertThatThrownBy(() -> open(DATABRICKS + "token=dapi-123", refusing))
        .isInstanceOf(UserError.class)
        .hasMessageContaining(
            "bad token ***. Check host, http_path and the login in [adapter.prod].");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        SNOWFLAKE + "pat=p4t | Private key provided is invalid | set private_key_passphrase",
        SNOWFLAKE + "pat=p4t | Unknown function KG | give it a [target] schema",
        DATABRICKS + "token=t0k | `hive_metastore`.`information_schema`.`tables` | set stateSchema",
        SQLSERVER + "oauth_token=t0k | denied on 'sql_expression_dependencies' | VIEW DEFINITION"
      })
  void aFailureWithAKnownCauseNamesItsCure(String keys, String message, String hint) {
    assertThat(failure(keys, new SQLException(message))).hasMessageContainingAll(message, hint);
  }

  @Test
  void aServicePrincipalGetsItsTokenFromItsAuthority() throws IOException {
    List<String> requests = new ArrayList<>();
    var authority =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    authority.createContext(
        "/tenant/oauth2/v2.0/token",
        exchange -> {
          requests.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          String answer =
              requests.size() == 1
                  ? "{\"access_token\": \"T\"}"
                  : "{\"error_description\": \"expired\\nTrace\"}";
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(answer.getBytes(UTF_8));
          exchange.close();
        });
    authority.start();
    try {
      String keys =
          SQLSERVER
              + "client_id=I client_secret=a&b +tenant_id=tenant +authority_host=http://127.0.0.1:"
              + authority.getAddress().getPort();
      open(keys, server).close();
      assertThat(server.properties).containsEntry("accessToken", "T");
      assertThat(requests.get(0)).endsWith("client_id=I&client_secret=a%26b");
      assertThatThrownBy(() -> open(keys, server))
          .hasMessageContaining("Entra ID gave no token: expired. Check");
    } finally {
      authority.stop(0);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        SNOWFLAKE + "pat=P | 57014 | 625 | too many waiters | TRANSIENT",
        SNOWFLAKE + "pat=P | 58030 | 200015 | communication error | CONNECTION_LOST",
        SNOWFLAKE + "pat=P | 42000 | 1003 | syntax error | OTHER",
        DATABRICKS + "token=T | 2D521 | 0 | [DELTA_CONCURRENT_APPEND] files were added | TRANSIENT",
        DATABRICKS + "token=T | 40001 | 0 | ConcurrentModificationException | TRANSIENT",
        DATABRICKS + "token=T | CONNECTION_ERROR | 0 | gone | CONNECTION_LOST",
        TRINO + "token=T | | 131074 | queue full | TRANSIENT",
        "clickhouse host=ch.example | | 0 | Code: 202. Too many queries | TRANSIENT",
        "clickhouse host=ch.example | | 0 | Code: 210. Connection reset | CONNECTION_LOST",
        "clickhouse host=ch.example | | 0 | Code: 319. Unknown status | OTHER",
        SQLSERVER + "oauth_token=O | 40001 | 1205 | deadlock victim | TRANSIENT",
        SQLSERVER + "oauth_token=O | 08S01 | 0 | reset | CONNECTION_LOST"
      })
  void aFailureSaysWhetherToTryAgain(
      String keys, String state, int code, String message, WarehouseException.Kind kind) {
    assertThat(failure(keys, new SQLException(message, state, code)).kind()).isEqualTo(kind);
  }

  @ParameterizedTest
  @ValueSource(strings = {SNOWFLAKE + "pat=P", DATABRICKS + "token=T"})
  void everySessionIsInUtc(String keys) {
    open(keys, server).close();
    assertThat(server.received).singleElement().asString().containsPattern("TIME ?ZONE (= )?'UTC'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"SQL access control error:", "SQL compilation error: error line 1 at position 7"})
  void snowflakesReasonIsOnTheFirstLine(String heading) {
    assertThat(failure(SNOWFLAKE + "pat=p4t", new SQLException(heading + "\nthe reason")))
        .hasMessage(heading + " the reason");
  }

  @Test
  void databricksDoesNotRepeatTheStatement() {
    var echo =
        new SQLException(
            "Statement execution failed 01f0 -> SELECT 'a row',\n'ConcurrentAppendException'\nFAILED. Error Message: [DIVIDE_BY_ZERO] No.\n== SQL (line 1, position 8) ==\nSELECT 'a row', Error code: BAD_REQUEST");
    assertThat(failure(DATABRICKS + "token=t0k", echo))
        .hasMessage("[DIVIDE_BY_ZERO] No.")
        .extracting("kind")
        .isEqualTo(WarehouseException.Kind.OTHER);
  }

  @Test
  void onlyAGoalThatReadsLooksPastOthersTransactionsOnSqlServer() {
    Warehouse warehouse = Warehouses.of(FakeServer.adapter(SQLSERVER + "oauth_token=O"));
    warehouse.open(server, Optional.empty()).close();
    warehouse.openToRead(server, Optional.empty()).close();

    assertThat(server.received)
        .map(sql -> sql.contains("READ UNCOMMITTED"))
        .containsExactly(false, true);
  }

  @Test
  void waitingForTheLockLogsInOnce() {
    var held =
        new FakeServer(
            sql ->
                sql.startsWith("SELECT holder") ? FakeServer.rows("holder", "another") : Rows.NONE);
    try (Database database = open(SNOWFLAKE + "pat=P", held)) {
      for (int poll = 0; poll < 3; poll++) {
        assertThat(database.tryLock(new SchemaName("", "state"))).isEmpty();
      }
    }
    assertThat(held.logins).hasValue(1);
  }

  private static WarehouseException failure(String keys, SQLException thrown) {
    var failing =
        new FakeServer(
            sql -> {
              if (sql.equals("fail")) {
                throw thrown;
              }
              return Rows.NONE;
            });
    try (Database database = open(keys, failing);
        Session session = database.session()) {
      return catchThrowableOfType(WarehouseException.class, () -> session.execute("fail"));
    }
  }

  private static Database open(String keys, FakeServer server) {
    return Warehouses.of(FakeServer.adapter(keys)).open(server, Optional.empty());
  }
}
