package dev.rocky.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.compile.Compilation;
import dev.rocky.compile.CompileRequest;
import dev.rocky.compile.Compiler;
import dev.rocky.compile.WarningPolicy;
import dev.rocky.compile.select.Selection;
import dev.rocky.diagnostic.DiagnosticRenderer;
import dev.rocky.fixture.RandomProject;
import dev.rocky.fixture.TestProject;
import dev.rocky.warehouse.Drivers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Mended output must be, byte for byte, what a cold compile writes. */
class IncrementalOutputTest {
  private static final List<List<String>> QUERY_EDITS =
      List.of(
          List.of("SELECT id,", "-- größe\nSELECT id ,"),
          List.of("SELECT id,", "SELECT id AS code,"),
          List.of("SELECT id,", "SELECT *,"),
          List.of("SELECT id,", "SELECT nothing,"),
          List.of("SELECT id,", "SELECT ((id,"),
          List.of("'a b' AS label", "coalesce(id, 0) AS label"),
          List.of("'a b' AS label", "@var(missing) AS label"),
          List.of("(id) AS amount", "(id, 2) AS amount"),
          List.of("'a b' AS label", "f4(id) AS label"),
          List.of("'a b' AS label", "f1(f2(id)) AS label"),
          List.of("'a b' AS label", "util.f3(id) AS label"),
          List.of("'a b' AS label", "(SELECT max(amount) FROM m0) AS label"),
          List.of("'a b' AS label", "(SELECT max(id) FROM main.m3) AS label"),
          List.of("'a b' AS label", "(SELECT max(id) FROM raw.items) AS label"),
          List.of("'a b' AS label", "(SELECT max(id) FROM raw.m2) AS label"),
          List.of("'a b' AS label", "(SELECT max(id) FROM other.codes) AS label"),
          List.of("'a b' AS label", "(SELECT max(id) FROM twin) AS label"),
          List.of("'a b' AS label", "(SELECT max(id) FROM inner_rows) AS label"),
          List.of("'a b' AS label", "f44(id) AS label"),
          List.of("'a b' AS label", "(SELECT max(id) FROM m7) AS label"),
          List.of("'a b' AS label", "(SELECT max(id) FROM mm7) AS label"),
          List.of("SELECT id,", "---toml\nname = \"other\"\n---\nSELECT  id,"));

  private static final List<String> SIDECARS =
      List.of(
          "",
          "strategy = { type = \"ephemeral\" }",
          "target = { schema = \"marts\", table = \"m1\" }",
          "classification = { id = \"${LABEL:-open}\" }",
          "freshness = { hours = 1 }\ntags = { name = \"m3\" }",
          "depends_on = [\"m0\"]",
          "depends_on = [\"left\", \"m6\"]",
          "depends_on = [\"inner_rows\", \"f1\"]",
          "[[test]]\nname = \"t\"\ngiven = [{ ref = \"m0\", rows = [] }]\nexpect.rows = []",
          "description = \"Changed\"\nstrategy = { type = \"view\" }",
          "classification = { id = \"pii\" }",
          "descripton = \"Misspelt\"",
          "name = \"m2\"",
          "group = \"nightly\"",
          "[[tests]]\ntype = \"unique\"\ncolumn = \"idd\"",
          "not = toml = at all");
  private static final List<List<String>> BODY_EDITS =
      List.of(
          List.of("length('a b')", "length('a c')"),
          List.of("length('a b')", "\n\nlength(nothing)"),
          List.of("length('a b')", "length(('a b')"),
          List.of("length('a b')", "length('a b') /* why */ "),
          List.of("length('a b')", "random()"),
          List.of("length('a b')", "f0(2)"),
          List.of("length('a b')", "f3(2)"),
          List.of("length('a b')", "(SELECT max(id) FROM inner_rows)"),
          List.of("length('a b')", "length('a b') + n * 0"),
          List.of("length('a b')", "(SELECT max(id) FROM raw.items)"),
          List.of("length('a b')", "(SELECT max(id) FROM m0)"));
  private static final List<List<String>> SIGNATURE_EDITS =
      List.of(
          List.of("\"DOUBLE\"", "\"VARCHAR\""),
          List.of("\"BIGINT\"", "\"DATE\""),
          List.of("returns =", "publish = true\nreturns  ="),
          List.of("returns =", "deterministic = true\nreturns   ="),
          List.of("returns =", "target = { schema = \"util\" }\nreturns    ="),
          List.of("returns =", "description = \"Größe\"\nreturns     ="),
          List.of("returns =", "declassifies = true\nreturns      ="),
          List.of("returns =", "strict = true\nreturns       ="),
          List.of("\"BIGINT\"", "\"BIGINT\"\ndefault = \"1\""),
          List.of("returns =", "retuns ="));

