package dev.rocky.warehouse.dialect;

import static java.util.stream.Collectors.joining;

import dev.rocky.project.Strategy;
import dev.rocky.sql.ExactName;
import dev.rocky.sql.SqlSyntax;
import dev.rocky.warehouse.name.Relation;
import dev.rocky.warehouse.name.SchemaName;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * How one warehouse spells SQL, and what it can do. It is pure: it needs no connection, credential
 * or environment variable. The defaults are standard SQL.
 */
public interface Dialect {
  /** Such as "PostgreSQL". */
  String displayName();

  SqlSyntax syntax();

  QuerySemantics semantics();

  boolean can(Capability capability);

  /** The catalog that the adapter's settings name, if they are known. */
  default Optional<String> catalog() {
    return Optional.empty();
  }

  /**
   * The schema that an unqualified name most likely means. It serves to match names and to lay out
   * local tests. A role may have another, so a {@link Relation} is never filled in with it.
   */
  default Optional<String> usualSchema() {
    return Optional.empty();
  }

  /** Whether the warehouse's own list has a function of this name, of any kind. */
  boolean isBuiltIn(String function);

  /** What the warehouse's catalog says of a built-in. */
  BuiltIn builtIn(String function);

  /** The built-ins, in upper case, whose first argument is a date part or a type, and no value. */
  default Set<String> keywordFirstFunctions() {
    return semantics().has(QuerySemantics.Trait.DATE_PART_FIRST)
        ? Set.of("EXTRACT", "DATEADD", "DATEDIFF", "TIMESTAMPADD", "TIMESTAMPDIFF")
        : Set.of("EXTRACT");
  }

  /** Whether the built-in reads the clock, a random source or the session. */
  default boolean isVolatile(String function) {
    return StandardSql.VOLATILE.contains(function);
  }

  /** Whether a query that reads no table may call functions which others may not. */
  default boolean hasLeaderOnlyFunctions() {
    return false;
  }

  /** Whether the word needs quotes to be a name. */
  boolean isReserved(String word);

  /**
   * An expression for a table's {@code LiveRelation.identity}, where the warehouse has one that
   * outlasts a restart.
   */
  default Optional<String> identityOf(Relation table) {
    return Optional.empty();
  }

  /**
   * A query for one value that any change to a table's rows alters, and their order does not. The
   * warehouse works it out, because a driver's text of a value may differ between machines.
   */
  default Optional<String> checksumQuery(Relation table) {
    return Optional.empty();
  }

  /** The bytes of a view's query that the state can keep, or 0 where no view has to be restored. */
  default int longestRecordedView() {
    return 0;
  }

  /** In bytes. */
  int maxNameLength();

  /** The name that the warehouse stores for one written without quotes. */
  default String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** Exactly this name, such as one read from the catalog or from a file's header. */
  default String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /**
   * What a user's unquoted name means, quoted only if it could not be written bare. An {@link
   * ExactName} stays as it is.
   */
  default String identifier(String name) {
    return (StandardSql.isPlain(name) && !isReserved(name)) || ExactName.is(name)
        ? name
        : quote(fold(name));
  }

  /** As {@link #identifier}, but a name between double quotes is meant exactly. */
  default String column(String name) {
    return name.matches("\".+\"") ? quote(name.substring(1, name.length() - 1)) : identifier(name);
  }

  /** A string constant. */
  default String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** The user's SQL, spelled so that the warehouse reads each of its strings as it is written. */
  default String keepingStrings(String sql) {
    return sql;
  }

  /** A constant that compares with a date or a timestamp, such as a window's bound. */
  default String timeLiteral(LocalDateTime time) {
    return literal(StandardSql.TIME.format(time));
  }

  /** Whether a time is from the start up to, but not including, the end. */
  default String within(String time, LocalDateTime start, LocalDateTime end) {
    return "%1$s >= %2$s AND %1$s < %3$s".formatted(time, timeLiteral(start), timeLiteral(end));
  }

