package dev.rocky.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.project.Adapter;
import dev.rocky.warehouse.catalog.LiveCatalog;
import dev.rocky.warehouse.change.Change;
import dev.rocky.warehouse.change.ProjectViews;
import dev.rocky.warehouse.dialect.FunctionSpec;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Whatever a body holds, rewriting its arguments neither fails nor touches a string. */
class BodyRewritingTest {
  private static final String TEXT = "'n, lambda x: x -- [x FOR x IN n]'";

  @Provide
  Arbitrary<String> fragments() {
    return Arbitraries.of(
            "n x \"n\" \" ( ( ) ) [ ] { } , . : :: -> := 1 + SELECT FROM WITH AS FOR IN IF lambda LIMIT list_transform( round( dateadd("
                .split(" "))
        .list()
        .ofMaxSize(14)
        .map(words -> String.join(" ", words));
  }

  @Property(tries = 1500, seed = "20250301")
  void stringSurvives(@ForAll("fragments") String before, @ForAll("fragments") String after) {
    String body = before.replace("\"", "") + " " + TEXT + " " + after;
    for (String type : List.of("duckdb", "redshift")) {
      Warehouse warehouse = Warehouses.of(Adapter.of("prod", type, Map.of(), Map.of()));
      FunctionSpec function =
          Deployer.function("f", "INT", "1", "n INT", "x INT").withBody(body, warehouse.dialect());
      warehouse.dialect().review(function);

      assertThat(
              warehouse
                  .preview(
                      new Change.CreateFunction(function, ProjectViews.NONE),
                      LiveCatalog.empty(warehouse.dialect()))
                  .get(0)
                  .sql())
          .contains(TEXT);
    }
  }
}
