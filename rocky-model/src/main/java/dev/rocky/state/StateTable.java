package dev.rocky.state;

import static java.util.stream.Collectors.joining;

import dev.rocky.project.Strategy;
import dev.rocky.warehouse.change.Change;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.dialect.PortableType;
import dev.rocky.warehouse.name.Relation;
import dev.rocky.warehouse.name.SchemaName;
import dev.rocky.warehouse.name.TableColumn;
import dev.rocky.warehouse.session.DeployLock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** The statements on a state table. Plain inserts and one select work on every warehouse. */
public record StateTable(Dialect dialect, SchemaName schema) {
  static final int FORMAT_VERSION = 2;

  private static final int ROWS_IN_A_STATEMENT = 500;

  /** The columns, in order. */
  enum Field {
    FORMAT_VERSION,
    SEQUENCE_NUMBER,
    EVENT_TYPE,
    NODE_KIND,
    NODE_NAME,
    OBJECT_CATALOG,
    OBJECT_SCHEMA,
    OBJECT_NAME,
    FINGERPRINT,
    PROJECT_NAME,
    PROJECT_VERSION,
    DESTINATION,
    DEPLOY_ID,
    RECORDED_AT,
    DETAILS;

    String column() {
      return name().toLowerCase(Locale.ROOT);
    }

    private PortableType type() {
      return this == FORMAT_VERSION || this == SEQUENCE_NUMBER
          ? PortableType.BIGINT
          : PortableType.TEXT;
    }
  }

  public Relation name() {
    return schema.relation(DeployIdentity.STATE_TABLE);
  }

  /** Whether a name is that of this table or of the lock's, which lies beside it. */
  public boolean isOwnTable(Relation place) {
    return place.schema().equalsIgnoreCase(schema.schema())
        && Stream.of(name().name(), DeployLock.TABLE).anyMatch(place.name()::equalsIgnoreCase);
  }

  public Change create() {
    return new Change.CreateTable(
        name(),
        Stream.of(Field.values())
            .map(
                field ->
                    new TableColumn(dialect.fold(field.column()), dialect.typeName(field.type())))
            .toList());
  }

  public String selectAll() {
    return "SELECT * FROM " + dialect.render(name());
  }

  /** Fails exactly when the user may not write. */
  public String insertNothing() {
    return "INSERT INTO " + dialect.render(name()) + " " + selectAll() + " WHERE 1 = 0";
  }

  public List<String> insert(List<StateRow> rows, DeployIdentity deploy, LongSupplier sequence) {
    String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    List<String> tuples =
        rows.stream().map(row -> tuple(row, sequence.getAsLong(), deploy, now)).toList();
    return inChunks("INSERT INTO " + dialect.render(name()) + " VALUES ", tuples, "");
  }

  public List<String> delete(List<Long> sequenceNumbers) {
    String column = dialect.identifier(Field.SEQUENCE_NUMBER.column());
    return inChunks(
        "DELETE FROM " + dialect.render(name()) + " WHERE " + column + " IN (",
        sequenceNumbers.stream().map(String::valueOf).toList(),
        ")");
  }

  private String tuple(StateRow row, long sequence, DeployIdentity deploy, String now) {
    Deployment deployment = row.deployment();
    Relation object = deployment.key().relation();
    return Stream.of(
            row.event().label(),
            deployment.key().kind().label(),
            deployment.name(),
            object.catalog(),
            object.schema(),
            object.name(),
            deployment.fingerprint(),
            deployment.owner().project(),
            deploy.version(),
            deployment.owner().destination(),
            deployment.build(),
            now)
        .map(dialect::literal)
        .collect(
            joining(
                ", ",
                "(" + FORMAT_VERSION + ", " + sequence + ", ",
                ", " + details(row, deploy) + ")"));
  }

  /** The row commits with its table, so the warehouse adds what only the new table can tell. */
  private String details(StateRow row, DeployIdentity deploy) {
    Deployment deployment = row.deployment();
    String json =
        row.event().hasDetails() ? DetailsJson.write(deployment.details(), deploy.commit()) : "";
    Optional<String> field =
        row.event() == StateRow.Event.DEPLOYED ? measured(deployment) : Optional.empty();
    return field
        .map(sql -> "'{' || coalesce(" + sql + ", '') || " + dialect.literal(json.substring(1)))
        .orElseGet(() -> dialect.literal(json));
  }

  /** An expression for one more field of the details, with its comma. */
  private Optional<String> measured(Deployment deployment) {
    Relation table = deployment.key().relation();
    if (!deployment.node().isModel()
        || deployment.details().strategy().equals(new Strategy.View().type())) {
      return Optional.empty();
    }
    return dialect
        .identityOf(name())
        .flatMap(own -> dialect.identityOf(table).map(its -> own + " || ' ' || " + its))
        .map(sql -> field("identity", sql));
  }

  private static String field(String name, String value) {
    return "'\"" + name + "\":\"' || " + value + " || '\",'";
  }

  private static List<String> inChunks(String opening, List<String> items, String closing) {
    List<String> statements = new ArrayList<>();
    for (int from = 0; from < items.size(); from += ROWS_IN_A_STATEMENT) {
      List<String> chunk = items.subList(from, Math.min(items.size(), from + ROWS_IN_A_STATEMENT));
      statements.add(opening + String.join(", ", chunk) + closing);
    }
    return statements;
  }
}
