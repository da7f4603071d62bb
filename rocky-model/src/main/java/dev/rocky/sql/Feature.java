package dev.rocky.sql;

/** Something that only some warehouses' SQL has. Each {@link SqlSyntax} lists its own. */
public enum Feature {
  // Comments, strings and numbers
  NESTED_COMMENTS,
  HASH_COMMENTS,
  SLASH_COMMENTS,
  DOLLAR_QUOTES,
  DOLLAR_TAGS,
  /** A backslash escapes in every string. */
  BACKSLASH_ESCAPES,
  /** A backslash escapes in {@code E'…'}. */
  ESCAPE_STRINGS,
  HEX_ESCAPES,
  UNICODE_ESCAPES,
  RAW_STRINGS,
  TRIPLE_QUOTES,
  DOUBLE_QUOTED_TEXT,
  /** {@code 'it''s'} may be two strings side by side. */
  NO_DOUBLED_QUOTES,
  /** A string after a value is its alias, so {@code a 'b'} is no typed literal. */
  STRING_ALIASES,
  /** {@code 10L}, {@code 1.5BD}. */
  NUMBER_SUFFIXES,
  /** The characters without width, such as U+200B, are spaces. */
  ZERO_WIDTH_SPACES,

  // Names
  /** A name without quotes stands for its lower case, and one with quotes is exact. */
  FOLDS_TO_LOWER,
  FOLDS_TO_UPPER,
  EXACT_NAMES,
  BACKTICK_NAMES,
  BRACKET_NAMES,
  /** A backslash escapes in a quoted name. */
  NAME_ESCAPES,
  HASH_IN_NAMES,
  /** {@code my-project.d.t}, also within one pair of quotes. */
  PROJECT_PATHS,

  // Expressions
  /** Any run of operator characters is one operator. */
  FREE_OPERATORS,
  /** An unquoted {@code user} or {@code current_date} is never a column. */
  RESERVED_SESSION_WORDS,
  /** Such a word may be a column of its own query, but need not be one of an outer query. */
  LOCAL_SESSION_WORDS,
  /** Any value, even an array or a row, casts to text and back. */
  TEXT_OF_ANY_VALUE,
  /** A REAL and a decimal are compared as doubles, though their common type is REAL. */
  WIDENED_REALS,
  /** {@code a <=> b}. */
  NULL_SAFE_EQUALS,
  TERNARY_OPERATOR,
  /** {@code x IN t} and {@code x IN (t)} may read a table. */
  TABLE_AFTER_IN,
  /** {@code payload:customer.id}. */
  COLON_PATHS,
  /** {@code ARRAY<INT64>}. */
  ANGLE_TYPES,
  /** {@code CAST(x, 'Int32')}. */
  CAST_WITH_COMMA,
  /** {@code CONVERT(type, value)}. */
  CONVERT_TYPE_FIRST,
  /** {@code geography::Point(1, 2)} and {@code doc.value('…')} call a type's methods. */
  TYPE_METHODS,
  /** {@code {'a': 1}} is a struct. */
  BRACE_STRUCTS,
  /** {@code {name: Type}} is a query parameter. */
  BRACE_PARAMETERS,
  /** INTERVAL is reserved, so any expression may follow it. */
  INTERVAL_OF_VALUE,
  /** An interval's amount holds no operator outside parentheses. */
  INTERVAL_OF_OPERAND,
  /** An interval's unit is singular, from YEAR to SECOND. Any other word is an alias. */
  STANDARD_INTERVALS,

  /** {@code WITH(a AS 1, a + a)}. */
  WITH_EXPRESSIONS,

  // Calls
  /** {@code x -> body} is a lambda in any call. */
  ARROW_LAMBDAS,
  /** {@code x -> body} is a lambda only in the list functions, and elsewhere reads JSON. */
  LIST_LAMBDAS,
  /** {@code x INT -> body}. */
  TYPED_LAMBDAS,
  /** {@code quantile(0.5)(x)}. */
  PARAMETRIC_CALLS,
  /** {@code f(t.*)} passes each column. */
  STAR_ARGUMENTS,
  /** {@code f(*COLUMNS(…))} and {@code f(UNPACK(…))} pass each column. */
  UNPACKED_ARGUMENTS,

  // Queries
  TRAILING_COMMAS,
  /** A trailing comma may also end a call's arguments or a FROM clause. */
  COMMA_ENDS_ANY_LIST,
  EMPTY_SELECT_LIST,
  /** {@code FROM t |> WHERE a |> SELECT b}. */
  PIPES,
  /** {@code name: value} and {@code name: table}. */
  COLON_ALIASES,
  /** {@code name = value}. */
  EQUALS_ALIASES,
  /** {@code * EXCLUDE a, b}. */
  BARE_EXCLUDE_LIST,
  /** {@code GROUP BY ALL a, b}. */
  KEYS_AFTER_ALL,
  /** A query may start with PIVOT, UNPIVOT, DESCRIBE or SUMMARIZE. */
  PIVOT_STATEMENTS,
  /** A row of VALUES may be any expression, without parentheses. */
  BARE_VALUES,
  /** {@code WITH value AS name}. */
  SCALAR_WITH,
  /** {@code … UNION ALL WITH …}, without parentheses. */
  WITH_IN_BRANCH,
  /** Under RECURSIVE, a CTE may read a later one. */
  FORWARD_CTES,
  /** A CTE's name means the CTE in all of its own query. */
  ALWAYS_RECURSIVE,
  /** A CTE may read itself after UNION, without the keyword RECURSIVE. */
  RECURSIVE_UNIONS,

  // FROM
  /** {@code FROM t, t.items} unnests a column. */
  PATHS_IN_FROM,
  /** Such a path may start at a table of an outer query. */
  OUTER_PATHS,
  /** {@code a.b} in FROM means a schema's table before it means a path. */
  SCHEMAS_HIDE_PATHS,
  /** {@code FROM t, UNPIVOT t.doc AS v AT k} and {@code t.items AS v AT i}. */
  UNPIVOT_PATHS,
  /** {@code FROM @stage/path}. */
  STAGES,
  /** {@code FROM t alias WITH (NOLOCK)}. */
  TABLE_HINTS,
  /** FINAL, SETTINGS, ARRAY JOIN, {@code SAMPLE 1/10 OFFSET 1/2} and the like follow a table. */
  TABLE_MODIFIERS,
  /** Words such as QUALIFY, ASOF and AT after a table are its alias. */
  STANDARD_FROM_ONLY,
  /** {@code t AT (…) alias}. */
  ALIAS_AFTER_AT,
  /** {@code t TABLESAMPLE (…) alias}. */
  ALIAS_AFTER_SAMPLE,
  /** {@code t alias FOR SYSTEM_TIME AS OF …}. */
  ALIAS_BEFORE_FOR,

  // CREATE FUNCTION
  /** Arguments need no type, a body is never quoted, and one statement may list overloads. */
  MACROS,
  /** {@code f(integer, text)}. */
  UNNAMED_ARGUMENTS,
  /** A body in SQL is a string, as in {@code AS 'SELECT 1'}. */
  QUOTED_BODIES,
  /** {@code GRANT … TO ROLE r} and {@code TO GROUP g} mean others than {@code TO u}. */
  GRANTEE_KINDS,

  // How the SQL runs on DuckDB, for sample data and local tests
  RUNS_SAMPLE_DATA
}
