package dev.rocky.engines;

import static org.assertj.core.api.Assertions.assertThat;

import com.databricks.internal.apache.arrow.memory.ArrowBuf;
import com.databricks.internal.apache.arrow.memory.BufferAllocator;
import com.databricks.jdbc.api.impl.arrow.ArrowBufferAllocator;
import com.databricks.jdbc.common.DatabricksJdbcUrlParams;
import com.microsoft.sqlserver.jdbc.SQLServerDriver;
import dev.rocky.warehouse.FakeServer;
import dev.rocky.warehouse.Warehouses;
import dev.rocky.warehouse.session.Rows;
import java.lang.reflect.Constructor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import net.snowflake.client.internal.core.SFSessionProperty;
import net.snowflake.client.internal.core.SecurityUtil;
import net.snowflake.client.jdbc.internal.org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import net.snowflake.client.jdbc.internal.org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import net.snowflake.client.jdbc.internal.org.bouncycastle.openssl.jcajce.JceOpenSSLPKCS8EncryptorBuilder;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds what each login sends against the names that the vendor's driver knows. The login goes to a
 * {@link FakeServer}, and no driver is asked to connect.
 */
class DriverSettingsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "pat=P",
        "oauth_token=O",
        "private_key_path=pom.xml private_key_passphrase=K",
        "password=W role=R"
      })
  void snowflake(String login) throws ClassNotFoundException {
    // The driver takes db for database, and passes a session's parameters on.
    assertKnown(
        "snowflake account=a warehouse=W database=D username=U " + login,
        Stream.concat(
            Stream.of("db", "JDBC_QUERY_RESULT_FORMAT"),
            Stream.of(SFSessionProperty.values()).map(SFSessionProperty::getPropertyKey)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"token=T", "client_id=I client_secret=S"})
  void databricks(String login) throws ClassNotFoundException {
    assertKnown(
        "databricks host=dbc.example http_path=/sql " + login,
        Stream.of(DatabricksJdbcUrlParams.values()).map(DatabricksJdbcUrlParams::getParamName));
  }

  @ParameterizedTest
  @ValueSource(strings = {"username=U password=W", "oauth_token=O"})
  void sqlServer(String login) throws ClassNotFoundException, SQLException {
    // The driver lists only what a URL may hold, which a token may not.
    assertKnown(
        "sqlserver host=db.example database=D " + login,
        Stream.concat(
            Stream.of("accessToken"),
            Stream.of(new SQLServerDriver().getPropertyInfo("jdbc:sqlserver://", new Properties()))
                .map(property -> property.name)));
  }

  /**
   * Snowflake's manual makes such a key with {@code openssl pkcs8 -topk8 -v2 des3}, which the JDK
   * cannot read.
   */
  @Test
  void snowflakeOpensAnEncryptedKeyWithWhatItIsGiven(@TempDir Path directory) throws Exception {
    SecurityUtil.addBouncyCastleProvider();
    Path file = directory.resolve("key.p8");
    try (var pem = new JcaPEMWriter(Files.newBufferedWriter(file))) {
      pem.writeObject(
          new JcaPKCS8Generator(
              KeyPairGenerator.getInstance("RSA").generateKeyPair().getPrivate(),
              new JceOpenSSLPKCS8EncryptorBuilder(JcaPKCS8Generator.DES3_CBC)
                  .setProvider("BC")
                  .setPassword("sesame".toCharArray())
                  .build()));
    }
    var server = new FakeServer(sql -> Rows.NONE);
    Warehouses.of(
            FakeServer.adapter(
                "snowflake account=a warehouse=W username=U private_key_passphrase=sesame private_key_path="
                    + file))
        .open(server, Optional.empty())
        .close();

    Constructor<?> signer =
        Class.forName("net.snowflake.client.internal.core.SessionUtilKeyPair")
            .getDeclaredConstructors()[0];
    signer.setAccessible(true);
    Object login =
        signer.newInstance(
            null,
            server.properties.get("private_key_file"),
            null,
            server.properties.get("private_key_pwd"),
            "a",
            "U");
    assertThat((String) MethodUtils.invokeMethod(login, true, "issueJwtToken")).startsWith("ey");
  }

  /** Its results are always Arrow, and a plugin cannot give the JVM an {@code --add-opens}. */
  @Test
  void databricksReadsArrowWithNoJvmOption() {
    try (BufferAllocator allocator = ArrowBufferAllocator.getBufferAllocator();
        ArrowBuf buffer = allocator.buffer(8)) {
      buffer.setLong(0, 7);

      assertThat(buffer.getLong(0)).isEqualTo(7);
    }
  }

  private void assertKnown(String keys, Stream<String> names) throws ClassNotFoundException {
    var server = new FakeServer(sql -> Rows.NONE);
    Warehouses.of(FakeServer.adapter(keys)).open(server, Optional.empty()).close();
    Set<String> known = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    names.forEach(known::add);
    String driver = StringUtils.substringAfter(server.driver, " ");

    assertThat(server.properties.keySet()).isNotEmpty().allMatch(known::contains);
    assertThat(Class.forName(driver, false, getClass().getClassLoader()))
        .isAssignableTo(Driver.class);
  }
}
