import dev.rocky.it.Scenario

(context.held as List<AutoCloseable>)*.close()
Scenario scenario = new Scenario(basedir)
String log = scenario.log(2)

Map<String, List<String>> expected = [
    'missing-project'   : ['rocky.toml', 'projectDirectory'],
    'malformed-project' : ['rocky.toml:[3,', 'E502'],
    'unknown-adapter'   : ['rocky.toml:[2,', 'postgress', 'postgres?'],
    'unreachable-server': ['rocky.toml:[', "127.0.0.1:${context.deafPort}".toString()],
    'wrong-password'    : ['rocky.toml:[', 'password'],
    'locked-file'       : ['held.duckdb', 'Close that program'],
    'unknown-server-id' : ['settings.xml', 'nobody'],
    'broken-model'      : ['models/shipments.sql:[2,8] E051 grams_to_kg takes 1 argument, but this call passes 2'],
]
expected.each { String module, List<String> phrases ->
  String failure = log.readLines().find { String line -> line.contains("on project $module:") }
  assert failure && !failure.contains('Exception')
  String section = log.split('Building ').find { String part -> part.startsWith(module) }.split('Reactor Summary')[0]
  phrases.each { String phrase -> assert (section + failure).contains(phrase) }
}
assert !log.contains('\tat ')

// Under -X Maven traces its own failure, but nothing of a driver's comes with it.
assert !scenario.log(1).contains('at org.postgresql') && !scenario.log(1).contains('at org.duckdb')
scenario.assertNeverWritten('not-the-password')
scenario.assertNeverWritten('written-in-the-file')

assert scenario.has('malformed-project/target/rocky/compile.json')
assert scenario.duckDbRows('broken-model/parcels.duckdb', 'SELECT kg FROM sound') == ['2.5']
assert scenario.log(3).contains('Did you mean -Drocky.target?')
assert scenario.log(4).contains('No goal has the option -Drocky.dryRun')
assert scenario.log(5).contains('too small for models/one.toml. Give it more')

// The compile failed before the tests, so an earlier build's results must be gone.
assert !scenario.read('broken-model/target/rocky/test.json').contains('passed')
assert !scenario.has('broken-model/target/failsafe-reports/TEST-rocky.function.xml')