  /**
   * A part of a date or timestamp as a number, in the time zone that {@link #timeLiteral} means.
   *
   * @param part {@code YEAR}, {@code MONTH}, {@code DAY} or {@code HOUR}
   */
  default String timePart(String part, String time) {
    return "EXTRACT(" + part + " FROM " + inUtc(time) + ")";
  }

  /** A date or timestamp expression, moved so that dropping its offset leaves the time in UTC. */
  default String inUtc(String time) {
    return time;
  }

  /** The time of the statement. */
  default String now() {
    return "CURRENT_TIMESTAMP";
  }

  /** A table or view. */
  default String render(Relation relation) {
    boolean needsSchema = relation.schema().isEmpty() && !relation.catalog().isEmpty();
    Relation complete =
        needsSchema
            ? new Relation(relation.catalog(), usualSchema().orElse(""), relation.name())
            : relation;
    var name = new StringJoiner(".");
    for (String part : complete.parts()) {
      name.add(identifier(part));
    }
    return name.toString();
  }

  default String render(SchemaName schema) {
    return schema.relation("").parts().stream().map(this::identifier).collect(joining("."));
  }

  /** A function, in a call or a statement. */
  default String renderFunction(Relation function) {
    return render(function);
  }

  /** One overload, as {@code DROP} and {@code GRANT} name it. */
  default String renderSignature(Relation function, List<String> types) {
    return renderFunction(function) + "(" + String.join(", ", types) + ")";
  }

  /** The name under which the catalog lists what {@link #render} spells. */
  default Relation stored(Relation relation) {
    return relation.map(this::fold);
  }

  /** The name under which the catalog lists what {@link #renderFunction} spells. */
  default Relation storedFunction(Relation function) {
    Relation stored = stored(function);
    return new Relation(
        stored.catalog(),
        ExactName.is(function.schema()) ? function.schema() : stored.schema(),
        ExactName.is(function.name()) ? function.name() : stored.name());
  }

  default String typeName(PortableType type) {
    return type == PortableType.TEXT ? "VARCHAR" : type.name();
  }

  /**
   * The type that a value has when a call passes it to an argument of the declared type. Empty if a
   * number keeps its own.
   */
  default Optional<String> argumentType(String declared) {
    return Optional.of(declared);
  }

  /** DuckDB's name for a type of this warehouse, for local tests. An unknown name is kept. */
  String localType(String type);

  /** A statement that copies a table without copying its rows, where the warehouse has one. */
  default Optional<String> cloneTable(Relation table, Relation copy) {
    return Optional.empty();
  }

  /** A call of a table function, as it follows {@code FROM}. */
  default String tableCall(String call) {
    return call;
  }

  /** Numbers rows from 1, in the order in which they come. */
  default String rowNumber() {
    return "ROW_NUMBER() OVER ()";
  }

  default String array(List<String> items) {
    return "ARRAY[" + String.join(", ", items) + "]";
  }

  /** A value with fields, in the map's order. */
  default String struct(Map<String, String> sqlByField) {
    return "ROW(" + String.join(", ", sqlByField.values()) + ")";
  }

  /**
   * A query for the name and the type of each field of a named type, in order. Empty if the
   * warehouse has no such types, and casts a value with fields by their names.
   */
  default Optional<String> fieldsQuery(String type) {
    return Optional.empty();
  }

  /**
   * A query for the name and the definition of each type that a table's columns need and the
   * warehouse does not come with, each after those that it is made of.
   *
   * @param table its name in SQL
   */
  default Optional<String> userTypesQuery(String table) {
    return Optional.empty();
  }

  /** The statement that makes a type of {@link #userTypesQuery}, unless it is there already. */
  default Optional<String> createUserType(String name, String definition) {
    return Optional.empty();
  }

  /** Whether {@code =} compares two values of a type that is not nested. */
  default boolean hasEquality(String type) {
    return true;
  }