  @TempDir private Path directory;
  private TestProject project;
  private Compiler compiler;
  private IncrementalOutput output;

  @BeforeEach
  void start() {
    project =
        new TestProject(directory.resolve("project"))
            .sampleData("CREATE SCHEMA raw; CREATE TABLE raw.items (id BIGINT NOT NULL)");
    compiler = new Compiler(Drivers.CLASS_PATH, Optional.of(directory.resolve("cache")));
    output = new IncrementalOutput(directory.resolve("kept"), directory.resolve("cache"));
  }

  @ParameterizedTest
  @CsvSource({"5, duckdb", "2, postgres", "3, redshift", "4, duckdb"})
  void randomEditsGiveWhatAColdCompileGives(int seed, String warehouse) throws IOException {
    var random = new Random(seed);
    var nodes = new RandomProject(project.onType(warehouse), random);
    project
        .file("models/m5.contract.toml", "columns = [{ name = \"label\", type = \"String\" }]")
        .model("left", "SELECT 1 AS id", "target = { schema = \"a\", table = \"twin\" }")
        .model("right", "SELECT 1 AS id", "target = { schema = \"b\", table = \"twin\" }")
        .model(
            "inner_rows",
            "SELECT id, f2(id) AS amount, 'a b' AS label FROM raw.items",
            "strategy = { type = \"ephemeral\" }")
        .model("größe", "SELECT f4(1) + f3(1) AS id FROM inner_rows");
    CompileRequest request =
        project
            .request()
            .withWarnings(
                WarningPolicy.of(List.of(), seed % 4 == 0 ? List.of("warnings") : List.of()));
    nodes.models().subList(0, 6).forEach(model -> project.file("models/" + model + ".toml", ""));
    int mended = 0;
    for (int step = 0; step < 60; step++) {
      Map<String, String> before = new HashMap<>();
      do {
        editOneFile(nodes, random, before);
      } while (random.nextInt(5) == 0);
      if (isMended(request)) {
        mended++;
      } else if (random.nextInt(4) > 0) {
        // Few edits can be mended once errors have piled up.
        before.forEach(project::file);
        isMended(request);
      }
    }
    assertThat(mended).isGreaterThan(15);
  }

  private void editOneFile(RandomProject nodes, Random random, Map<String, String> before) {
    String sidecar = "models/" + nodes.pick(nodes.models().subList(0, 6)) + ".toml";
    String function = "functions/" + nodes.pick(nodes.functions());
    String model = random.nextInt(6) == 0 ? "inner_rows" : nodes.pick(nodes.models());
    String query = "models/" + model + ".sql";
    String file = nodes.pick(List.of(sidecar, function + ".sql", function + ".toml", query, query));
    before.putIfAbsent(file, project.read(file));
    if (file.equals(sidecar)) {
      project.file(file, random.nextInt(3) == 0 ? "" : nodes.pick(SIDECARS));
    } else if (file.equals(query)) {
      toggle(file, QUERY_EDITS, random);
    } else {
      toggle(file, file.endsWith(".sql") ? BODY_EDITS : SIGNATURE_EDITS, random);
    }
  }

  /** Undoes the file's last edit, and in two cases out of three makes another. */
  private void toggle(String file, List<List<String>> edits, Random random) {
    List<String> edit = edits.get(random.nextInt(edits.size()));
    String text = project.read(file);
    for (List<String> made : edits) {
      text = text.replace(made.get(1), made.get(0));
    }
    project.file(file, random.nextInt(3) == 0 ? text : text.replace(edit.get(0), edit.get(1)));
  }

