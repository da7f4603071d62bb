package dev.rocky.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocky.plan.Destination;
import dev.rocky.plan.PlanOptions;
import dev.rocky.warehouse.Build;
import dev.rocky.warehouse.Change;
import dev.rocky.warehouse.DeployLock;
import dev.rocky.warehouse.LiveCatalog;
import dev.rocky.warehouse.ProjectViews;
import dev.rocky.warehouse.SchemaName;
import dev.rocky.warehouse.WarehouseException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Deploy, change the data, change the code, deploy again, read the rows. */
public abstract class Stories {
  protected static final String HOSTILE =
      "it's a \\ `c` $$ $rocky$ ${x} %s ? {d} é\\\n--'); DROP TABLE t; /*";

  protected Shop shop;

  protected abstract Engine engine();

  @BeforeEach
  void openShop(@TempDir Path directory) {
    shop = new Shop(engine(), directory);
  }

  @AfterEach
  void closeShop() {
    shop.close();
  }

  protected static String strategy(String type, String... keys) {
    return "[strategy]\ntype = \"" + type + "\"\n" + String.join("\n", keys) + "\n";
  }

  @Test
  void aFailedQueryLeavesTheTableOrViewAsItWas() {
    String failing = "SELECT n FROM ~.src WHERE " + engine().failsOnThirteen();
    shop.seed("src", "n", "1", "13");
    shop.model("m", "SELECT n FROM ~.src -- note");
    shop.deploy();
    shop.model("m", "SELECT n + 1 AS n FROM ~.src");
    shop.deploy();
    shop.model("m", failing);
    assertThat(shop.failures()).startsWith("m: ");
    shop.model("m", "SELECT n FROM ~.absent", Shop.VIEW);
    assertThat(shop.failures()).startsWith("m: ");
    assertThat(shop.rows("SELECT n FROM ~.m")).containsExactly("14", "2");

    shop.model("m", "SELECT n + 2 AS n FROM ~.src", Shop.VIEW);
    shop.deploy();
    shop.model("m", failing, "");
    assertThat(shop.failures()).startsWith("m: ");
    assertThat(shop.rows("SELECT n FROM ~.m")).containsExactly("15", "3");
    assertThat(shop.objects()).containsExactly("TABLE src", "VIEW m");

    shop.model("m", "SELECT n + 3 AS n FROM ~.src", "");
    shop.deploy();
    assertThat(shop.rows("SELECT n FROM ~.m")).containsExactly("16", "4");
    assertThat(shop.objects()).containsExactly("TABLE m", "TABLE src");
  }

  @Test
  void incrementalAppendsAndTakesNewColumns() {
    String appending =
        strategy(
            "incremental",
            "timestamp_column = \"seen\"",
            "on_schema_change = \"append_new_columns\"");
    shop.seed("src", "n,seen,note", "1,2025-03-01 10:00:00,a");
    shop.model("m", "SELECT n, seen FROM ~.src WHERE @incremental_filter", appending);
    shop.model(
        "by_day",
        "SELECT n, note, CAST(seen AS DATE) AS dt FROM ~.src WHERE @incremental_filter",
        strategy(
            "incremental",
            "timestamp_column = \"dt\"",
            "filter_column = \"seen\"",
            "unique_key = [\"n\"]",
            "lookback = \"2 hours\""));
    shop.deploy();
    shop.seed(
        "src",
        "n,seen,note",
        "1,2025-03-01 10:00:00,b",
        "2,2025-02-27 09:00:00,late",
        "3,2025-03-01 11:00:00,c");
    shop.model("m", "SELECT note, seen, n FROM ~.src WHERE @incremental_filter");
    shop.deploy();
    shop.deploy();
    assertThat(shop.rows("SELECT n, note FROM ~.m")).containsExactly("1|NULL", "3|c");
    assertThat(shop.rows("SELECT n, note FROM ~.by_day")).containsExactly("1|b", "3|c");
  }

