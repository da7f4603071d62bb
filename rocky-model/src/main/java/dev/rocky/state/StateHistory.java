package dev.rocky.state;

import dev.rocky.diagnostic.UserError;
import dev.rocky.graph.NodeId;
import dev.rocky.state.StateTable.Field;
import dev.rocky.warehouse.catalog.LiveCatalog;
import dev.rocky.warehouse.catalog.LiveRelation;
import dev.rocky.warehouse.name.Relation;
import dev.rocky.warehouse.name.TableColumn;
import dev.rocky.warehouse.session.Rows;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Replays the rows of a state table into what is live now. */
public final class StateHistory {
  private static final List<Field> FIELDS = List.of(Field.values());

  private final Relation table;
  private final Map<ObjectKey, Rows.Row> deployed = new LinkedHashMap<>();
  private final Map<ObjectKey, Rows.Row> previous = new HashMap<>();
  private final Map<ObjectKey, Rows.Row> unfinished = new HashMap<>();
  private final Map<ObjectKey, Deployment> deployments = new LinkedHashMap<>();
  private final Map<ObjectKey, Rows.Row> claimed = new HashMap<>();
  private final Map<ObjectKey, Rows.Row> requested = new HashMap<>();
  private final List<Long> superseded = new ArrayList<>();
  private long lastSequenceNumber;

  /** The history of a table that is absent or of no use. */
  public StateHistory(Relation table) {
    this.table = table;
  }

  /** Refuses a table that is damaged, or that a newer plugin has written to. */
  public StateHistory(Relation table, Rows rows, LiveCatalog live) {
    this(table);
    checkFormat(rows);
    rows.stream()
        .sorted(Comparator.comparingLong(this::sequenceOf))
        .forEach(row -> replay(keyOf(row, live), row));
    String own = live.relation(table).map(LiveRelation::identity).orElse("");
    deployed.forEach((key, row) -> deployments.put(key, writtenIn(own, deployment(key, row))));
  }

  /**
   * A restore gives every table a new identity, the state table too. So a recorded identity counts
   * only in the state table that it was written to.
   */
  private static Deployment writtenIn(String stateTable, Deployment record) {
    String identity = record.details().identity();
    return identity.isEmpty() || identity.startsWith(stateTable + " ")
        ? record
        : record.withDetails(draft -> draft.identity = "");
  }

  /** Oldest first. */
  public Map<ObjectKey, Deployment> deployments() {
    return deployments;
  }

  /** What a deploy set out to create, and has not recorded since. */
  public Map<ObjectKey, Deployment> claims() {
    Map<ObjectKey, Deployment> claims = new HashMap<>();
    claimed.forEach((key, row) -> claims.put(key, deployment(key, row)));
    return claims;
  }

  /** The ranges of partitions that a deploy was asked for, and of which it recorded none. */
  public Map<ObjectKey, Coverage> requested() {
    Map<ObjectKey, Coverage> ranges = new HashMap<>();
    requested.forEach((key, row) -> ranges.put(key, deployment(key, row).details().pending()));
    return ranges;
  }

  /** The version of the project that deployed a live object. */
  public String versionOf(ObjectKey key) {
    return text(Objects.requireNonNull(deployed.get(key)), Field.PROJECT_VERSION);
  }

  /** When a live object was last written. */
  public Optional<Instant> timeOf(ObjectKey key) {
    Rows.Row row = deployed.get(key);
    try {
      return row == null
          ? Optional.empty()
          : Optional.of(Instant.parse(text(row, Field.RECORDED_AT)));
    } catch (DateTimeParseException e) {
      throw damaged(Objects.requireNonNull(row), Field.RECORDED_AT);
    }
  }

  public Set<ObjectKey> unfinished() {
    return unfinished.keySet();
  }

  /**
   * The rows that later rows have made needless. The row of the version before the live one is
   * kept.
   */
  public List<Long> superseded() {
    return superseded;
  }

  public long lastSequenceNumber() {
    return lastSequenceNumber;
  }

