package dev.rocky.compile.check;

import dev.rocky.compile.analysis.Field;
import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.compile.analysis.type.Value;
import dev.rocky.compile.check.subject.CheckedModel;
import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.Span;
import dev.rocky.project.Strategy;
import dev.rocky.setting.Located;
import dev.rocky.sql.Range;
import dev.rocky.sql.token.Marker;
import dev.rocky.sql.tree.Query;
import java.util.List;
import java.util.Optional;

/** E046: the incremental filter has no safe place, or no meaning. */
final class IncrementalCheck {
  private IncrementalCheck() {}

  static List<Diagnostic> inspect(CheckedModel model) {
    List<Marker> markers = model.input().facts().markers();
    if (markers.isEmpty() && !(model.strategy() instanceof Strategy.Incremental)) {
      return List.of();
    }
    Optional<Marker> marker =
        markers.stream().filter(each -> each.kind() == Marker.Kind.INCREMENTAL_FILTER).findFirst();
    if (!(model.strategy() instanceof Strategy.Incremental strategy)) {
      return model.strategy() instanceof Strategy.Unusable
          ? List.of()
          : marker.map(each -> misplaced(model, each)).stream().toList();
    }
    Located<String> column = strategy.timestampColumn();
    if (model.output().lacks(column.value())) {
      return List.of(model.missing(Code.INCREMENTAL_FILTER_PLACE, column, "its timestamp_column"));
    }
    return marker.isPresent() ? List.of() : unplaceable(model, column.value()).stream().toList();
  }

  private static Diagnostic misplaced(CheckedModel model, Marker marker) {
    String message =
        "@incremental_filter needs the incremental strategy, but %s is %s"
            .formatted(model.name(), model.strategy().type());
    return Diagnostic.of(Code.INCREMENTAL_FILTER_PLACE, model.input().span(marker.range()), message)
        .suggest(
            "set [strategy] type = \"incremental\" with a timestamp_column, or remove the marker");
  }

  /** Without a marker the filter goes around the query, which must then not change its rows. */
  private static Optional<Diagnostic> unplaceable(CheckedModel model, String column) {
    Optional<Diagnostic> limited =
        model
            .tree()
            .flatMap(IncrementalCheck::limit)
            .map(
                range ->
                    Diagnostic.of(
                        Code.INCREMENTAL_FILTER_PLACE,
                        model.input().span(range),
                        "new rows cannot be picked out after this limit"));
    Optional<Field> field = model.output().find(column);
    Optional<Value> value = field.map(Field::value).or(() -> model.output().unlisted(column));
    boolean computed =
        value
            .filter(each -> each.kind() != TypeKind.INVALID)
            .filter(each -> each.form() != Value.Form.COPIED && each.form() != Value.Form.UNKNOWN)
            .isPresent();
    Span span = field.map(model::span).orElse(model.definition().strategy().span());
    String message =
        "new rows cannot be picked out by %s, which is not copied straight from one table"
            .formatted(column);
    String hint =
        model.tokens().indexes().anyMatch(at -> model.tokens().is(at, "GROUP"))
            ? "set a unique_key and " + PartialTotalCheck.WHOLE_GROUPS
            : "write WHERE @incremental_filter where the query reads its input";
    return limited
        .or(
            () ->
                computed
                    ? Optional.of(Diagnostic.of(Code.INCREMENTAL_FILTER_PLACE, span, message))
                    : Optional.empty())
        .map(error -> error.suggest(hint));
  }

  private static Optional<Range> limit(Query query) {
    if (query instanceof Query.With with) {
      return limit(with.body());
    }
    return query instanceof Query.Ordered ordered
        ? Optional.ofNullable(ordered.limit()).or(() -> limit(ordered.body()))
        : Optional.empty();
  }
}
