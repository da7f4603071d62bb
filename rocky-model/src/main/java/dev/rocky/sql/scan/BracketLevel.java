package dev.rocky.sql.scan;

/** What a scan knows about one level of brackets. */
final class BracketLevel {
  /** Where in a statement the scan is. */
  enum Place {
    /** In an expression, or a clause that names no tables. */
    VALUE,
    /** A table comes next. */
    BEFORE_TABLE,
    /** After a table, where words are aliases and keywords, and a comma joins. */
    AFTER_TABLE,
    /** In an expression of a FROM clause, where a comma joins. */
    CONDITION,
    /** In GROUP BY, where CUBE is no function. */
    GROUPING,
    /** In the DEFINE of MATCH_RECOGNIZE, where an expression follows AS. */
    DEFINITIONS
  }

  /** The index of the opening bracket; -1 for the whole text. */
  final int open;

  /** Whether the brackets are a table, so that an alias may follow them. */
  final boolean table;

  /** Whether FROM and JOIN start clauses here, unlike in {@code EXTRACT(x FROM y)}. */
  boolean query;

  Place place = Place.VALUE;
  AliasScope aliases;

  BracketLevel(int open, boolean table, AliasScope aliases) {
    this.open = open;
    this.table = table;
    this.aliases = aliases;
  }

  boolean inFromClause() {
    return place == Place.AFTER_TABLE || place == Place.CONDITION;
  }
}