  @Test
  void anEditThatKeepsAFilesSizeAndTimeReachesItsReaders() throws IOException {
    CompileRequest request = chain();
    Path file = project.directory().resolve("models/first.sql");
    var time = Files.getLastModifiedTime(file);
    project.model("first", "SELECT id AS m FROM raw.items");
    Files.setLastModifiedTime(file, time);

    assertThat(isMended(request)).isTrue();
    assertThat(Files.readString(directory.resolve("kept/compile.json"))).contains("E039");
    assertThat(isMended(request)).as("with no edit").isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          project/models/third.sql       | SELECT 1 AS n
          project/models/_defaults.toml  | target = { schema = "marts" }
          project/models/second.toml     | target = { table = "other" }
          project/models/second.toml     | description = "${NEW:-}"
          project/functions/half.sql     | n / (SELECT max(n) FROM second)
          project/models/second.sql      | SELECT n FROM first
          project/models/second.sql      | SELECT half(n) AS n FROM other.first
          project/seeds/codes.csv        | label
          project/data/seed.sql          | CREATE SCHEMA raw; CREATE TABLE raw.items (id DATE)
          kept/compile.json              | {}
          kept/compiled/models/stray.sql | SELECT 1
          """)
  void anyOtherChangeNeedsTheWholeProject(String file, String text) throws IOException {
    CompileRequest request = chain();
    Files.writeString(directory.resolve(file), text);

    assertThat(isMended(request)).isFalse();
  }

  @Test
  void editsToASidecarAndToAFunctionAreMended() throws IOException {
    CompileRequest request = chain();
    for (String body : List.of("n / 3", "m / 3", "n / 2")) {
      project.file("functions/half.sql", body);
      assertThat(isMended(request)).as(body).isTrue();
    }
    project.function("half(n BIGINT) RETURNS BIGINT", "n // 2");
    assertThat(isMended(request)).isTrue();
    project.file("models/second.toml", "strategy = { type = \"view\" }");
    assertThat(isMended(request)).isTrue();
  }

  @Test
  void editsToWhatANodeReadsAndCallsAreMended() throws IOException {
    project.model("third", "SELECT 1 AS n");
    CompileRequest request = chain();
    for (String query :
        List.of("SELECT n FROM second", "SELECT half(id) AS n FROM raw.items", "SELECT 1 AS n")) {
      project.model("third", query);
      assertThat(isMended(request)).as(query).isTrue();
    }
    project.file("functions/half.sql", "n / (SELECT max(n) FROM third)");
    assertThat(isMended(request)).isTrue();
  }

  @Test
  void aFunctionWithManyCallersIsMendedWhileTheyCannotTellTheChange() throws IOException {
    project.function("fourth(n BIGINT) RETURNS DOUBLE", "half(n) / 2");
    for (int index = 0; index < 60; index++) {
      project.model("caller" + index, "SELECT fourth(1) AS n");
    }
    CompileRequest request = chain();
    project.file("functions/half.sql", "n * 0.5");
    assertThat(isMended(request)).isTrue();
    project.function("half(n BIGINT) RETURNS DOUBLE", "n * 0.5", "description = \"Halves\"");
    assertThat(isMended(request)).isTrue();
    project.function("half(n BIGINT, unit BIGINT DEFAULT 1) RETURNS DOUBLE", "n * unit * 0.5");
    assertThat(isMended(request)).as("with a signature that only one caller sees").isTrue();

    project.file("functions/half.sql", "n * random()");
    assertThat(isMended(request)).as("with too many callers to check").isFalse();
  }

  @Test
  void aUnitTestFollowsWhatIsReadThroughAChainOfFunctions() throws IOException {
    project
        .function("inmost(n BIGINT) RETURNS BIGINT", "n + (SELECT max(n) FROM first)")
        .function("outmost(n BIGINT) RETURNS BIGINT", "inmost(n)")
        .model(
            "tested",
            "SELECT outmost(1) AS n",
            "[[test]]\nname = \"t\"\ngiven = [{ ref = \"first\", rows = [] }]\nexpect.rows = []");
    CompileRequest request = chain();
    assertThat(Files.readString(directory.resolve("kept/compile.json"))).doesNotContain("E510");
    project.file("functions/inmost.sql", "n + (SELECT max(id) FROM raw.items)");

    assertThat(isMended(request)).isFalse();
    assertThat(Files.readString(directory.resolve("kept/compile.json"))).contains("E510");
  }

  @Test
  void aReadIsAmbiguousOnceDependsOnNoLongerSettlesIt() throws IOException {
    project
        .model("left", "SELECT 1 AS n", "target = { schema = \"a\", table = \"twin\" }")
        .model("right", "SELECT 1 AS n", "target = { schema = \"b\", table = \"twin\" }")
        .model("reader", "SELECT n FROM twin", "depends_on = [\"left\"]");
    CompileRequest request = chain();
    project.file("models/reader.toml", "");

    assertThat(isMended(request)).isFalse();
    assertThat(Files.readString(directory.resolve("kept/compile.json"))).contains("E056");
  }

  @Test
  void aLedgerCountsOnlyWithItsOwnAmendments() throws IOException {
    CompileRequest request = chain();
    Path ledger = cacheFile("ledger");
    byte[] older = Files.readAllBytes(ledger);
    project.model("first", "SELECT id AS n FROM raw.items -- a comment");
    assertThat(isMended(request)).isTrue();

    Files.delete(cacheFile("amendments"));
    project.model("first", "SELECT id AS n FROM raw.items");
    assertThat(isMended(request)).as("with none").isFalse();
    Files.write(ledger, older);
    assertThat(isMended(request)).as("with those of another").isFalse();
    assertThat(isMended(request)).isTrue();
  }

  private Path cacheFile(String prefix) throws IOException {
    try (Stream<Path> files = Files.list(directory.resolve("cache"))) {
      return files.filter(file -> file.getFileName().toString().startsWith(prefix)).findAny().get();
    }
  }

  @Test
  void aFileThatRepeatsANameDoesNotStandInForItsOwner() throws IOException {
    project
        .model("other", "SELECT 1 AS n")
        .model("repeat", "SELECT half(1) AS n", "name = \"other\"");
    CompileRequest request = chain();
    project.file("functions/half.sql", "n / 3");
    assertThat(isMended(request)).isFalse();
  }

  @Test
  void aMisspeltReadIsFoundOnceTheQueryCanBeRead() throws IOException {
    project.model("third", "SELECT @var(missing) AS n FROM mian.second");
    CompileRequest request = chain();
    project.model("third", "SELECT 1 AS n FROM mian.second");
    assertThat(isMended(request)).isFalse();
    assertThat(Files.readString(directory.resolve("kept/compile.json"))).contains("W510");
  }

  @Test
  void aVariableCountsUnlessItIsASecret() throws IOException {
    project.adapter(
        "type = \"postgres\"\ndatabase = \"${DATABASE}\"\npassword = \"${PASSWORD}\"\n");
    chain();

    assertThat(isMended(with("shop", "one"))).isFalse();
    assertThat(isMended(with("shop", "two"))).isTrue();
    assertThat(isMended(with("two", "two"))).isFalse();
    assertThat(isMended(with("two", "two").withVars(Map.of("region", "north")))).isFalse();
  }

  private CompileRequest with(String database, String password) {
    return CompileRequest.of(
        project.directory(), Map.of("DATABASE", database, "PASSWORD", password));
  }

  private CompileRequest chain() throws IOException {
    project
        .function("half(n BIGINT) RETURNS DOUBLE", "n / 2")
        .file("seeds/codes.csv", "code\n1\n")
        .model("first", "SELECT id AS n FROM raw.items")
        .model("second", "SELECT half(n) AS n FROM first", "");
    assertThat(isMended(project.request())).isFalse();
    return project.request();
  }

  /** Does as the compile goal does, and holds the outcome to a compile that reuses nothing. */
  private boolean isMended(CompileRequest request) throws IOException {
    Optional<IncrementalOutput.Mended> mended = output.mend(request, compiler);
    Compilation whole = project.compile(request);
    Selection everything = Selection.everything(whole);
    CompileOutput.write(whole, everything, directory.resolve("cold"));
    if (mended.isPresent()) {
      CompileTotals totals = CompileTotals.of(whole, everything);
      assertThat(mended.get().totals()).isEqualTo(totals);
      assertThat(shown(totals, mended.get().renderer())).isEqualTo(shown(totals, whole.renderer()));
    } else {
      output.write(request, whole, everything);
    }
    assertThat(texts("kept")).isEqualTo(texts("cold"));
    return mended.isPresent();
  }

  private static List<List<String>> shown(CompileTotals totals, DiagnosticRenderer renderer) {
    return totals.diagnostics().stream().map(renderer::render).toList();
  }

  private Map<Path, String> texts(String name) throws IOException {
    Path folder = directory.resolve(name);
    Map<Path, String> texts = new TreeMap<>();
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        texts.put(folder.relativize(file), Files.readString(file));
      }
    }
    return texts;
  }
}
