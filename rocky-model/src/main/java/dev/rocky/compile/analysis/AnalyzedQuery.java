package dev.rocky.compile.analysis;

import dev.rocky.compile.analysis.result.Column;
import dev.rocky.compile.analysis.result.Column.Spelling;
import dev.rocky.compile.analysis.result.TableShape;
import dev.rocky.compile.analysis.type.ColumnType;
import dev.rocky.compile.analysis.type.Nullability;
import dev.rocky.compile.analysis.type.Origin;
import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.compile.analysis.type.Value;
import dev.rocky.project.ModelDefinition;
import dev.rocky.project.SnapshotColumn;
import dev.rocky.project.Strategy;
import dev.rocky.sql.Range;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The output of a query, and what was seen on the way. */
public final class AnalyzedQuery {
  /** The result for a query that does not parse. */
  public static final AnalyzedQuery UNKNOWN = new AnalyzedQuery(RowType.UNKNOWN, List.of());

  private final RowType rowType;
  private final List<Finding> findings;

  AnalyzedQuery(RowType rowType, List<Finding> findings) {
    this.rowType = rowType;
    this.findings = findings;
  }

  /** The value of an expression, as a query of one column. */
  public static AnalyzedQuery of(QueryAnalyzer.AnalyzedExpression expression, Range place) {
    return new AnalyzedQuery(
        RowType.of(List.of(new Field("", Spelling.GENERATED, expression.value(), place))),
        expression.findings());
  }

  /** Its only column, or else a value that may hold any of its columns. */
  public Value value() {
    return isOpen() || fields().size() != 1 ? rowType.anyColumn() : fields().get(0).value();
  }

  public List<Field> fields() {
    return rowType.fields();
  }

  /** In the order of the text. */
  public List<Finding> findings() {
    return findings;
  }

  /** The output column of that name, in the same letter case if there is one. */
  public Optional<Field> find(String name) {
    List<Field> found = rowType.find(name);
    return found.stream()
        .filter(field -> field.name().equals(name))
        .findFirst()
        .or(() -> found.stream().findFirst());
  }

  /** Whether the output certainly has no column of that name, in any letter case. */
  public boolean lacks(String name) {
    return rowType.find(name).isEmpty() && rowType.unlisted(name) == null;
  }

  /**
   * What is known of a column that the output does not list, if the output may have such a column.
   */
  public Optional<Value> unlisted(String name) {
    return Optional.ofNullable(rowType.unlisted(name));
  }

  public boolean isOpen() {
    return rowType.isOpen();
  }

  /**
   * The output of the model: with its labels, then its surrogate keys, then what a snapshot adds.
   */
  public AnalyzedQuery completedBy(ModelDefinition model, Range whole) {
    if (model.classification().isEmpty()
        && model.surrogateKeys().isEmpty()
        && !(model.strategy().value() instanceof Strategy.Snapshot)) {
      return this;
    }
    List<Field> fields = new ArrayList<>(rowType.fields());
    Map<String, List<String>> labels = new HashMap<>();
    model
        .classification()
        .forEach(
            (name, label) -> {
              labels.computeIfAbsent(Field.key(name), key -> new ArrayList<>()).add(label.value());
              UnknownColumns rest = rowType.remainder();
              if (rest != null && rowType.find(name).isEmpty()) {
                fields.add(new Field(name, Spelling.PLAIN, rest.column(name), whole));
              }
            });
    if (!labels.isEmpty()) {
      fields.replaceAll(field -> labelled(field, labels));
    }
    RowType own = model.surrogateKeys().isEmpty() ? rowType : rowType.with(List.copyOf(fields));
    for (ModelDefinition.SurrogateKey key : model.surrogateKeys()) {
      List<Value> parts = key.columns().stream().map(name -> valueOf(own, name.value())).toList();
      Value hash = Value.computed(ColumnType.of(TypeKind.STRING), Nullability.NOT_NULL, parts);
      fields.add(labelled(new Field(key.name().value(), Spelling.PLAIN, hash, whole), labels));
    }
    if (model.strategy().value() instanceof Strategy.Snapshot snapshot) {
      RowType keyed = rowType.with(List.copyOf(fields));
      snapshot
          .added()
          .forEach(
              (column, name) -> {
                // A name that the query has too is an error of its own.
                if (fields.stream()
                    .noneMatch(field -> field.name().equalsIgnoreCase(name.value()))) {
                  fields.add(
                      labelled(
                          new Field(
                              name.value(),
                              Spelling.PLAIN,
                              valueOf(keyed, snapshot, column),
                              whole),
                          labels));
                }
              });
    }
    return new AnalyzedQuery(rowType.with(fields), findings);
  }

  private static Value valueOf(RowType query, Strategy.Snapshot snapshot, SnapshotColumn column) {
    List<Value> time =
        snapshot.updatedAt().stream().map(name -> valueOf(query, name.value())).toList();
    List<Value> keyAndTime =
        Stream.concat(
                snapshot.uniqueKey().stream().map(name -> valueOf(query, name.value())),
                time.stream())
            .toList();
    ColumnType timestamp = ColumnType.of(TypeKind.TIMESTAMP);
    return switch (column) {
      case VALID_FROM, UPDATED_AT -> Value.computed(timestamp, Nullability.NOT_NULL, time);
      case VALID_TO ->
          Value.computed(
              timestamp,
              snapshot.validToCurrent().isPresent() ? Nullability.UNKNOWN : Nullability.NULLABLE,
              time);
      case SCD_ID ->
          Value.computed(ColumnType.of(TypeKind.STRING), Nullability.NOT_NULL, keyAndTime);
      case IS_CURRENT ->
          Value.computed(ColumnType.of(TypeKind.BOOLEAN), Nullability.NOT_NULL, List.of());
      // dbt's tables have this flag as text.
      case IS_DELETED ->
          Value.computed(
              snapshot.names().values().stream()
                      .anyMatch(name -> name.value().equalsIgnoreCase("dbt_is_deleted"))
                  ? ColumnType.UNKNOWN
                  : ColumnType.of(TypeKind.BOOLEAN),
              Nullability.NOT_NULL,
              List.of());
    };
  }

  private static Value valueOf(RowType rowType, String name) {
    List<Field> found = rowType.find(name);
    Value value = found.isEmpty() ? rowType.unlisted(name) : found.get(0).value();
    return value == null ? Value.UNKNOWN : value;
  }

  private static Field labelled(Field field, Map<String, List<String>> labels) {
    List<String> own = labels.get(Field.key(field.name()));
    if (own == null) {
      return field;
    }
    List<String> all =
        Stream.concat(own.stream(), field.value().classification().stream()).toList();
    return field.with(field.value().classified(all));
  }

  public TableShape shape() {
    List<Column> columns = new ArrayList<>(rowType.fields().size());
    for (Field field : rowType.fields()) {
      Value value = field.value().materialized();
      columns.add(
          new Column(
              field.name(),
              field.spelling(),
              value.type(),
              value.nullability(),
              value.lineage(),
              value.classification(),
              value.functions()));
    }
    UnknownColumns rest = rowType.remainder();
    return new TableShape(
        List.copyOf(columns), rest != null, rest == null ? List.of() : rest.tables());
  }

  /** A table's columns as the output of a query at that place. */
  public static AnalyzedQuery of(TableShape shape, Range place) {
    return new AnalyzedQuery(
        RowType.of(new Origin(Origin.Kind.MODEL, "", "*"), shape, place), List.of());
  }
}