  @Test
  void mergeMatchesOnEveryKeyAndRefusesBadOnes() {
    shop.seed("src", "shop,item,n,price", "1,a,1,10", "1,b,1,10");
    shop.model(
        "m",
        "SELECT * FROM ~.src",
        strategy("merge", "unique_key = [\"shop\", \"item\"]", "update_columns = [\"n\"]"));
    shop.deploy();
    shop.seed("src", "shop,item,n,price", "3,c,5,50", "3,c,6,60");
    assertThat(shop.failures()).contains("2 rows have (shop, item) = (3, c)");
    shop.seed("src", "shop,item,n,price", "1,a,5,50", "3,,6,60");
    assertThat(shop.failures()).contains("NULL in its unique_key");
    shop.seed("src", "shop,item,n,price", "1,a,5.5,50");
    assertThat(shop.failures()).contains("would alter");
    shop.seed("src", "shop,item,n,price", "1,a,5,50", "2,a,6,60");
    shop.deploy();
    assertThat(shop.rows("SELECT * FROM ~.m")).containsExactly("1|a|5|10", "1|b|1|10", "2|a|6|60");
    assertThat(shop.objects()).containsExactly("TABLE m", "TABLE src");
  }

  @Test
  void aColumnTakesAnotherTypeOnlyIfItHoldsTheValue() {
    String row = "SELECT 1 AS id, CAST(%s) AS share, CAST(%s) AS total";
    shop.model(
        "m", row.formatted("1 AS REAL", "1 AS DOUBLE"), strategy("merge", "unique_key = [\"id\"]"));
    shop.deploy();

    shop.model("m", row.formatted("1.23456789012 AS DOUBLE", "1 AS DOUBLE"));
    assertThat(shop.failures()).contains("would alter the query's 1.23456789012");
    shop.model("m", row.formatted("1 AS REAL", "9007199254740993 AS BIGINT"));
    assertThat(shop.failures()).contains("would alter the query's 9007199254740993");
    shop.model("m", row.formatted("'NaN' AS DOUBLE", "7 AS BIGINT"));
    shop.deploy();

    assertThat(shop.rows("SELECT * FROM ~.m")).containsExactly("1|NaN|7.0");
  }

  @Test
  void aViewTakesNewColumns() {
    shop.model("m", "SELECT 1 AS n", Shop.VIEW);
    shop.deploy();
    shop.model("m", "WITH c AS (SELECT 'a' AS note, 2 AS n) SELECT * FROM c -- note");

    shop.deploy();

    assertThat(shop.rows("SELECT * FROM ~.m")).containsExactly("a|2");
  }

  @Test
  void deleteInsertReplacesItsPartitionsAndTheNullOne() {
    shop.seed("src", "region,n,yr", "n,1,1", "n,2,2", "s,3,1", ",4,1", ",5,2");
    shop.model(
        "m",
        "SELECT * FROM ~.src",
        strategy("delete_insert", "partition_by = [\"region\", \"yr\"]"));
    shop.deploy();
    shop.seed("src", "region,n,yr", "n,10,1", "n,10,1", ",12,1", "w,14,1");
    shop.deploy();
    shop.deploy();
    assertThat(shop.rows("SELECT * FROM ~.m"))
        .containsExactly("NULL|12|1", "NULL|5|2", "n|10|1", "n|10|1", "n|2|2", "s|3|1", "w|14|1");
  }

  @Test
  void eachWindowIsReplacedAlone() {
    String daily = strategy("time_interval", "time_column = \"dt\"", "granularity = \"day\"");
    String window =
        " FROM ~.src WHERE seen >= CAST(@start_date AS TIMESTAMP) AND seen < CAST(@end_date AS TIMESTAMP)";
    shop.seed(
        "src",
        "seen,n",
        "2025-03-01 00:00:00,1",
        "2025-03-02 00:00:00,2",
        "2025-03-03 23:59:59,3",
        "2025-03-04 00:00:00,4");
    shop.model("m", "SELECT CAST(seen AS DATE) AS dt, n" + window, daily);
    shop.deploy(Shop.days("2025-03-01", "2025-03-03"));
    shop.seed("src", "seen,n", "2025-03-01 00:00:00,10", "2025-03-02 00:00:00,20");
    shop.deploy(Shop.days("2025-03-02", "2025-03-03"));
    assertThat(shop.rows("SELECT n FROM ~.m")).containsExactly("1", "20");

    shop.model("m", "SELECT 7 AS extra, seen AS dt, n" + window);
    assertThat(shop.failures(Shop.days("2025-03-01", "2025-03-02"))).contains("lacks: ");
    assertThat(shop.rows("SELECT n FROM ~.m")).containsExactly("1", "20");
  }