  private void checkFormat(Rows rows) {
    List<String> columns =
        TableColumn.names(rows.columns()).stream()
            .map(name -> name.toLowerCase(Locale.ROOT))
            .toList();
    int version = columns.indexOf(Field.FORMAT_VERSION.column());
    Optional<String> other =
        rows.stream()
            .limit(version < 0 ? 0 : Long.MAX_VALUE)
            .map(row -> row.text(version))
            .filter(text -> !text.matches("[1-" + StateTable.FORMAT_VERSION + "]"))
            .findFirst();
    if (other.isPresent() && other.get().matches("[1-9]\\d*")) {
      throw new UserError(
          "The state table %s has format version %s, and this plugin knows only versions up to %s. Nothing was changed. Use a newer plugin."
              .formatted(table, other.get(), StateTable.FORMAT_VERSION));
    }
    if (other.isPresent()) {
      throw damaged("a row has no valid format_version");
    }
    List<String> expected = FIELDS.stream().map(Field::column).toList();
    if (!columns.equals(expected)) {
      throw damaged("its columns are not " + String.join(", ", expected));
    }
  }

  /**
   * A row may spell a name otherwise than the catalog does now: on Snowflake, the first release
   * recorded {@code orders} for a table that the account stored as {@code ORDERS}.
   */
  private ObjectKey keyOf(Rows.Row row, LiveCatalog live) {
    NodeId.Kind kind = word(row, Field.NODE_KIND, NodeId.Kind.class);
    var recorded =
        new Relation(
            text(row, Field.OBJECT_CATALOG),
            text(row, Field.OBJECT_SCHEMA),
            text(row, Field.OBJECT_NAME));
    return live.has(recorded.schemaName())
        ? ObjectKey.of(kind, recorded, live)
        : new ObjectKey(kind, recorded);
  }

  private void replay(ObjectKey key, Rows.Row row) {
    StateRow.Event event = word(row, Field.EVENT_TYPE, StateRow.Event.class);
    lastSequenceNumber = sequenceOf(row);
    if (event == StateRow.Event.REQUESTED) {
      retire(requested, key);
      requested.put(key, row);
      return;
    }
    retire(unfinished, key);
    if (event == StateRow.Event.UNFINISHED) {
      unfinished.put(key, row);
      return;
    }
    retire(claimed, key);
    if (event == StateRow.Event.CLAIMED) {
      claimed.put(key, row);
      return;
    }
    retire(requested, key);
    Rows.Row live = deployed.get(key);
    if (live != null
        && (event == StateRow.Event.DROPPED
            || !text(live, Field.FINGERPRINT).equals(text(row, Field.FINGERPRINT)))) {
      retire(previous, key);
      previous.put(key, deployed.remove(key));
    }
    retire(deployed, key);
    if (event == StateRow.Event.DEPLOYED) {
      deployed.put(key, row);
    }
  }

  private void retire(Map<ObjectKey, Rows.Row> rows, ObjectKey key) {
    Optional.ofNullable(rows.remove(key)).map(this::sequenceOf).ifPresent(superseded::add);
  }

  private Deployment deployment(ObjectKey key, Rows.Row row) {
    if (!text(row, Field.FINGERPRINT).matches("[0-9a-f]+")) {
      throw damaged(row, Field.FINGERPRINT);
    }
    try {
      return new Deployment(
          key,
          text(row, Field.NODE_NAME),
          new Deployment.Owner(text(row, Field.PROJECT_NAME), text(row, Field.DESTINATION)),
          text(row, Field.FINGERPRINT),
          text(row, Field.DEPLOY_ID),
          DetailsJson.read(text(row, Field.DETAILS)));
    } catch (IOException | DateTimeParseException e) {
      throw damaged(row, Field.DETAILS);
    }
  }

  private <E extends Enum<E>> E word(Rows.Row row, Field field, Class<E> words) {
    try {
      return Enum.valueOf(words, text(row, field).toUpperCase(Locale.ROOT));
    } catch (IllegalArgumentException e) {
      throw damaged(row, field);
    }
  }

  private long sequenceOf(Rows.Row row) {
    try {
      return Long.parseLong(text(row, Field.SEQUENCE_NUMBER));
    } catch (NumberFormatException e) {
      throw damaged("a row has no valid sequence_number");
    }
  }

  private static String text(Rows.Row row, Field field) {
    return row.text(FIELDS.indexOf(field));
  }

  private UserError damaged(Rows.Row row, Field field) {
    return damaged(
        "the row with sequence_number " + sequenceOf(row) + " has no valid " + field.column());
  }

  private UserError damaged(String how) {
    return new UserError(
        "The state table %s is corrupt: %s. Nothing was changed. Repair it, or drop it and deploy once with -Drocky.adopt=*, which records everything anew."
            .formatted(table, how));
  }
}
