package dev.rocky.incremental;

import dev.rocky.warehouse.Warehouses;
import java.util.Set;
import dev.rocky.compile.Compiler;
import dev.rocky.compile.request.CompileRequest;
import dev.rocky.output.JsonFiles;
import dev.rocky.parallel.Workers;
import dev.rocky.project.Project;
import dev.rocky.sql.parse.SqlParser;
import dev.rocky.sql.token.Tokens;
import dev.rocky.warehouse.session.Drivers;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * Loads the compiler's classes while the build looks for the files that have changed. Loading them
 * takes far longer than compiling a few models does.
 */
public final class WarmUp {
  private static final String QUERY =
      "WITH t AS (SELECT 1 AS a) SELECT CASE WHEN a > 0 THEN abs(a) END AS b FROM t";

  /** It has no sample data, so it needs no driver. */
  static final Map<String, String> PROJECT =
      Map.of(
          Project.FILE,
          "[adapter]\ntype = \"duckdb\"\n[pipeline.main]\ntype = \"transformation\"\n",
          "models/m.sql",
          QUERY,
          "models/m.toml",
          "[strategy]\ntype = \"view\"\n");

  private WarmUp() {}

  /**
   * Compiles a model that exists only in memory, and does not wait for it.
   *
   * @param nowhere a folder that does not exist
   */
  public static void start(Path nowhere) {
    Workers.launch(
        () ->
            new Compiler(Drivers.CLASS_PATH, Optional.empty())
                .compileWithout(Set.of(), Set.of(), CompileRequest.of(nowhere, Map.of()).withUnsaved(PROJECT)));
    // The compile reaches these last, so another thread starts on them.
    Workers.launch(
        () -> {
          SqlParser.query(Tokens.of(QUERY, Warehouses.dialectOf("duckdb").syntax()));
          JsonFiles.warmUp();
        });
  }
}
