package dev.rocky.compile.analysis;

import dev.rocky.compile.analysis.result.Column.Spelling;
import dev.rocky.compile.analysis.type.Value;
import dev.rocky.sql.Range;
import dev.rocky.sql.SqlName.Part;
import dev.rocky.warehouse.dialect.QuerySemantics;
import java.util.Locale;

/**
 * A column while a query is analysed.
 *
 * @param range where the query names it, or the star or table that brings it in
 */
public record Field(String name, Spelling spelling, Value value, Range range) {
  static Field named(Part name, Value value) {
    Spelling spelling = name.quoted() ? Spelling.QUOTED : Spelling.PLAIN;
    return new Field(name.text(), spelling, value, name.range());
  }

  /**
   * The key by which a name is looked up. It ignores letter case, so that a column is never missed
   * for its case.
   */
  static String key(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** A column's name as the warehouse stores it, where that is in lower case. */
  static Part stored(Part name, QuerySemantics semantics) {
    return semantics.columnCase() == QuerySemantics.ColumnCase.LOWER_UNLESS_QUOTED
        ? new Part(named(name, Value.UNKNOWN).identity(semantics), name.quoted(), name.range())
        : name;
  }

  public boolean isNamed() {
    return spelling != Spelling.GENERATED;
  }

  /** Equal for two fields only if the warehouse certainly takes them for one name. */
  public String identity(QuerySemantics semantics) {
    boolean quoted = spelling == Spelling.QUOTED;
    return switch (semantics.columnCase()) {
      case IGNORED -> isAscii() ? key(name) : name;
      case LOWER_UNLESS_QUOTED -> quoted || !isAscii() ? name : key(name);
      case UPPER_UNLESS_QUOTED -> quoted ? name : name.toUpperCase(Locale.ROOT);
      case EXACT -> name;
    };
  }

  /** Whether the warehouse certainly takes that name for this field's. */
  boolean isCalled(Part other, QuerySemantics semantics) {
    return named(other, value).identity(semantics).equals(identity(semantics));
  }

  private boolean isAscii() {
    for (int at = 0; at < name.length(); at++) {
      if (name.charAt(at) >= 128) {
        return false;
      }
    }
    return true;
  }

  Field with(Value other) {
    return new Field(name, spelling, other, range);
  }

  Field at(Range place) {
    return new Field(name, spelling, value, place);
  }
}
