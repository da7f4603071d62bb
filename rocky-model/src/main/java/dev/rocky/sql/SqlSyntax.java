package dev.rocky.sql;

import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/**
 * What one warehouse's SQL allows: its own keywords, its generators and its features. Code that
 * reads SQL asks for one of these, and never which warehouse it is.
 */
// The collections are private and never changed, and no ordinal leaves this class.
@SuppressWarnings({"ImmutableEnumChecker", "EnumOrdinal"})
public enum SqlSyntax {
  DUCKDB(
      "COLUMNS RECURRING EXPORT_STATE SHOW ONLY",
      "UNNEST UNLIST",
      new Feature[] {
        Feature.NESTED_COMMENTS,
        Feature.DOLLAR_QUOTES,
        Feature.DOLLAR_TAGS,
        Feature.ESCAPE_STRINGS,
        Feature.HEX_ESCAPES,
        Feature.FREE_OPERATORS,
        Feature.LOCAL_SESSION_WORDS,
        Feature.TEXT_OF_ANY_VALUE,
        Feature.ZERO_WIDTH_SPACES,
        Feature.BRACE_STRUCTS,
        Feature.INTERVAL_OF_OPERAND,
        Feature.LIST_LAMBDAS,
        Feature.UNPACKED_ARGUMENTS,
        Feature.TRAILING_COMMAS,
        Feature.COMMA_ENDS_ANY_LIST,
        Feature.COLON_ALIASES,
        Feature.PIVOT_STATEMENTS,
        Feature.MACROS,
        Feature.RUNS_SAMPLE_DATA
      }),
  POSTGRES(
      "ONLY VARIADIC",
      "",
      new Feature[] {
        Feature.NESTED_COMMENTS, Feature.DOLLAR_QUOTES, Feature.DOLLAR_TAGS,
        Feature.ESCAPE_STRINGS, Feature.HEX_ESCAPES, Feature.UNICODE_ESCAPES,
        Feature.FOLDS_TO_LOWER, Feature.FREE_OPERATORS, Feature.STANDARD_INTERVALS,
        Feature.EMPTY_SELECT_LIST, Feature.FORWARD_CTES, Feature.STANDARD_FROM_ONLY,
        Feature.UNNAMED_ARGUMENTS, Feature.QUOTED_BODIES, Feature.RESERVED_SESSION_WORDS,
        Feature.TEXT_OF_ANY_VALUE, Feature.WIDENED_REALS
      }),
  REDSHIFT(
      "PRIOR CONNECT_BY_ROOT APPROXIMATE",
      "",
      new Feature[] {
        Feature.NESTED_COMMENTS, Feature.DOLLAR_QUOTES, Feature.DOLLAR_TAGS,
        Feature.BACKSLASH_ESCAPES, Feature.ESCAPE_STRINGS, Feature.FREE_OPERATORS,
        Feature.CONVERT_TYPE_FIRST, Feature.BARE_EXCLUDE_LIST, Feature.PATHS_IN_FROM,
        Feature.SCHEMAS_HIDE_PATHS, Feature.UNPIVOT_PATHS, Feature.GRANTEE_KINDS,
        Feature.UNNAMED_ARGUMENTS, Feature.QUOTED_BODIES
      }),
  SNOWFLAKE(
      "PRIOR CONNECT_BY_ROOT APPROXIMATE IDENTIFIER RLIKE REGEXP SAMPLE",
      "",
      new Feature[] {
        Feature.SLASH_COMMENTS, Feature.DOLLAR_QUOTES, Feature.BACKSLASH_ESCAPES,
        Feature.HEX_ESCAPES, Feature.UNICODE_ESCAPES, Feature.FOLDS_TO_UPPER,
        Feature.COLON_PATHS, Feature.ARROW_LAMBDAS, Feature.TYPED_LAMBDAS,
        Feature.STAR_ARGUMENTS, Feature.TRAILING_COMMAS, Feature.RECURSIVE_UNIONS,
        Feature.STAGES, Feature.QUOTED_BODIES, Feature.ALIAS_AFTER_AT
      }),
  DATABRICKS(
      "IDENTIFIER RLIKE REGEXP STRUCT STREAM",
      "EXPLODE EXPLODE_OUTER POSEXPLODE POSEXPLODE_OUTER INLINE INLINE_OUTER STACK JSON_TUPLE",
      new Feature[] {
        Feature.NESTED_COMMENTS,
        Feature.BACKSLASH_ESCAPES,
        Feature.UNICODE_ESCAPES,
        Feature.RAW_STRINGS,
        Feature.DOUBLE_QUOTED_TEXT,
        Feature.NO_DOUBLED_QUOTES,
        Feature.DOLLAR_QUOTES,
        Feature.NUMBER_SUFFIXES,
        Feature.BACKTICK_NAMES,
        Feature.NULL_SAFE_EQUALS,
        Feature.COLON_PATHS,
        Feature.ANGLE_TYPES,
        Feature.ARROW_LAMBDAS,
        Feature.STAR_ARGUMENTS,
        Feature.PIPES,
        Feature.ALIAS_AFTER_SAMPLE
      }),
  BIGQUERY(
      "ORDINAL SAFE_ORDINAL SAFE_OFFSET WEEK MODEL STRUCT",
      "",
      new Feature[] {
        Feature.HASH_COMMENTS,
        Feature.BACKSLASH_ESCAPES,
        Feature.HEX_ESCAPES,
        Feature.UNICODE_ESCAPES,
        Feature.RAW_STRINGS,
        Feature.TRIPLE_QUOTES,
        Feature.DOUBLE_QUOTED_TEXT,
        Feature.BACKTICK_NAMES,
        Feature.NAME_ESCAPES,
        Feature.PROJECT_PATHS,
        Feature.ANGLE_TYPES,
        Feature.INTERVAL_OF_VALUE,
        Feature.ARROW_LAMBDAS,
        Feature.TRAILING_COMMAS,
        Feature.PATHS_IN_FROM,
        Feature.OUTER_PATHS,
        Feature.PIPES,
        Feature.WITH_EXPRESSIONS,
        Feature.ALIAS_BEFORE_FOR
      }),
  TRINO(
      "AUTO DESCRIPTOR",
      "",
      new Feature[] {Feature.ANGLE_TYPES, Feature.ARROW_LAMBDAS, Feature.BARE_VALUES}),
  CLICKHOUSE(
      "COLUMNS PREWHERE INTERPOLATE SAMPLE",
      "UNTUPLE",
      new Feature[] {
        Feature.NESTED_COMMENTS, Feature.HASH_COMMENTS, Feature.SLASH_COMMENTS,
        Feature.DOLLAR_QUOTES, Feature.DOLLAR_TAGS, Feature.BACKSLASH_ESCAPES,
        Feature.HEX_ESCAPES, Feature.EXACT_NAMES, Feature.BACKTICK_NAMES,
        Feature.NAME_ESCAPES, Feature.NULL_SAFE_EQUALS, Feature.TERNARY_OPERATOR,
        Feature.TABLE_AFTER_IN, Feature.CAST_WITH_COMMA, Feature.BRACE_PARAMETERS,
        Feature.ARROW_LAMBDAS, Feature.PARAMETRIC_CALLS, Feature.TRAILING_COMMAS,
        Feature.SCALAR_WITH, Feature.WITH_IN_BRANCH, Feature.TABLE_MODIFIERS
      }),
  SQLSERVER(
      "TOP OPTION ROOT PARSE TRY_PARSE",
      "",
      new Feature[] {
        Feature.NESTED_COMMENTS, Feature.STRING_ALIASES, Feature.BRACKET_NAMES,
        Feature.HASH_IN_NAMES, Feature.CONVERT_TYPE_FIRST, Feature.TYPE_METHODS,
        Feature.ARROW_LAMBDAS, Feature.EQUALS_ALIASES, Feature.KEYS_AFTER_ALL,
        Feature.ALWAYS_RECURSIVE, Feature.RECURSIVE_UNIONS, Feature.TABLE_HINTS
      });

