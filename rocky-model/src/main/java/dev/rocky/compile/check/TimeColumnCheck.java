package dev.rocky.compile.check;

import dev.rocky.compile.analysis.Field;
import dev.rocky.compile.analysis.type.Nullability;
import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.compile.analysis.type.TypeKind.Family;
import dev.rocky.compile.check.subject.CheckedModel;
import dev.rocky.compile.check.subject.Hints;
import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.Span;
import dev.rocky.project.Granularity;
import dev.rocky.project.Strategy;
import dev.rocky.setting.Located;
import java.util.ArrayList;
import java.util.List;

/** E020, E021, E022 and E025: a time column that cannot put each row in one partition. */
final class TimeColumnCheck {
  private TimeColumnCheck() {}

  static List<Diagnostic> inspect(CheckedModel model) {
    if (!(model.strategy() instanceof Strategy.TimeInterval strategy)) {
      return List.of();
    }
    Located<String> column = strategy.timeColumn();
    if (model.output().lacks(column.value())) {
      return List.of(model.missing(Code.TIME_COLUMN_MISSING, column, "its time column"));
    }
    return model
        .output()
        .find(column.value())
        .map(field -> inspect(field, model.span(field), strategy))
        .orElse(List.of());
  }

  private static List<Diagnostic> inspect(Field field, Span span, Strategy.TimeInterval strategy) {
    TypeKind kind = field.value().kind();
    String name = field.name();
    if (kind == TypeKind.TIME
        || (kind.family() != Family.TEMPORAL && kind.family() != Family.OTHER)) {
      String message =
          "the time column %s is %s, and not a date or timestamp"
              .formatted(name, Hints.describe(field.value().type()));
      return List.of(
          Diagnostic.of(Code.TIME_COLUMN_TYPE, span, message)
              .suggest("cast it, or name another column at " + strategy.timeColumn().span()));
    }
    List<Diagnostic> found = new ArrayList<>();
    if (field.value().nullability() == Nullability.NULLABLE) {
      found.add(
          Diagnostic.of(
                  Code.TIME_COLUMN_NULLABLE,
                  span,
                  "the time column %s can be NULL, and such a row is in no partition"
                      .formatted(name))
              .suggest(
                  "wrap it in coalesce(), or declare its source column NOT NULL in data/seed.sql"));
    }
    if (kind == TypeKind.DATE && strategy.granularity().value() == Granularity.HOUR) {
      found.add(
          Diagnostic.of(
                  Code.HOURLY_DATE_COLUMN,
                  strategy.granularity().span(),
                  "the time column %s is a date, so it has no hours".formatted(name))
              .suggest("write granularity = \"day\", or output a timestamp"));
    }
    return found;
  }
}
