package dev.rocky.project.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.Span;
import dev.rocky.graph.NodeId;
import dev.rocky.project.Adapter;
import dev.rocky.project.AdapterSettings;
import dev.rocky.project.Pipeline;
import dev.rocky.project.Project;
import dev.rocky.project.ProjectSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectFileTest {
  private MarkedFiles files;
  @TempDir private Path directory;

  @BeforeEach
  void start() {
    files = new MarkedFiles(directory);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      E503 | did you mean type?      | [adapter]¶«tpye» = "duckdb"
      W501 | did you mean password?  | [adapter]¶type = "postgres"¶«pasword» = "x"
      W501 | did you mean selectors? | «[selector]»¶a = "b"
      E502 | expected a value        | [adapter]¶type = «duckdb»
      E502 | a no-break space        | [adapter]¶type =«\u00A0»"duckdb"
      E502 | double each backslash   | `[adapter]¶path = "C:«\\shop»"`
      E503 | did you mean transform  | [pipeline.a]¶type = «"transfomation"»
      E506 | there is no pipeline b  | [pipeline.a]¶type = "transformation"¶depends_on = [«"b"»]
      E503 | a -> a                  | [pipeline.a]¶type = "transformation"¶depends_on = [«"a"»]
      E503 | leaves the project      | [pipeline]¶type = "transformation"¶models = «"../m/**"»
      E503 | is not a glob           | [pipeline]¶type = "transformation"¶models = «"models/[a"»
      E506 | no model matches        | [pipeline]¶type = "transformation"¶models = «"modles/**"»
      E503 | must be true or false   | [run]¶skip_unchanged = «"yes"»
      E504 | STRICT is not set       | [contracts]¶strict = «${STRICT}»
      I501 | state is not handled    | «[state]»¶backend = "${UNSET}"
      I501 | its type is replication | «[pipeline.a]»¶source = {}
      """)
  void reportsOneMistakeOnce(String code, String words, String text) {
    files.file(Project.FILE, text).reports(Code.numbered(code), words);
  }

  @Test
  void stillChecksModelsWithoutAProjectFile() throws IOException {
    files.model("a", "depends_on = 1");
    Files.delete(directory.resolve(Project.FILE));
    Project project = files.load();
    assertThat(project.diagnostics())
        .extracting(Diagnostic::code)
        .containsExactly(Code.BAD_SETTING, Code.UNREADABLE_FILE);
    assertThat(project.invalid()).containsExactly(NodeId.model("a"));
  }

  @Test
  void ordersPipelinesAndGivesEachItsModels() {
    Project project =
        files
            .file(
                Project.FILE,
                """
            [adapters.pg]
            type = "Postgres"
            [pipelines.marts]
            type = "transformation"
            models = "./models/marts"
            depends_on = ["staging"]
            source_versions = { "raw.a" = "SELECT 1", raw.b = "SELECT 2" }
            [pipelines.staging]
            type = "transformation"
            models = "models/**/stg_*.sql"
            target.governance.auto_create_schemas = true
            """)
            .model("stg_a", "")
            .model("deep/stg_b", "")
            .model("marts/m", "")
            .model("neither", "")
            .loadClean();
    Pipeline staging = project.pipelines().get(0);
    Pipeline marts = project.pipelines().get(1);
    assertThat(staging.models()).containsExactly("stg_a", "stg_b");
    assertThat(staging.autoCreateSchemas()).isTrue();
    assertThat(marts.models()).containsExactly("m");
    assertThat(marts.adapter().value()).isEqualTo("pg");
    assertThat(marts.sourceVersions()).containsOnlyKeys("raw.a", "raw.b");
    assertThat(project.models()).hasSize(3);
    assertThat(project.adapter("pg").type().value()).isEqualTo("postgres");
  }

  @Test
  void buildsOnTheOnlyWarehouseWithoutATransformationPipeline() {
    Project project =
        files
            .file(
                Project.FILE,
                "[adapter.feed]¶type = 'fivetran'¶api_key = 'k'¶[adapter.wh]¶type = 'duckdb'")
            .model("a", "")
            .load();
    assertThat(project.diagnostics())
        .extracting(Diagnostic::code)
        .containsExactly(Code.UNSUPPORTED_FEATURE);
    assertThat(project.pipelines().get(0).adapter().value()).isEqualTo("wh");
    assertThat(project.pipelines().get(0).models()).containsExactly("a");
  }

  @Test
  void readsProjectWideSettings() {
    ProjectSettings settings =
        files
            .file(
                Project.FILE,
                """
            selectors.nightly = "tag:nightly+"
            run = { skip_unchanged = true, lag_tolerance_seconds = 30 }
            contracts.strict = true
            mask = { pii = "hash", prod = { money = "redact" } }
            classifications.allow_unmasked = ["public"]
            """)
            .loadClean()
            .settings();
    assertThat(settings.selectors().get("nightly").value()).isEqualTo("tag:nightly+");
    assertThat(settings.run())
        .isEqualTo(new ProjectSettings.Run(true, Duration.ofSeconds(30), false));
    assertThat(settings.strictContracts()).isTrue();
    assertThat(Stream.of("pii", "money", "public", "other").filter(settings::accountsFor))
        .containsExactly("pii", "money", "public");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a\"b'c\\n",
        "x\"\nhost = \"elsewhere",
        "${OTHER}",
        "$1 # no comment",
        "1_000",
        "007"
      })
  void keepsAVariablesValueAsText(String value) {
    AdapterSettings settings =
        files
            .file(
                Project.FILE,
                "[adapter]¶type = 'postgres'¶password = \"${V}\"¶token = '${V}'¶pat = ${V} # ${UNSET}")
            .variable("V", value)
            .loadClean()
            .adapter("default")
            .settings();
    assertThat(Stream.of("password", "token", "pat").map(settings::require)).containsOnly(value);
    assertThat(settings.has("host")).isFalse();
  }

  @Test
  void fillsUnquotedVariablesAndDefaults() {
    Project project =
        files
            .file(
                Project.FILE,
                """
            [adapter.${STAGE}]
            type = ${TYPE:-"postgres"}
            host = "${EMPTY:-localhost}"
            extra = { port = 54${PORT}, max_connections = ${N:-3} }
            [classifications]
            allow_unmasked = ${LABELS}
            """)
            .variable("STAGE", "prod")
            .variable("EMPTY", "")
            .variable("PORT", "33")
            .variable("LABELS", "['a', 'b']")
            .loadClean();
    Adapter adapter = project.adapter("prod");
    assertThat(adapter.type().value()).isEqualTo("postgres");
    assertThat(adapter.settings().require("host")).isEqualTo("localhost");
    assertThat(adapter.extra().integer("port", 1, 65535)).contains(5433);
    assertThat(adapter.extra().span("max_connections")).isEqualTo(new Span(Project.FILE, 4, 47, 7));
    assertThat(project.settings().allowUnmasked()).containsExactly("a", "b");
  }

  @Test
  void judgesAnAdaptersSettingOnlyWhenItIsRead() {
    Adapter adapter =
        files
            .file(
                Project.FILE,
                "[adapter]¶type = 'postgres'¶password = '${PW}'¶port = 'x'¶path = 'db/a.duckdb'")
            .loadClean()
            .adapter("default");
    assertThat(adapter.settings().peek("password")).isEmpty();
    assertThatThrownBy(() -> adapter.settings().text("password"))
        .hasMessageStartingWith(
            "rocky.toml:[3,12] password in [adapter] needs the environment variable PW");
    assertThatThrownBy(() -> adapter.settings().require("host"))
        .hasMessageStartingWith("rocky.toml:[1,1] host in [adapter] is missing");
    assertThatThrownBy(() -> adapter.extra().integer("port", 1, 9))
        .hasMessageContaining("from 1 to 9");
    assertThat(adapter.settings().path("path")).contains(directory.resolve("db/a.duckdb"));
    assertThat(adapter.withCredentials("me", "mine").settings().require("password"))
        .isEqualTo("mine");
  }

  @Test
  void knowsAnAdaptersSecrets() {
    Adapter adapter =
        Adapter.of(
            "a",
            "trino",
            Map.of("host", "https://me:in-url@example.com", "token", "the-token-1", "path", "a"),
            Map.of());
    assertThat(adapter.secrets()).containsExactly("the-token-1", "in-url");
    assertThat(adapter + " " + adapter.settings() + adapter.settings().values())
        .doesNotContain("token-1", "in-url");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "password = \"hunter2\"",
        "pasword = \"hunter2\"",
        "password = hunter2",
        "password \"hunter2\"",
        "password: hunter2",
        "hunter2",
        "password = \"hunter2",
        "password = \"a\"hunter2\"",
        "password = \"${PW:-hunter2}\"",
        "password = \"\"\"¶type = hunter2¶\"\"\"",
        "token = ¶hunter2==",
        "extra = { port = 1, token = 'hunter2' }",
        "port = 1 password = 'hunter2'",
        "port = 1 # hunter2",
        "[pipeline.a]¶password = 'hunter2'",
        "[adapter.b] password = 'hunter2'",
        "password = \"\\hunter2\""
      })
  void showsNoSecret(String line) {
    String text = MarkedFiles.DUCKDB + line;
    Project project = files.file(Project.FILE, text).load();
    String shown = project.shownText(Project.FILE).orElseThrow().text();
    assertThat(shown).startsWith(MarkedFiles.DUCKDB).hasSameSizeAs(text).doesNotContain("hunter2");
    assertThat(project.diagnostics().toString()).doesNotContain("hunter2");
  }
}
