package dev.rocky.compile.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.compile.analysis.result.Column;
import dev.rocky.compile.analysis.type.ColumnType;
import dev.rocky.compile.analysis.type.Nullability;
import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.compile.analysis.type.TypeKind.Family;
import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.result.CompiledModel;
import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.fixture.TestPostgres;
import dev.rocky.fixture.TestProject;
import dev.rocky.graph.NodeId;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds what the compiler claims of random queries to what a real engine does with them. */
class InferenceAgainstEnginesTest {
  private static final long SEED = Long.getLong("inference.seed", 1);
  private static final int QUERIES = Integer.getInteger("inference.queries", 500);
  private static final String DESCRIBE_ON_DUCKDB =
      "SELECT column_name, column_type FROM (DESCRIBE probe)";
  private static final String DESCRIBE_ON_POSTGRES =
      "SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute"
          + " WHERE attrelid = 'probe'::regclass AND attnum > 0 ORDER BY attnum";

  @TempDir Path directory;

  private final List<String> faults = new ArrayList<>();
  private int ran;
  private int columns;
  private int typed;
  private int notNull;

  private record Described(String name, String type) {}

  private record Workload(String name, String tables, Supplier<String> queries) {
    @Override
    public String toString() {
      return name;
    }
  }

  private static List<Workload> workloads() {
    return List.of(
        new Workload("expressions", RandomQueries.table(), new RandomQueries(SEED)::next),
        new Workload("scopes", RandomScopes.TABLES, new RandomScopes(SEED)::next));
  }

  @ParameterizedTest
  @MethodSource("workloads")
  void claimsHoldOnDuckDb(Workload workload) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:")) {
      compare(new TestProject(directory), workload, connection, DESCRIBE_ON_DUCKDB);
    }
  }

  @ParameterizedTest
  @MethodSource("workloads")
  void claimsHoldOnPostgres(Workload workload) throws SQLException {
    try (TestPostgres postgres = TestPostgres.newDatabase();
        Connection connection = postgres.connect()) {
      compare(new TestProject(directory).on(postgres), workload, connection, DESCRIBE_ON_POSTGRES);
    }
  }

  /** PostgreSQL reserves these words, and on DuckDB a column of the name comes first. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "user",
        "current_user",
        "session_user",
        "system_user",
        "current_role",
        "current_schema",
        "current_catalog",
        "current_date",
        "current_time",
        "current_timestamp",
        "localtime",
        "localtimestamp"
      })
  void tellsAValueOfTheSessionFromAColumn(String word) throws SQLException {
    String sql =
        "SELECT %1$s, \"%1$s\" AS quoted, t.%1$s AS qualified, (SELECT %1$s) AS below FROM (SELECT 1 AS \"%1$s\") AS t"
            .formatted(word);
    var project = new TestProject(directory).model("m", sql);
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:")) {
      assertThat(checked(project, sql, connection, DESCRIBE_ON_DUCKDB).subList(0, 3))
          .containsOnly(TypeKind.INT32);
    }
    try (TestPostgres postgres = TestPostgres.newDatabase();
        Connection connection = postgres.connect()) {
      assertThat(checked(project.on(postgres), sql, connection, DESCRIBE_ON_POSTGRES).subList(1, 3))
          .containsOnly(TypeKind.INT32);
    }
    assertThat(faults).isEmpty();
  }

  private List<TypeKind> checked(
      TestProject project, String sql, Connection connection, String describe) throws SQLException {
    List<Column> claimed = project.compile().models().get(0).shape().columns();
    assertThat(runs(connection, sql)).isTrue();
    check(claimed, rows(connection, describe), connection, sql);
    return claimed.stream().map(column -> column.type().kind()).toList();
  }

  private void compare(
      TestProject project, Workload workload, Connection connection, String describe)
      throws SQLException {
    project.sampleData(workload.tables());
    for (int count = 0; count < QUERIES; count++) {
      project.model("m" + count, workload.queries().get());
    }
    execute(connection, workload.tables());
    Compilation compilation = project.compile();
    Map<NodeId, Diagnostic> refusals = new HashMap<>();
    compilation.diagnostics().stream()
        .filter(each -> each.isError() || each.code() == Code.SOURCE_COLUMN_MISSING)
        .forEach(each -> refusals.put(each.subject(), each));
    for (CompiledModel model : compilation.models()) {
      String sql = model.sql().scanned().text();
      if (runs(connection, sql)) {
        ran++;
        if (refusals.containsKey(model.id())) {
          faults.add("%s: %s%n".formatted(refusals.get(model.id()).headline(), sql));
        } else if (!model.shape().open()) {
          check(model.shape().columns(), rows(connection, describe), connection, sql);
        }
      }
    }
    System.out.printf(
        Locale.ROOT,
        "%s: %s queries ran, with %s columns; %s typed, %s not null%n",
        workload,
        ran,
        columns,
        typed,
        notNull);
    assertThat(faults).isEmpty();
    // So that saying Unknown throughout does not pass.
    assertThat(ran).isGreaterThan(QUERIES / 8);
    assertThat(typed).isGreaterThan(columns * 2 / 3);
    assertThat(notNull).isGreaterThan(columns / 6);
  }

  private void check(List<Column> claimed, List<Described> real, Connection connection, String sql)
      throws SQLException {
    if (claimed.size() != real.size()) {
      faults.add("it has %s, not %s columns: %s%n".formatted(real, claimed.size(), sql));
      return;
    }
    for (int at = 0; at < real.size(); at++) {
      Column column = claimed.get(at);
      Described actual = real.get(at);
      columns++;
      typed += column.type().kind().isKnown() ? 1 : 0;
      // DuckDB numbers a repeated name.
      if (!actual.name().startsWith(column.name())
          || !agrees(column.type(), ColumnType.fromSql(actual.type()))) {
        faults.add(
            "%s, not %s %s: %s%n".formatted(actual, column.name(), column.type().label(), sql));
      }
      if (column.nullability() == Nullability.NOT_NULL) {
        notNull++;
        if (!rows(connection, "SELECT '', '' FROM probe WHERE \"" + actual.name() + "\" IS NULL")
            .isEmpty()) {
          faults.add("%s holds NULL: %s%n".formatted(actual.name(), sql));
        }
      }
    }
  }

  /** PostgreSQL forgets the digits of a computed decimal, though its values keep them. */
  private static boolean agrees(ColumnType claimed, ColumnType real) {
    TypeKind kind = claimed.kind();
    if (kind.isKnown()) {
      return kind == real.kind()
          && (claimed.precision() == 0 || real.precision() == 0 || claimed.equals(real));
    }
    return kind.family() == Family.OTHER || kind.family() == real.kind().family();
  }

  private static boolean runs(Connection connection, String sql) {
    try {
      execute(connection, "DROP TABLE IF EXISTS probe; CREATE TEMPORARY TABLE probe AS " + sql);
      return true;
    } catch (SQLException invalid) {
      return false;
    }
  }

  private static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private static List<Described> rows(Connection connection, String query) throws SQLException {
    List<Described> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      while (result.next()) {
        rows.add(new Described(result.getString(1), result.getString(2)));
      }
    }
    return rows;
  }
}
