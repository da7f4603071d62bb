package dev.rocky.plan;

import dev.rocky.compile.CompiledModel;
import dev.rocky.project.Located;
import dev.rocky.project.Strategy;
import dev.rocky.warehouse.Dialect;
import java.util.List;

/** Spells the columns that a model's sidecar names for {@link Dialect#column}. */
public record ColumnNames(CompiledModel model, Dialect dialect) {
  String of(Located<String> name) {
    return of(name.value());
  }

  public String of(String written) {
    return model.column(written, dialect);
  }

  List<String> of(List<Located<String>> names) {
    return names.stream().map(this::of).toList();
  }

  /** A filter's column is an input's, which is taken to be spelled like the output of its name. */
  Strategy.Incremental in(Strategy.Incremental strategy) {
    return new Strategy.Incremental(
        strategy.timestampColumn().with(of(strategy.timestampColumn())),
        strategy.uniqueKey(),
        strategy.lookback(),
        strategy.filterColumn().map(this::qualified),
        strategy.onSchemaChange());
  }

  private Located<String> qualified(Located<String> name) {
    int start = name.value().lastIndexOf('.') + 1;
    return name.with(
        name.value().substring(0, start) + of(name.with(name.value().substring(start))));
  }
}
