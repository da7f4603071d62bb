package dev.rocky.testing;

import dev.rocky.compile.CompiledModel;
import dev.rocky.compile.analysis.Column;
import dev.rocky.compile.analysis.ColumnType;
import dev.rocky.compile.analysis.Nullability;
import dev.rocky.compile.analysis.TableShape;
import dev.rocky.compile.check.ContractCheck;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.warehouse.WarehouseException;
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
              .site()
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
