package dev.rocky.testing.local;

import dev.rocky.compile.analysis.result.Column;
import dev.rocky.compile.analysis.result.TableShape;
import dev.rocky.compile.analysis.type.ColumnType;
import dev.rocky.compile.analysis.type.Nullability;
import dev.rocky.compile.check.contract.ContractCheck;
import dev.rocky.compile.result.CompiledModel;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.testing.result.Verdict;
import dev.rocky.warehouse.session.WarehouseException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Holds a contract to the columns, and the NULLs, that the local engine really built. */
record BuiltContract(CompiledModel model, LocalBuild build) {
  static final String NAME = "contract";

  Verdict run() {
    String rows = build.select(model);
    try {
      var built = build.engine().describe(rows);
      List<String> hasNulls =
          build
              .context()
              .session()
              .query("SELECT COUNT(COLUMNS(*)) < COUNT(*) FROM (\n" + rows + "\n)")
              .stream()
              .flatMap(row -> IntStream.range(0, built.size()).mapToObj(row::text))
              .toList();
      List<Column> columns = new ArrayList<>();
      for (var column : built) {
        Nullability nulls =
            Boolean.parseBoolean(hasNulls.get(columns.size()))
                ? Nullability.NULLABLE
                : Nullability.NOT_NULL;
        columns.add(Column.of(column.name(), ColumnType.fromSql(column.type()), nulls));
      }
      String broken =
          ContractCheck.inspectBuilt(model.definition(), TableShape.of(columns)).stream()
              .filter(Diagnostic::isError)
              .map(Diagnostic::headline)
              .collect(Collectors.joining("\n"));
      return broken.isEmpty()
          ? Verdict.PASSED
          : Verdict.failed("the built columns break it:\n" + broken);
    } catch (WarehouseException e) {
      return Verdict.failed(e.getMessage());
    }
  }
}
