package dev.rocky.testing.cases;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.setting.TestValue;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.name.TableColumn;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Spells a test's arrays and tables for a warehouse that casts a row by position and has no cast to
 * JSON, as PostgreSQL does. The declared type decides what each part of the value becomes.
 */
record TypedValues(TestContext context, TestLiterals literals) {
  private static final Pattern ARRAY = Pattern.compile("(?is)(.*?)(\\s*\\[\\d*]|\\s+ARRAY)+");
  private static final Pattern JSON = Pattern.compile("(?i)\\s*jsonb?\\s*");
  private static final Pattern SIZED_TEXT = Pattern.compile("character( varying)?\\((\\d+)\\)");
  private static final Pattern TYPE_NAME = Pattern.compile("[\\w.\"]+");

  /** Whether the value needs more than a cast to have the type. */
  boolean covers(TestValue value, String type) {
    return context.dialect().fieldsQuery(type).isPresent()
        && value.match(
            single -> JSON.matcher(type).matches() && !(value instanceof TestValue.Text),
            array -> true,
            table -> true,
            sql -> false);
  }

  /** Whether the type is a named one with fields. */
  boolean isComposite(String type) {
    return !fieldsOf(type).isEmpty();
  }

  /** The value as a column of the type would hold it. */
  String cast(TestValue value, String type) {
    return "CAST(" + parts(value, type, literals::cast) + " AS " + type + ")";
  }

  /** The value with nothing rounded or cut, and of the type where that allows it. */
  String comparable(TestValue value, String type) {
    return narrows(value, type) ? parts(value, type, literals::comparable) : cast(value, type);
  }

  private String parts(TestValue value, String type, BiFunction<TestValue, String, String> part) {
    if (JSON.matcher(type).matches()) {
      return json(value);
    }
    return value.match(
        single -> literals.plain(value),
        array ->
            context
                .dialect()
                .array(
                    array.items().stream()
                        .map(item -> part.apply(item, typeOf(item, type)))
                        .toList()),
        table -> row(table, type, part),
        sql -> literals.plain(value));
  }

  private String row(
      TestValue.Fields table, String type, BiFunction<TestValue, String, String> part) {
    Map<String, TestValue> unused = byName(table);
    Map<String, String> fields = new LinkedHashMap<>();
    for (TableColumn field : fieldsOf(type)) {
      fields.put(
          field.name(),
          part.apply(
              Objects.requireNonNullElse(unused.remove(field.name()), TestValue.Sql.NULL),
              field.type()));
    }
    if (fields.isEmpty()) {
      return literals.plain(table);
    }
    // Asking for a field that the type lacks has the warehouse say so.
    return unused.keySet().stream()
        .findFirst()
        .map(name -> "(CAST(NULL AS %s)).%s".formatted(type, context.dialect().quote(name)))
        .orElseGet(() -> context.dialect().struct(fields));
  }

  private boolean narrows(TestValue value, String type) {
    Matcher sized =
        SIZED_TEXT.matcher(type.toLowerCase(Locale.ROOT).replace("varchar", "character varying"));
    return !JSON.matcher(type).matches()
        && value.match(
            text ->
                sized.matches()
                    ? text.codePointCount(0, text.length()) > Integer.parseInt(sized.group(2))
                    : !type.matches("(?i)numeric|decimal")
                        && Narrowing.changes(value, context.dialect().localType(type)),
            array -> array.items().stream().anyMatch(item -> narrows(item, typeOf(item, type))),
            table ->
                fieldsOf(type).stream()
                    .anyMatch(
                        field ->
                            narrows(
                                byName(table).getOrDefault(field.name(), TestValue.Sql.NULL),
                                field.type())),
            sql -> false);
  }

  /** An array of arrays has the same type as each of them. */
  private static String typeOf(TestValue item, String arrayType) {
    Matcher array = ARRAY.matcher(arrayType);
    String element = array.matches() ? array.group(1) : "text";
    return item instanceof TestValue.Items && !JSON.matcher(element).matches()
        ? arrayType
        : element;
  }

  /** An expression for the value's text in JSON. */
  private String json(TestValue value) {
    Dialect dialect = context.dialect();
    boolean isBare = value instanceof TestValue.Numeric || value instanceof TestValue.Truth;
    return value.match(
        text -> dialect.literal(isBare ? text : quoted(text)),
        array -> joined("[", array.items().stream().map(this::json), "]"),
        table ->
            joined(
                "{",
                table.fields().entrySet().stream()
                    .map(
                        field ->
                            dialect.literal(quoted(field.getKey()) + ":")
                                + " || "
                                + json(field.getValue())),
                "}"),
        sql ->
            sql.isNull()
                ? "'null'"
                : "COALESCE(CAST(%s AS TEXT), 'null')"
                    .formatted(dialect.asJson(literals.plain(value)).orElseThrow()));
  }

  private static String joined(String open, Stream<String> members, String close) {
    return members.collect(
        Collectors.joining(
            ", ",
            "('" + open + "' || array_to_string(CAST(ARRAY[",
            "] AS TEXT[]), ',') || '" + close + "')"));
  }

  private static String quoted(String text) {
    return new TextNode(text).toString();
  }

  List<TableColumn> fieldsOf(String type) {
    return context
        .dialect()
        .fieldsQuery(type)
        .filter(
            any -> TYPE_NAME.matcher(type).matches() && literals.kindOf(type) == TypeKind.UNKNOWN)
        .map(query -> context.session().query(query).asColumns())
        .orElse(List.of());
  }

  private static Map<String, TestValue> byName(TestValue.Fields table) {
    Map<String, TestValue> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    fields.putAll(table.fields());
    return fields;
  }
}
