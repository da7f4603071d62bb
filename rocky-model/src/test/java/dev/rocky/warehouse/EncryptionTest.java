package dev.rocky.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocky.fixture.TestPostgres;
import dev.rocky.project.Adapter;
import dev.rocky.warehouse.vendor.redshift.RedshiftStandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each {@code sslmode}, against a loopback proxy with a certificate that it signed itself. */
class EncryptionTest {
  private static final String PASSWORD = "throwaway";
  private static final TestPostgres SERVER = TestPostgres.newDatabase();

  @TempDir private static Path directory;
  private static RedshiftStandIn encrypted;
  private static RedshiftStandIn plain;

  @BeforeAll
  static void start() throws IOException, InterruptedException, GeneralSecurityException {
    Path store = directory.resolve("server.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    new ProcessBuilder(
            keytool,
            "-genkeypair",
            "-alias",
            "server",
            "-keyalg",
            "EC",
            "-dname",
            "CN=127.0.0.1",
            "-ext",
            "san=ip:127.0.0.1",
            "-keystore",
            store.toString(),
            "-storepass",
            PASSWORD)
        .start()
        .waitFor();
    KeyStore keys = KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray());
    String certificate =
        Base64.getMimeEncoder().encodeToString(keys.getCertificate("server").getEncoded());
    Files.writeString(
        directory.resolve("root.pem"),
        "-----BEGIN CERTIFICATE-----\n" + certificate + "\n-----END CERTIFICATE-----\n");
    KeyManagerFactory identity = KeyManagerFactory.getInstance("PKIX");
    identity.init(keys, PASSWORD.toCharArray());
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(identity.getKeyManagers(), null, null);
    encrypted = new RedshiftStandIn(SERVER, Optional.of(context));
    plain = new RedshiftStandIn(SERVER);
  }

  @AfterAll
  static void stop() {
    encrypted.close();
    plain.close();
    SERVER.close();
  }

  private static String connect(String type, RedshiftStandIn server, Map<String, String> extra) {
    Adapter proxied = server.adapter(extra);
    try (var deployer =
        new Deployer(
            new Adapter(
                "prod",
                proxied.type().with(type),
                proxied.settings(),
                proxied.extra(),
                proxied.retry()))) {
      return deployer.value("'connected'");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "redshift"})
  void onlyVerifyFullChecksTheCertificate(String type) {
    String root = directory.resolve("root.pem").toString();

    assertThat(connect(type, encrypted, Map.of())).isEqualTo("connected");
    assertThat(connect(type, encrypted, Map.of("sslmode", "require"))).isEqualTo("connected");
    assertThat(connect(type, encrypted, Map.of("sslmode", "verify-full", "sslrootcert", root)))
        .isEqualTo("connected");
    assertThatThrownBy(() -> connect(type, encrypted, Map.of("sslmode", "verify-full")))
        .hasMessageContaining("Check sslmode");
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "redshift"})
  void encryptionThatIsRequiredIsNeverGivenUp(String type) {
    assertThat(connect(type, plain, Map.of())).isEqualTo("connected");
    assertThat(connect(type, plain, Map.of("sslmode", "disable"))).isEqualTo("connected");
    assertThatThrownBy(() -> connect(type, plain, Map.of("sslmode", "require")))
        .hasMessageContaining("Check sslmode");
  }
}
