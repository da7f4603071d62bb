package dev.rocky.incremental;

import dev.rocky.compile.Compiler;
import dev.rocky.compile.request.CompileRequest;
import dev.rocky.compile.result.Compilation;
import dev.rocky.output.JsonFiles;
import dev.rocky.parallel.Workers;
import dev.rocky.project.Project;
import dev.rocky.sql.parse.SqlParser;
import dev.rocky.sql.token.Tokens;
import dev.rocky.warehouse.Warehouses;
import dev.rocky.warehouse.session.Drivers;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Loads the compiler's classes while the build looks for the files that have changed. Loading them
 * takes far longer than compiling a few models does.
 */
public final class WarmUp {
  private static final String QUERY =
      "WITH t AS (SELECT 1 AS a) SELECT CASE WHEN a > 0 THEN abs(a) END AS b FROM t";

  /** It has no sample data, so it needs no driver. */
  private static final Map<String, String> PROJECT =
      Map.of(
          Project.FILE,
          "[adapter]\ntype = \"duckdb\"\n[pipeline.main]\ntype = \"transformation\"\n",
          "models/m.sql",
          QUERY,
          "models/m.toml",
          "[strategy]\ntype = \"view\"\n");

  private WarmUp() {}

  /**
   * Compiles a model that exists only in memory. The build need not wait for it, and a failure
   * stays in the future, as when Maven ends first and closes the plugin's jar.
   *
   * @param nowhere a folder that does not exist
   */
  public static CompletableFuture<Compilation> start(Path nowhere) {
    CompletableFuture<Compilation> compiled = Workers.start(() -> compile(nowhere));
    // The compile reaches the parser late and writes no JSON, so another thread loads these.
    CompletableFuture<?> others =
        Workers.start(
            () -> {
              JsonFiles.warmUp();
              return SqlParser.query(Tokens.of(QUERY, Warehouses.dialectOf("duckdb").syntax()));
            });
    return others.thenCompose(done -> compiled);
  }

  private static Compilation compile(Path nowhere) {
    CompileRequest request = CompileRequest.of(nowhere, Map.of()).withUnsaved(PROJECT);
    return new Compiler(Drivers.CLASS_PATH, Optional.empty())
        .compileWithout(Set.of(), Set.of(), request);
  }
}