  /** Any value as JSON that {@code =} compares by its content, if the warehouse can make that. */
  default Optional<String> asJson(String value) {
    return Optional.empty();
  }

  /** Whether a string expression holds a match of the regular expression, which is raw text. */
  default String matches(String text, String pattern) {
    return "regexp_like(" + text + ", " + literal(pattern) + ")";
  }

  /** An expression of any plain type, made fit to be compared with string constants. */
  default String comparedWithStrings(String value) {
    return value;
  }

  /** Whether a date or timestamp expression is later than now. */
  default String isFuture(String time) {
    return time + " > " + now();
  }

  /** A value of the given type as text that is equal only for equal values. */
  default String asText(String value, String type) {
    return "CAST(" + value + " AS " + typeName(PortableType.TEXT) + ")";
  }

  /** The first rows of a query, in its own order if it has one. */
  default String firstRows(String query, int count) {
    return StandardSql.endsInOrder(query, syntax())
        ? query + "\nLIMIT " + count
        : selectFrom("*", query, "rocky_rows", "LIMIT " + count);
  }

  /** The MD5 of a string expression, as 32 lower-case hex digits. */
  default String md5(String text) {
    return "md5(" + text + ")";
  }

  /** The string expressions joined end to end. None is NULL. */
  default String concat(List<String> texts) {
    return String.join(" || ", texts);
  }

  /**
   * A date or timestamp expression moved back by whole seconds, or forward if they are negative.
   */
  default String minus(String time, Duration amount) {
    return time + " - INTERVAL '" + amount.toSeconds() + " seconds'";
  }

  /**
   * Selects from a user's query as from a table.
   *
   * @param rest what follows the alias, such as a {@code WHERE} clause; may be empty
   */
  default String selectFrom(String selectList, String query, String alias, String rest) {
    return ("SELECT " + selectList + " FROM (\n" + query + "\n) AS " + alias + " " + rest).strip();
  }

  /**
   * The query with surrogate keys as its last columns.
   *
   * @param keys the output columns of each key, by the key's name, in order
   */
  default String withSurrogateKeys(String query, Map<String, List<String>> keys) {
    return StandardSql.withSurrogateKeys(this, query, keys);
  }

  /** What {@code @incremental_filter} becomes when every row is wanted. */
  default String alwaysTrue() {
    return "TRUE";
  }

  /** What {@code @incremental_filter} becomes once the table is there. */
  default String incrementalFilter(Relation target, Strategy.Incremental strategy) {
    return StandardSql.incrementalFilter(this, target, strategy);
  }

  /**
   * As {@link #incrementalFilter}, where {@code time} makes the timestamp of the filter's column.
   */
  default String shiftedFilter(Relation target, Strategy.Incremental strategy, String time) {
    return StandardSql.shiftedFilter(this, target, strategy, time);
  }

  /** As {@link #incrementalFilter}, where each timestamp in the table is the start of a group. */
  default String wholeGroupsFilter(Relation target, Strategy.Incremental strategy) {
    return StandardSql.wholeGroupsFilter(this, target, strategy);
  }

  /** The new rows of a query that has no {@code @incremental_filter}. */
  default String filteredOutside(String query, Relation target, Strategy.Incremental strategy) {
    return StandardSql.filteredOutside(this, query, target, strategy);
  }

  /** Refusals and notices for a function. Asked only of a warehouse that has functions. */
  default List<WarehouseFinding> review(FunctionSpec function) {
    return Stream.concat(
            StandardSql.overlongNames(this, function.name()).stream(),
            NulCharacters.in(this, function).stream())
        .toList();
  }

  default TableSyntax tableSyntax() {
    return TableSyntax.PLAIN;
  }

  /** Refusals and notices for a model. */
  default List<WarehouseFinding> review(Relation target, Strategy strategy, String query) {
    return StandardSql.overlongNames(this, target);
  }

  default JavaSupport javaSupport() {
    return JavaSupport.NONE;
  }
}