  @Test
  void seedsKeepTheirTextAndKeysHashAsEverywhere() {
    shop.seed(
        "src",
        "n,note,ok,share,born,code",
        "7,,true,1.5,1950-03-01,00123",
        "8,\"" + HOSTILE + "\",false,,,1");
    shop.model(
        "inner_rows", "WITH src AS (SELECT * FROM ~.src) SELECT * FROM src", strategy("ephemeral"));
    shop.model(
        "select",
        "SELECT n, note FROM inner_rows WHERE n = 7",
        """
        [[surrogate_key]]
        name = "k"
        columns = ["n", "note"]
        [[tests]]
        type = "regex_match"
        column = "k"
        pattern = '\\d[a-f]'
        """);
    shop.deploy();
    assertThat(shop.rows("SELECT k FROM ~." + shop.warehouse.dialect().identifier("select")))
        .containsExactly("2dc6eb3ce841ad666870a5169b401170");
    assertThat(shop.rows("SELECT note FROM ~.src WHERE NOT ok")).containsExactly(HOSTILE);
    assertThat(shop.rows("SELECT share, EXTRACT(YEAR FROM born), code FROM ~.src WHERE ok"))
        .containsExactly("1.5|1950|00123");
  }

  @Test
  void everyKindOfAssertionPassesOnGoodRowsAndFailsOnBadOnes() {
    shop.seed("good", "n,note,dt", "1,a,2025-03-01", "2,it's,2025-03-02");
    shop.seed("bad", "n,note,dt", "1,a,2025-03-01", "9,b,2099-01-01", "9,,2025-03-01");
    shop.model("m", "SELECT * FROM ~.good", EveryAssertion.sidecar(shop.schema + ".good"));
    shop.deploy();

    shop.model("m", "SELECT * FROM ~.bad");

    assertThat(shop.failures().split("\n\\s*at ")).hasSize(EveryAssertion.RULES.size() + 1);
  }

  @Test
  void aBranchIsBuiltBesideProductionAndDroppedWhole() {
    Destination branch = Destination.branch(shop.schema);
    shop.model("base", "SELECT 1 AS n");
    shop.model("m", "SELECT n FROM base", Shop.VIEW);
    shop.deploy();
    shop.model("base", "SELECT 2 AS n");

    shop.deploy(PlanOptions.usual().to(branch));

    assertThat(shop.rows("SELECT n FROM " + branch.schema() + ".m")).containsExactly("2");
    shop.drop(branch);
    assertThat(shop.has(new SchemaName("", branch.schema()))).isFalse();
    assertThat(shop.rows("SELECT n FROM ~.m")).containsExactly("1");
  }

  @Test
  void keptRowsSurviveASnapshotThatOverlookedTheirTable() {
    shop.seed("m", "n", "1");
    var merge =
        new Change.BuildModel(
            shop.schemaName().relation("m"),
            "SELECT 2 AS n",
            new Build.Merge(List.of("n"), Optional.empty()),
            Change.Refresh.AS_DECLARED,
            ProjectViews.NONE);

    assertThatThrownBy(() -> shop.apply(merge, LiveCatalog.empty(shop.warehouse.dialect())))
        .hasMessageContaining("already exists");
    assertThat(shop.rows("SELECT n FROM ~.m")).containsExactly("1");
  }

  @Test
  void theStateTableKnowsWhatIsLive() {
    shop.model("m", "SELECT 1 AS n", Shop.VIEW);
    shop.deploy();
    shop.deploy(PlanOptions.usual().skippingUnchanged());
    assertThat(shop.drift()).isEmpty();
    shop.apply(new Change.DropRelation(shop.schemaName().relation("m")));
    assertThat(shop.drift()).containsExactly("missing m");
  }

  @Test
  void oneDeployHoldsTheLock() {
    try (DeployLock first = shop.database.tryLock(shop.schemaName()).orElseThrow()) {
      assertThat(first.warning()).isEmpty();
      assertThat(shop.database.tryLock(shop.schemaName())).isEmpty();
    }
    shop.database.tryLock(shop.schemaName()).orElseThrow().close();
  }

  @Test
  void onlyAnEmptySchemaIsDropped() {
    shop.seed("src", "n", "1");
    var drop = new Change.DropSchema(shop.schemaName());
    assertThatThrownBy(() -> shop.apply(drop)).isInstanceOf(WarehouseException.class);
    shop.apply(new Change.DropRelation(shop.schemaName().relation("src")));
    shop.apply(drop);
    assertThat(shop.has(shop.schemaName())).isFalse();
  }

  /** Holds the dialect's list against the names that the engine has. */
  protected void assertBuiltIn(Collection<String> names) {
    assertThat(names).hasSizeGreaterThan(300);
    assertThat(
            names.stream()
                .filter(
                    name ->
                        name.matches("[A-Za-z]\\w*") && !shop.warehouse.dialect().isBuiltIn(name))
                .distinct())
        .isEmpty();
  }
}
