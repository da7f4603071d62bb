package dev.rocky.engines;

import com.google.inject.Key;
import io.airlift.log.Level;
import io.airlift.log.Logging;
import io.trino.metadata.HandleResolver;
import io.trino.server.PluginManager;
import io.trino.server.testing.TestingTrinoServer;
import io.trino.spi.Plugin;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/**
 * A Trino server in this process, on loopback. Its connectors come from the distribution in the
 * folder that the property {@code trino.home} names.
 */
final class Trino implements Engine, AutoCloseable {
  private final TestingTrinoServer server;

  Trino(Path directory) throws IOException {
    Logging.initialize().setRootLevel(Level.ERROR);
    server = TestingTrinoServer.create();
    install("memory");
    install("iceberg");
    server.createCatalog("memory", "memory");
    server.createCatalog(
        "lake",
        "iceberg",
        Map.of(
            "iceberg.catalog.type",
            "TESTING_FILE_METASTORE",
            "hive.metastore.catalog.dir",
            directory.toUri().toString()));
  }

  private void install(String name) throws IOException {
    List<URL> jars = new ArrayList<>();
    try (Stream<Path> files =
        Files.list(Path.of(System.getProperty("trino.home"), "plugin", name))) {
      for (Path file : files.sorted().toList()) {
        jars.add(file.toUri().toURL());
      }
    }
    var loader = PluginManager.createClassLoader(name, jars);
    server.getInstance(Key.get(HandleResolver.class)).registerClassLoader(loader);
    ServiceLoader.load(Plugin.class, loader).forEach(server::installPlugin);
  }

  @Override
  public String adapterKeys() {
    return adapterKeys("lake");
  }

  String adapterKeys(String catalog) {
    return "type = \"trino\"\nhost = \"%s\"\nusername = \"deployer\"\ndatabase = \"%s\"\n"
        .formatted(server.getBaseUrl(), catalog);
  }

  @Override
  public void close() throws IOException {
    server.close();
  }
}
