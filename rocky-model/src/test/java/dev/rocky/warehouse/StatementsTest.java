package dev.rocky.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.project.Adapter;
import dev.rocky.warehouse.catalog.LiveCatalog;
import dev.rocky.warehouse.change.Build;
import dev.rocky.warehouse.change.Change;
import dev.rocky.warehouse.change.ProjectViews;
import dev.rocky.warehouse.name.SchemaName;
import dev.rocky.warehouse.script.Statement;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the spelling of the warehouses that {@link ScenarioTest} also runs. */
class StatementsTest {
  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "postgres", "redshift"})
  void statementsAreAsExpected(String type) throws IOException {
    ExpectedStatements.check(
        Adapter.of("prod", type, Map.of(), Map.of()), new SchemaName("", "marts"));
  }

  @Test
  void redshiftViewsCanBindLate() {
    Warehouse redshift =
        Warehouses.of(
            Adapter.of("prod", "redshift", Map.of(), Map.of("late_binding_views", "true")));
    Change view = Deployer.model("v", new Build.View(), "SELECT 1 -- note", ProjectViews.NONE);

    assertThat(redshift.preview(view, LiveCatalog.empty(redshift.dialect())))
        .extracting(Statement::sql)
        .containsExactly("CREATE OR REPLACE VIEW v AS\nSELECT 1 -- note\nWITH NO SCHEMA BINDING");
  }
}
