import dev.rocky.fixture.Rows
import dev.rocky.fixture.TestPostgres
import dev.rocky.it.Scenario

Scenario scenario = new Scenario(basedir)
['malformed-project', 'unknown-adapter', 'unreachable-server', 'wrong-password', 'locked-file', 'unknown-server-id']
    .each { String module -> scenario.append("$module/models/one.sql", 'SELECT 1 AS n') }

scenario.append('large/rocky.toml', '[adapter]\ntype = "duckdb"\n[pipeline.main]\ntype = "transformation"\n')
scenario.append('large/models/one.sql', 'SELECT 1 AS n')
scenario.append('large/models/one.toml', '[[test]]\nname = "many"\nexpect.rows = [\n' + '{ n = 1 },\n' * 300_000 + ']\n')

scenario.append('broken-model/target/rocky/test.json', '{ "results": [{ "status": "passed" }] }')
scenario.append('broken-model/target/failsafe-reports/TEST-rocky.function.xml', '<testsuite tests="1"/>')

TestPostgres postgres = TestPostgres.newDatabase()
String wrongLogin = '[adapter]\n' + postgres.adapterKeys('stranger', '${WAREHOUSE_PASSWORD}')
scenario.append('wrong-password/rocky.toml', wrongLogin)

// A port that is bound, so that nothing else can take it, but on which nothing listens.
Socket deaf = new Socket()
deaf.bind(new InetSocketAddress('127.0.0.1', 0))
scenario.append('unreachable-server/rocky.toml',
    wrongLogin.replace("${postgres.host()}:${postgres.port()}", "127.0.0.1:${deaf.localPort}"))

context.deafPort = deaf.localPort
context.held = [postgres, deaf, Rows.duckDb(scenario.path('locked-file/held.duckdb')).connect()]
true