  private final Set<String> keywords;
  private final Set<String> generators;

  /** By ordinal. An EnumSet is slow for a test that is made at almost every token. */
  private final boolean[] features = new boolean[Feature.values().length];

  SqlSyntax(String keywords, String generators, Feature[] features) {
    this.keywords = Set.of(StringUtils.split(keywords));
    this.generators = Set.of(StringUtils.split(generators));
    for (Feature feature : features) {
      this.features[feature.ordinal()] = true;
    }
  }

  public boolean has(Feature feature) {
    return features[feature.ordinal()];
  }

  /** Whether a word in upper case, which is a plain name on most warehouses, is syntax here. */
  public boolean hasKeyword(String word) {
    return keywords.contains(word);
  }

  /** Whether a function, in upper case, may give several columns from one item of a select list. */
  public boolean hasGenerator(String function) {
    return generators.contains(function);
  }

  /** A key that is equal for two spellings exactly when they name the same CTE or alias. */
  public String fold(SqlName.Part name) {
    boolean quotesCount = has(Feature.FOLDS_TO_LOWER) || has(Feature.FOLDS_TO_UPPER);
    if (has(Feature.EXACT_NAMES) || (quotesCount && name.quoted())) {
      return name.text();
    }
    return has(Feature.FOLDS_TO_UPPER)
        ? name.text().toUpperCase(Locale.ROOT)
        : name.text().toLowerCase(Locale.ROOT);
  }
}
