package dev.rocky.testing.local;

import dev.rocky.diagnostic.Progress;
import dev.rocky.graph.NodeId;
import dev.rocky.project.Project;
import dev.rocky.sql.SqlName;
import dev.rocky.testing.cases.TestContext;
import dev.rocky.testing.result.TestResult;
import dev.rocky.testing.result.Verdict;
import dev.rocky.warehouse.Warehouse;
import dev.rocky.warehouse.name.Relation;
import dev.rocky.warehouse.name.TableColumn;
import dev.rocky.warehouse.session.Database;
import java.util.List;
import java.util.Optional;

/** A throwaway database that stands in for one target while its tests run. */
interface LocalEngine extends AutoCloseable {

  /** Whether the engine is another product than the target, so that SQL is translated for it. */
  boolean isForeign();

  /** Takes changes that are written in the target's SQL. */
  Warehouse warehouse();

  Database database();

  TestContext context();

  /** Loads the sample data and the seeds, and gives a result for each that failed. */
  List<TestResult> loadSources(Project project, Progress console);

  /** The columns of a query in the target's SQL, with the engine's names for their types. */
  List<TableColumn> describe(String query);

  /** A place for a table that a unit test makes and rolls back. */
  Relation scratchTable(String name);

  /** Why an error in a query over this node skips a test instead of failing it, if it does. */
  Optional<String> skipReason(String error, NodeId node, String query);

  /** Why a source cannot be read here, if it cannot. */
  Optional<String> missingSample(SqlName source);

  /** The verdict on a test whose query failed with this error. */
  default Verdict verdict(String error, NodeId node, String query) {
    return skipReason(error, node, query)
        .map(Verdict::skipped)
        .orElseGet(() -> Verdict.failed(Verdict.withoutEcho(error)));
  }

  @Override
  void close();
}
