package dev.rocky.compile.check.project;

import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.Span;
import dev.rocky.project.ModelDefinition;
import dev.rocky.project.ModelMetadata;
import dev.rocky.project.Strategy;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.dialect.TableSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** E512 and I502: grants, indexes and layout that a warehouse refuses or has no place for. */
record TableSettingsCheck(Dialect dialect) {

  List<Diagnostic> inspect(ModelDefinition model) {
    ModelMetadata metadata = model.metadata();
    if (metadata.grants().isEmpty()
        && metadata.indexes().isEmpty()
        && metadata.layout().values().isEmpty()) {
      return List.of();
    }
    TableSyntax syntax = dialect.tableSyntax();
    Strategy strategy = model.strategy().value();
    boolean table = !(strategy instanceof Strategy.View || strategy instanceof Strategy.Ephemeral);
    List<Diagnostic> found = new ArrayList<>();
    // A default would get this notice once for each model that it serves.
    metadata
        .grants()
        .filter(grants -> !syntax.hasGrants() && grants.span().file().equals(model.settingsFile()))
        .ifPresent(
            grants ->
                found.add(
                    leftOut(
                        grants.span(), dialect.displayName() + " has no roles, so grants are")));
    if (!syntax.hasIndexes() && !metadata.indexes().isEmpty()) {
      found.add(
          leftOut(
              metadata.indexes().get(0).columns().get(0).span(),
              "indexes are made on PostgreSQL and DuckDB only, so this one is"));
    }
    metadata
        .layout()
        .values()
        .forEach(
            (key, values) -> {
              if (!table || !syntax.layoutKeys().contains(key)) {
                found.add(
                    leftOut(
                        values.get(0).span(),
                        (table ? dialect.displayName() : "the strategy " + strategy.type())
                            + " has no place for "
                            + key
                            + ", so it is"));
              }
            });
    syntax
        .review(metadata.layout())
        .filter(refusal -> table)
        .ifPresent(
            refusal ->
                found.add(
                    Diagnostic.of(
                            Code.WAREHOUSE_REFUSAL,
                            metadata.layout().values().values().iterator().next().get(0).span(),
                            refusal.message())
                        .suggest(Objects.requireNonNull(refusal.suggestion()))));
    return found;
  }

  private static Diagnostic leftOut(Span place, String subject) {
    return Diagnostic.of(Code.IGNORED_SETTING, place, subject + " left out");
  }
}
