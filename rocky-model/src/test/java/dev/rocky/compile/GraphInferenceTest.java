package dev.rocky.compile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.compile.render.SqlRenderer;
import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.result.CompiledModel;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.fixture.Rows;
import dev.rocky.fixture.TestPostgres;
import dev.rocky.fixture.TestProject;
import dev.rocky.graph.Graph;
import dev.rocky.graph.NodeId;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GraphInferenceTest {
  private static final String EPHEMERAL = "[strategy]\ntype = \"ephemeral\"\n";

  private TestProject project;

  @BeforeEach
  void start(@TempDir Path directory) {
    project = new TestProject(directory);
  }

  private static String target(String schema, String table) {
    return "[target]\nschema = \"%s\"\ntable = \"%s\"\n".formatted(schema, table);
  }

  private List<String> upstream(String model) {
    return project.compile().targets().get(0).model(NodeId.model(model)).dependsOn();
  }

  private String sent(String model) {
    CompiledTarget target = project.compile().targets().get(0);
    return SqlRenderer.production(target).query(target.model(NodeId.model(model)), Map.of());
  }

  @Test
  void aBareReadFindsTheModelByItsTableAndIsSentQualified() {
    project.model("stg", "SELECT 1 AS id", target("staging", "orders"));
    project.model("report", "SELECT ORDERS.id -- kept\nFROM ORDERS;\n");

    assertThat(upstream("report")).containsExactly("stg");
    assertThat(sent("report")).isEqualTo("SELECT ORDERS.id -- kept\nFROM staging.orders AS ORDERS");
  }

  @Test
  void aQualifiedReadIsADependencyOnlyIfEveryPartFits() {
    project.model("orders", "SELECT 1 AS id", target("marts", "orders"));
    project.model("two", "SELECT id FROM Marts.Orders");
    project.model("three", "SELECT id FROM test.marts.orders");
    project.model("other", "SELECT 1 AS n FROM raw.orders, elsewhere.marts.orders AS o");

    assertThat(upstream("two")).containsExactly("orders");
    assertThat(upstream("three")).containsExactly("orders");
    assertThat(upstream("other")).isEmpty();
  }

  @Test
  void aCommonTableAndTheReadersOwnTableAreNoModels() {
    project.model("orders", "SELECT id FROM orders", target("marts", "orders"));
    project.model("report", "WITH orders AS (SELECT 1 AS id) SELECT id FROM orders");

    assertThat(upstream("orders")).isEmpty();
    assertThat(sent("orders")).isEqualTo("SELECT id FROM orders");
    assertThat(upstream("report")).isEmpty();
  }

  @Test
  void aReadThatIsASlipAwayFromAKnownTableWarns() {
    project.sampleData("CREATE SCHEMA raw; CREATE TABLE raw.parcels (id INT)");
    project.model("orders", "SELECT id FROM src.orders, order_s", target("stg", "orders"));
    project.model("report", "SELECT 1 AS n FROM ordres, stg.order, rwa.parcels, crm.people");

    assertThat(project.compile().diagnostics())
        .extracting(each -> each.code() + " " + each.suggestion().lines().findFirst().orElseThrow())
        .containsExactly(
            "W510 if a model was renamed, write its new name here",
            "W510 did you mean orders?",
            "W510 did you mean stg.orders?",
            "W510 did you mean raw.parcels?");
  }

  @Test
  void dependsOnSettlesAnAmbiguousRead() {
    project.model("north", "SELECT 1 AS id", target("north", "sales"));
    project.model("south", "SELECT 2 AS id", target("south", "sales"));
    project.model("report", "SELECT id FROM sales");

    assertThat(project.findings())
        .containsExactly(
            "models/report.sql:[1,16] E056 sales could be north.sales (model north) or south.sales"
                + " (model south)");

    project.file("models/report.toml", "depends_on = [\"south\"]");
    assertThat(project.findings()).isEmpty();
    assertThat(sent("report")).isEqualTo("SELECT id FROM south.sales");
  }

  @Test
  void eachMemberOfACycleNamesItAndWhatReadsItHasNoEcho() {
    project.function("f(n BIGINT) RETURNS BIGINT", "(SELECT max(id) + n FROM b)");
    project.model("a", "SELECT f(1) AS id");
    project.model("b", "SELECT id FROM a");
    project.model("after", "SELECT id FROM b");

    assertThat(project.findings())
        .containsExactly(
            "functions/f.sql:[1,26] E051 f depends on itself: f() -> b -> a -> f()",
            "models/a.sql:[1,8] E058 a depends on itself: a -> f() -> b -> a",
            "models/b.sql:[1,16] E058 b depends on itself: b -> a -> f() -> b");
  }

  @Test
  void aLongCycleIsCutShort() {
    for (int index = 0; index < 40; index++) {
      project.model("m" + index, "SELECT id FROM m" + (index + 1) % 40);
    }

    assertThat(project.findings()).hasSize(40).first().asString().endsWith("m12 -> ... -> m0");
  }

  @Test
  void modelsThatShareATargetInAnyLetterCaseAreBothRefused() {
    project.model("a", "SELECT 1 AS id", target("main", "Totals"));
    project.model("totals", "SELECT 2 AS id");

    assertThat(project.findings()).hasSize(2).allMatch(line -> line.contains(" E036 "));
  }

  @Test
  void ephemeralModelsBecomeCommonTablesOnceAndUpstreamFirst() {
    project.model("base", "SELECT 1 AS id -- one", EPHEMERAL);
    project.model("again", "SELECT id FROM base;", EPHEMERAL);
    project.model(
        "report",
        "WITH __rocky_ephemeral__base AS (SELECT 2 AS id) SELECT again.id FROM again, base b");

    assertThat(sent("report"))
        .isEqualTo(
            """
            WITH __rocky_ephemeral__base_2 AS (
            SELECT 1 AS id -- one
            ),
            __rocky_ephemeral__again AS (
            SELECT id FROM __rocky_ephemeral__base_2 AS base
            ), __rocky_ephemeral__base AS (SELECT 2 AS id) SELECT again.id \
            FROM __rocky_ephemeral__again AS again, __rocky_ephemeral__base_2 b\
            """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"WITH", "WITH RECURSIVE"})
  void aReadersCommonTableNeverStandsInForAnEphemeralModelsSource(String with) {
    project.model("inlined", "SELECT id FROM items", EPHEMERAL);
    project.model(
        "report",
        with + " items AS (SELECT 2 AS id) SELECT inlined.id, items.id AS own FROM inlined, items");
    String sample = "CREATE TABLE items AS SELECT 1 AS id";

    Rows.execute(project.duckDb(), sample);
    assertThat(Rows.of(project.duckDb(), sent("report"))).containsExactly("1|2");
    try (var postgres = TestPostgres.newDatabase()) {
      project.on(postgres);
      postgres.execute(sample);
      assertThat(postgres.rows(sent("report"))).containsExactly("1|2");
    }
  }

  @Test
  void aQualifiedReadOfAModelWithNoSchemaStaysQualified() {
    project.onType("postgres").model("orders", "SELECT 1 AS id");
    project.model("report", "; WITH orders AS (SELECT 2 AS id) SELECT id FROM public.orders;");

    assertThat(upstream("report")).containsExactly("orders");
    assertThat(sent("report"))
        .isEqualTo("WITH orders AS (SELECT 2 AS id) SELECT id FROM public.orders");
  }

  @Test
  void anotherTargetTakesOverTheOldAdaptersCatalog() {
    project.file(
        "rocky.toml",
        """
        [adapter.default]
        type = "duckdb"
        path = "shop.duckdb"
        [adapter.live]
        type = "postgres"
        database = "warehouse"
        """);
    project.model("orders", "SELECT 1 AS id", "[target]\ncatalog = \"shop\"\nschema = \"marts\"");
    project.model("report", "SELECT shop.marts.orders.id FROM shop.marts.orders");

    CompiledTarget live = project.compile(project.request().withTarget("live")).targets().get(0);

    assertThat(live.model(NodeId.model("orders")).relation()).hasToString("warehouse.marts.orders");
    assertThat(SqlRenderer.production(live).query(live.model(NodeId.model("report")), Map.of()))
        .doesNotContain("shop")
        .contains("marts.orders.id");
  }

  @Test
  void aModelOfAnotherPipelineCanBeReadButIsNeitherBuiltNorReported() {
    project.file(
        "rocky.toml",
        """
        [adapter]
        type = "duckdb"
        [pipeline.staging]
        type = "transformation"
        models = "models/staging/**"
        target = {}
        [pipeline.marts]
        type = "transformation"
        models = "models/marts/**"
        target = {}
        """);
    project.function("f(n BIGINT) RETURNS BIGINT", "n");
    project.model("staging/orders", "SELECT f(1, 2) AS id").model("marts/report", "FROM orders");

    Compilation marts = project.compile(project.request().withPipelines(List.of("marts")));

    assertThat(marts.hasErrors()).isFalse();
    assertThat(marts.models()).extracting(CompiledModel::name).containsExactly("report");
    assertThat(marts.models().get(0).dependsOn()).containsExactly("orders");
    assertThat(marts.targets().get(0).neededFunctions()).isEmpty();
  }

  @Test
  void aChainOfFiveThousandNeedsNoDeepStack() {
    Map<NodeId, List<NodeId>> chain = new HashMap<>();
    for (int index = 0; index < 5000; index++) {
      List<NodeId> next = index == 4999 ? List.of() : List.of(NodeId.model("m" + (index + 1)));
      chain.put(NodeId.model("m" + index), next);
    }

    assertThat(new Graph(chain).modelLayers()).isEqualTo(5000);
  }
}
