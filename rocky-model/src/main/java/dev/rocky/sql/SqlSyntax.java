package dev.rocky.sql;

import static dev.rocky.sql.SqlSyntax.Rule.ANGLE_TYPES;
import static dev.rocky.sql.SqlSyntax.Rule.BACKSLASH_ESCAPES;
import static dev.rocky.sql.SqlSyntax.Rule.BACKTICK_NAMES;
import static dev.rocky.sql.SqlSyntax.Rule.BRACKET_NAMES;
import static dev.rocky.sql.SqlSyntax.Rule.COLON_PATHS;
import static dev.rocky.sql.SqlSyntax.Rule.DOLLAR_QUOTES;
import static dev.rocky.sql.SqlSyntax.Rule.DOLLAR_TAGS;
import static dev.rocky.sql.SqlSyntax.Rule.DOUBLE_QUOTED_STRINGS;
import static dev.rocky.sql.SqlSyntax.Rule.ESCAPE_STRINGS;
import static dev.rocky.sql.SqlSyntax.Rule.FREE_OPERATORS;
import static dev.rocky.sql.SqlSyntax.Rule.HASH_COMMENTS;
import static dev.rocky.sql.SqlSyntax.Rule.NAME_ESCAPES;
import static dev.rocky.sql.SqlSyntax.Rule.NESTED_COMMENTS;
import static dev.rocky.sql.SqlSyntax.Rule.PATHS_IN_FROM;
import static dev.rocky.sql.SqlSyntax.Rule.RAW_STRINGS;
import static dev.rocky.sql.SqlSyntax.Rule.SLASH_COMMENTS;
import static dev.rocky.sql.SqlSyntax.Rule.TRIPLE_QUOTES;

import java.util.List;
import java.util.Locale;

/** How one warehouse writes strings, names and comments. */
public enum SqlSyntax {
  DUCKDB(NESTED_COMMENTS, DOLLAR_QUOTES, DOLLAR_TAGS, ESCAPE_STRINGS, FREE_OPERATORS),
  POSTGRES(NESTED_COMMENTS, DOLLAR_QUOTES, DOLLAR_TAGS, ESCAPE_STRINGS, FREE_OPERATORS),
  REDSHIFT(
      NESTED_COMMENTS,
      DOLLAR_QUOTES,
      DOLLAR_TAGS,
      ESCAPE_STRINGS,
      FREE_OPERATORS,
      BACKSLASH_ESCAPES,
      PATHS_IN_FROM),
  SNOWFLAKE(SLASH_COMMENTS, DOLLAR_QUOTES, BACKSLASH_ESCAPES, COLON_PATHS),
  DATABRICKS(
      NESTED_COMMENTS,
      BACKSLASH_ESCAPES,
      RAW_STRINGS,
      DOUBLE_QUOTED_STRINGS,
      BACKTICK_NAMES,
      COLON_PATHS,
      ANGLE_TYPES),
  BIGQUERY(
      HASH_COMMENTS,
      BACKSLASH_ESCAPES,
      RAW_STRINGS,
      TRIPLE_QUOTES,
      DOUBLE_QUOTED_STRINGS,
      BACKTICK_NAMES,
      NAME_ESCAPES,
      ANGLE_TYPES,
      PATHS_IN_FROM),
  TRINO(ANGLE_TYPES),
  CLICKHOUSE(
      NESTED_COMMENTS,
      HASH_COMMENTS,
      SLASH_COMMENTS,
      DOLLAR_QUOTES,
      DOLLAR_TAGS,
      BACKSLASH_ESCAPES,
      BACKTICK_NAMES,
      NAME_ESCAPES,
      Rule.TABLE_AFTER_IN),
  SQLSERVER(NESTED_COMMENTS, BRACKET_NAMES);

  /** A lexical rule that some warehouses have. */
  public enum Rule {
    /** {@code x IN t} and {@code x IN (t)} may read a table. */
    TABLE_AFTER_IN,
    NESTED_COMMENTS,
    HASH_COMMENTS,
    SLASH_COMMENTS,
    DOLLAR_QUOTES,
    DOLLAR_TAGS,
    /** A backslash escapes in every string. */
    BACKSLASH_ESCAPES,
    /** A backslash escapes in {@code E'…'}. */
    ESCAPE_STRINGS,
    RAW_STRINGS,
    TRIPLE_QUOTES,
    DOUBLE_QUOTED_STRINGS,
    BACKTICK_NAMES,
    BRACKET_NAMES,
    /** A backslash escapes in a quoted name. */
    NAME_ESCAPES,
    /** Any run of operator characters is one operator. */
    FREE_OPERATORS,
    /** {@code payload:customer.id}. */
    COLON_PATHS,
    /** {@code ARRAY<INT64>}. */
    ANGLE_TYPES,
    /** {@code FROM t, t.items} unnests a column. */
    PATHS_IN_FROM
  }

  private final int rules;

  SqlSyntax(Rule... rules) {
    this.rules = List.of(rules).stream().mapToInt(SqlSyntax::bit).sum();
  }

  @SuppressWarnings("EnumOrdinal") // The bits never leave this class.
  private static int bit(Rule rule) {
    return 1 << rule.ordinal();
  }

  public boolean has(Rule rule) {
    return (rules & bit(rule)) != 0;
  }

  /** Whether it has {@code CONVERT(type, value)}. */
  public boolean convertsWithTypeFirst() {
    return this == SQLSERVER || this == REDSHIFT;
  }

  /** A key that is equal for two spellings exactly when they name the same CTE or alias. */
  public String fold(SqlName.Part name) {
    return switch (this) {
      case POSTGRES -> name.quoted() ? name.text() : name.text().toLowerCase(Locale.ROOT);
      case SNOWFLAKE -> name.quoted() ? name.text() : name.text().toUpperCase(Locale.ROOT);
      case CLICKHOUSE -> name.text();
      case DUCKDB, REDSHIFT, DATABRICKS, BIGQUERY, TRINO, SQLSERVER ->
          name.text().toLowerCase(Locale.ROOT);
    };
  }
}
