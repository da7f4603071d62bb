package dev.rocky.warehouse.dialect;

import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * How a warehouse types a query and resolves its column names. What is left out is not claimed.
 *
 * @param typeMeanings type names, in upper case, that mean something else here than they do on
 *     DuckDB, each with a name for what it means
 * @param results the types of some results, spelled as on DuckDB
 * @param pseudoColumns matches the lower-case names that a table has without listing them
 */
public record QuerySemantics(
    ColumnCase columnCase,
    Map<String, String> typeMeanings,
    Map<Result, String> results,
    Set<Trait> traits,
    Pattern pseudoColumns) {

  public QuerySemantics {
    // Every expression asks for traits, and an EnumSet answers without hashing.
    traits = traits.isEmpty() ? Set.of() : EnumSet.copyOf(traits);
  }

  /** Which spellings certainly name the same column. */
  public enum ColumnCase {
    IGNORED,
    LOWER_UNLESS_QUOTED,
    UPPER_UNLESS_QUOTED,
    EXACT
  }

  /** Results whose type differs between warehouses. */
  public enum Result {
    /** A whole number that fits 32 bits. */
    WHOLE_LITERAL,
    /** A number with a point and no exponent. */
    FRACTION_LITERAL,
    EXPONENT_LITERAL,
    PREDICATE,
    /** Adding, subtracting or multiplying two integers of 32 bits or fewer. */
    INT32_ARITHMETIC,
    /** The same when one has 64 bits. */
    INT64_ARITHMETIC,
    /** Dividing two integers, where that does not give an integer. */
    INTEGER_QUOTIENT,
    DECIMAL_QUOTIENT,
    INT32_SUM,
    INT64_SUM,
    INTEGER_AVERAGE,
    LENGTH,
    RANK,
    DATE_PART,
    /** {@code upper}, {@code trim} and the like, whatever the argument's type. */
    TEXT,
    /** {@code md5}. */
    DIGEST
  }

  /** Habits that not every warehouse has. */
  public enum Trait {
    /** {@code SELECT CAST(id AS INT)} gives a column named {@code id}. */
    CASTS_KEEP_NAMES,
    /** The rules of clauses are tested on its engine, so that breaking one is an error. */
    TESTED_CLAUSES,
    /**
     * A subquery may give a tuple, an alias may stand for a key, and {@code EXCEPT} for nothing.
     */
    LOOSE_CLAUSES,
    /** Grouping by a table's primary key groups its other columns too. */
    FUNCTIONAL_DEPENDENCE,
    /** The catalog lists every overload of a built-in: neither users nor the vendor add others. */
    FIXED_SIGNATURES,
    /** {@code SELECT KIND} gives a column that is named as its table spells it. */
    COLUMNS_KEEP_THEIR_CASE,
    /** A subquery's second {@code id} is named {@code id_1}. */
    NUMBERS_REPEATED_NAMES,
    /** The first column of {@code VALUES} is {@code column1}, and not {@code col0}. */
    VALUES_COUNT_FROM_ONE,
    /** A function or a sign gives a decimal without the digits of its argument. */
    RESULTS_DROP_DIGITS,
    /** Where a result's type follows the arguments, a constant NULL among them leaves it none. */
    NULL_ERASES_TYPES,
    /** {@code x.f()} means {@code f(x)}. */
    CHAINED_CALLS,
    /** Dividing two integers gives an integer. */
    INTEGER_DIVISION,
    /** A select alias beats a column of the same name anywhere in its query. */
    ALIASES_HIDE_COLUMNS,
    /** A name that two joined tables have means the first one's. */
    FIRST_TABLE_WINS,
    /** The same may hold after a join with {@code USING}, also for a name that it does not list. */
    USING_SETTLES_ALL_NAMES,
    /** A qualifier may be a table behind its alias, or one inside a subquery. */
    LOOSE_QUALIFIERS,
    /** Its manual does not rule out a later alias, a table behind its alias, or a bare join key. */
    UNSTATED_NAME_RULES,
    /** A table's name or alias beats a column of the same name. */
    TABLES_HIDE_COLUMNS,
    /** Under {@code *}, a column of {@code USING} stays in its place instead of coming first. */
    USING_KEEPS_ORDER,
    /** A date part is a bare word before the other arguments, as in {@code dateadd(day, 1, d)}. */
    DATE_PART_FIRST,
    /** A date part is a bare word after them, as in {@code date_trunc(d, MONTH)}. */
    DATE_PART_LAST,
    /** An array's element and an object's field are variants, whatever was put in. */
    VARIANT_MEMBERS,
    /** In {@code FROM UNNEST(xs) AS x}, the name {@code x} means an element, and not a row. */
    UNNEST_ALIAS_IS_ELEMENT,
    /** In FROM, an array of structs is unnested into one column, and not one for each field. */
    UNNEST_KEEPS_STRUCTS,
    /** In a function's subquery, a table's column beats an argument of the same name. */
    COLUMNS_HIDE_ARGUMENTS,
    /** A body may write its first argument as {@code $1}. */
    ARGUMENTS_BY_POSITION,
    /** A body may write its function's name before an argument, as in {@code f.id}. */
    ARGUMENTS_BY_FUNCTION,
    /** A function's body is pasted into the query that calls it, and sees that query's CTEs. */
    FUNCTIONS_ARE_PASTED,
    /** In a view, a bare call means a function of the view's schema before a built-in. */
    VIEWS_SEARCH_OWN_SCHEMA,
    /** A scalar function may stand in {@code FROM}, as a table of one row. */
    SCALAR_FUNCTIONS_AS_TABLES,
    /** A table function may stand in a select list. */
    TABLE_FUNCTIONS_AS_VALUES,
    /** A table's name is also the type of its rows, as in {@code RETURNS SETOF orders}. */
    TABLES_ARE_TYPES,
    /** A table function's declared columns are taken from its query by name, and not in order. */
    RESULT_COLUMNS_BY_NAME,
    /** A schema has one function of each name. */
    NO_OVERLOADS,
    /** A function in the default schema is one more overload of the built-in with its name. */
    BUILT_INS_TAKE_OVERLOADS,
    /** A function can change tables. */
    FUNCTIONS_MAY_WRITE,
    /** A function may call itself, and procedural functions may call each other. */
    RECURSIVE_FUNCTIONS,
    /** The body of a scalar function may hold no aggregate outside a subquery. */
    SCALAR_BODIES_TAKE_NO_AGGREGATE
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }
}
