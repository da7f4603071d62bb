package dev.rocky.warehouse.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.rocky.project.Strategy;
import dev.rocky.sql.SqlSyntax;
import dev.rocky.sql.token.Tokens;
import dev.rocky.warehouse.name.Relation;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.CharUtils;

/** What a {@link Dialect} does unless it says otherwise. */
public final class StandardSql {
  static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
  static final WordList VOLATILE = new WordList(StandardSql.class, "volatile.txt");

  /** Only the last part of a column's name can be quoted. */
  private static final Pattern DOT_OUTSIDE_QUOTES = Pattern.compile("\\.(?=[^\"]*$|[^\"]*\".+\"$)");

  private static final Set<String> AFTER_ORDER =
      Set.of("LIMIT", "OFFSET", "FETCH", "FOR", "SETTINGS", "FORMAT", "|>");

  private static final String NULL_IN_KEY = "_dbt_utils_surrogate_key_null_";

  private StandardSql() {}

  public static boolean isPlain(String name) {
    for (int at = 0; at < name.length(); at++) {
      char each = name.charAt(at);
      if (!CharUtils.isAsciiAlpha(each)
          && each != '_'
          && (at == 0 || !CharUtils.isAsciiNumeric(each))) {
        return false;
      }
    }
    return !name.isEmpty();
  }

  /**
   * Whether the last clause is an {@code ORDER BY}, which many warehouses would ignore in a
   * subquery.
   */
  static boolean endsInOrder(String query, SqlSyntax syntax) {
    Tokens tokens = Tokens.of(query, syntax);
    boolean ordered = false;
    for (int at = 0; at < tokens.size(); at = tokens.after(at)) {
      ordered = tokens.is(at, "ORDER") || (ordered && !AFTER_ORDER.contains(tokens.key(at)));
    }
    return ordered;
  }

  static String withSurrogateKeys(Dialect dialect, String query, Map<String, List<String>> keys) {
    if (keys.isEmpty()) {
      return query;
    }
    var selectList = new StringJoiner(", ").add("*");
    keys.forEach(
        (name, columns) ->
            selectList.add(hash(dialect, columns) + " AS " + dialect.identifier(name)));
    return dialect.selectFrom(
        selectList.toString(), query, dialect.identifier("__rocky_keyed"), "");
  }

  private static String hash(Dialect dialect, List<String> columns) {
    List<String> parts = columns.stream().map(column -> keyPart(dialect, column)).toList();
    return "CAST("
        + dialect.md5(joinedKey(dialect, parts))
        + " AS "
        + dialect.typeName(PortableType.TEXT)
        + ")";
  }

  /** A column as the text that goes into a surrogate key. */
  public static String keyPart(Dialect dialect, String column) {
    return "COALESCE(CAST(%s AS %s), %s)"
        .formatted(
            dialect.column(column),
            dialect.typeName(PortableType.TEXT),
            dialect.literal(NULL_IN_KEY));
  }

  public static String joinedKey(Dialect dialect, List<String> parts) {
    return dialect.concat(
        parts.stream().flatMap(part -> Stream.of(dialect.literal("-"), part)).skip(1).toList());
  }

  static String incrementalFilter(Dialect dialect, Relation target, Strategy.Incremental strategy) {
    return pastNewest(dialect, filterColumn(dialect, strategy), target, strategy);
  }

  /** The plain filter stays, since a shift backwards makes it take in late rows. */
  static String shiftedFilter(
      Dialect dialect, Relation target, Strategy.Incremental strategy, String time) {
    return "(%s OR %s)"
        .formatted(
            incrementalFilter(dialect, target, strategy),
            pastNewest(dialect, time, target, strategy));
  }

  /**
   * Starts at a timestamp that the table has, which is a group's edge whatever the groups' length.
   * If the lookback reaches past them all, every row is read.
   */
  static String wholeGroupsFilter(Dialect dialect, Relation target, Strategy.Incremental strategy) {
    String table = dialect.render(target);
    String time = dialect.column(strategy.timestampColumn().value());
    String reached =
        strategy
            .lookback()
            .map(
                amount ->
                    " WHERE rocky_built.%s <= (SELECT %s FROM %s AS rocky_all)"
                        .formatted(
                            time, dialect.minus("MAX(rocky_all." + time + ")", amount), table))
            .orElse("");
    String edge =
        "(SELECT MAX(rocky_built.%s) FROM %s AS rocky_built%s)".formatted(time, table, reached);
    return "(%1$s >= %2$s OR %2$s IS NULL)".formatted(filterColumn(dialect, strategy), edge);
  }

  private static String filterColumn(Dialect dialect, Strategy.Incremental strategy) {
    String column = strategy.filterColumn().orElse(strategy.timestampColumn()).value();
    return Stream.of(DOT_OUTSIDE_QUOTES.split(column)).map(dialect::column).collect(joining("."));
  }

  static String filteredOutside(
      Dialect dialect, String query, Relation target, Strategy.Incremental strategy) {
    String column = dialect.column(strategy.timestampColumn().value());
    return dialect.selectFrom(
        "*", query, "rocky_rows", "WHERE " + pastNewest(dialect, column, target, strategy));
  }

  /**
   * The table has an alias, or a column that it lacks would be taken from the outer query. A table
   * with no timestamp at all, like an empty one, has no newest row to be past.
   */
  private static String pastNewest(
      Dialect dialect, String column, Relation target, Strategy.Incremental strategy) {
    String table = dialect.render(target);
    String newest = "MAX(rocky_built." + dialect.column(strategy.timestampColumn().value()) + ")";
    String bound = strategy.lookback().map(amount -> dialect.minus(newest, amount)).orElse(newest);
    return ("(%1$s > (SELECT %2$s FROM %3$s AS rocky_built)"
            + " OR (%1$s IS NOT NULL AND (SELECT %4$s FROM %3$s AS rocky_built) IS NULL)"
            + " OR NOT EXISTS (SELECT 1 FROM %3$s))")
        .formatted(column, bound, table, newest);
  }

  static List<WarehouseFinding> overlongNames(Dialect dialect, Relation name) {
    List<WarehouseFinding> found = new ArrayList<>();
    for (String part : name.parts()) {
      if (part.getBytes(UTF_8).length > dialect.maxNameLength()) {
        found.add(
            WarehouseFinding.refusal(
                WarehouseFinding.Part.TARGET,
                "%s takes names of at most %s bytes, and %s is longer"
                    .formatted(dialect.displayName(), dialect.maxNameLength(), part),
                "choose a shorter name"));
      }
    }
    return found;
  }
}
