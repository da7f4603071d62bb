package dev.rocky.plan.ownership;

import dev.rocky.compile.cache.Digest;
import dev.rocky.compile.result.CompiledNode;
import dev.rocky.compile.result.CompiledSeed;
import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.graph.NodeId;
import dev.rocky.plan.step.TargetReader;
import dev.rocky.project.Hook;
import dev.rocky.project.seed.SeedTable;
import dev.rocky.state.Deployment;
import dev.rocky.warehouse.catalog.LiveCatalog;
import dev.rocky.warehouse.catalog.LiveRelation;
import dev.rocky.warehouse.name.Relation;
import dev.rocky.warehouse.name.TableColumn;
import dev.rocky.warehouse.session.Rows;
import dev.rocky.warehouse.session.WarehouseException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks at a live table's rows, to tell whether replacing it loses any. A failed query means that
 * it may.
 */
public record LiveRows(CompiledTarget target, LiveCatalog live, TargetReader reader) {
  /** Among a seed's recorded inputs, the number of rows that the load and its hooks left. */
  public static final String LOADED = "rows";

  /** Beside {@link #LOADED}, the checksum of those rows, where the warehouse gives one. */
  public static final String CHECKSUM = "checksum";

  /** Limits the comparison, which holds the table in memory. */
  private static final long MOST_COMPARED_VALUES = 2_000_000;

  private static final Pattern TEXT_TYPE = Pattern.compile("(?i).*(char|text|string).*");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,4})?");
  private static final Pattern TIME =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\d)(?:[ T](\\d\\d:\\d\\d)(?::(\\d\\d)(?:\\.(\\d*?)0*)?)?)?(?:Z| UTC| ?\\+00(?::?00)?)?");

  /** Whether a seed's table no longer has the rows that the recorded load left. */
  public boolean differFrom(Deployment load, Relation table) {
    Map<String, String> left = load.details().inputs();
    if (left.containsKey(LOADED) && !count(table).equals(left.get(LOADED))) {
      return true;
    }
    return left.containsKey(CHECKSUM)
        && target
            .dialect()
            .checksumQuery(table)
            .flatMap(this::query)
            .filter(rows -> rows.first().equals(left.get(CHECKSUM)))
            .isEmpty()
        && !isWrittenByOtherHooks(load.node(), table);
  }

  /** Such a hook runs after the checksum was taken, and its work is the project's own. */
  private boolean isWrittenByOtherHooks(NodeId seed, Relation table) {
    return target.nodes().values().stream()
        .filter(node -> !node.id().equals(seed))
        .flatMap(LiveRows::hooksOf)
        .anyMatch(hook -> hook.on("rocky_this").writesTo(table.name()));
  }

  private static Stream<Hook> hooksOf(CompiledNode node) {
    return node.match(
        function -> Stream.empty(),
        model -> model.definition().hooks().all(),
        seed ->
            Stream.concat(
                seed.definition().preHook().stream(), seed.definition().postHook().stream()));
  }

  /** Empty text if the query fails. */
  private String count(Relation table) {
    return query("SELECT COUNT(*) FROM " + target.dialect().render(table))
        .map(Rows::first)
        .orElse("");
  }

  boolean isReadableTable(Relation table) {
    return live.is(table, LiveRelation.Kind.TABLE)
        && query(target.warehouse().anyRowQuery(table)).isPresent();
  }

  public boolean isEmptyTable(Relation table) {
    return live.is(table, LiveRelation.Kind.TABLE)
        && query(target.warehouse().anyRowQuery(table)).filter(Rows::isEmpty).isPresent();
  }

  /** Whether the table has the file's columns and rows, in any order. */
  boolean areThoseOf(CompiledSeed seed, Relation table) {
    SeedTable file = seed.table().orElseThrow();
    List<TableColumn> columns = live.columns(table);
    String from = " FROM " + target.dialect().render(table);
    return live.is(table, LiveRelation.Kind.TABLE)
        && columns.size() == file.columns().size()
        && IntStream.range(0, columns.size())
            .allMatch(at -> columns.get(at).name().equalsIgnoreCase(file.columns().get(at).name()))
        && (long) columns.size() * file.rows().size() <= MOST_COMPARED_VALUES
        && count(table).equals(String.valueOf(file.rows().size()))
        && query("SELECT *" + from)
            .filter(rows -> hashes(rows.values(), columns).equals(hashes(file.rows(), columns)))
            .isPresent();
  }

  private static List<String> hashes(
      Iterable<List<@Nullable String>> rows, List<TableColumn> columns) {
    List<Boolean> texts =
        columns.stream().map(column -> TEXT_TYPE.matcher(column.type()).matches()).toList();
    List<String> hashes = new ArrayList<>();
    for (List<@Nullable String> row : rows) {
      var digest = new Digest();
      for (int at = 0; at < row.size(); at++) {
        String value = row.get(at);
        digest.add(value == null ? "" : "=" + (texts.get(at) ? value : canonical(value)));
      }
      hashes.add(digest.hex());
    }
    Collections.sort(hashes);
    return hashes;
  }

  /**
   * One spelling for a number, a truth value or a time, which files and drivers each write their
   * own way.
   */
  private static String canonical(String value) {
    if (NUMBER.matcher(value).matches()) {
      return new BigDecimal(value).stripTrailingZeros().toString();
    }
    Matcher time = TIME.matcher(value);
    if (time.matches()) {
      return String.join(
          " ",
          time.group(1),
          Objects.toString(time.group(2), "00:00"),
          Objects.toString(time.group(3), "00"),
          Objects.toString(time.group(4), ""));
    }
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "t", "true" -> "1";
      case "f", "false" -> "0";
      default -> value;
    };
  }

  /** Empty if the query fails. */
  public Optional<Rows> query(String sql) {
    try {
      return Optional.of(reader.query(target, sql));
    } catch (WarehouseException e) {
      return Optional.empty();
    }
  }
}
