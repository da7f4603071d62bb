import dev.rocky.fixture.TestPostgres
import dev.rocky.it.Scenario
import dev.rocky.it.Shop

Scenario project = new Scenario(basedir).folder('data team')

(context.postgres as TestPostgres).withCloseable { TestPostgres postgres ->
  Closure<List<String>> duckDb = { String query -> project.duckDbRows('shop.duckdb', query) }
  [duckDb, postgres.&rows].each { Closure<List<String>> rows ->
    Shop.assertDeployed(rows)
    assert rows('SELECT CAST(issued AS VARCHAR), fee FROM marts.first_invoice') == ['2025-03-01 00:00:00|4.25']
  }
}
assert project.has('target/rocky/compile.json')
assert project.read('target/rocky/run.json').contains('"built"')
assert !new Scenario(basedir).log().contains('[WARNING]')
assert new Scenario(basedir).log().contains('ok       a new signature replaces the old only if it works')
