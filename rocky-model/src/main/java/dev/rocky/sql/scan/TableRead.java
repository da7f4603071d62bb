package dev.rocky.sql.scan;

import dev.rocky.sql.SqlName;

/** A table or view that a statement reads. A CTE in scope is none. */
public record TableRead(SqlName name, Alias alias) {
  /** Whether the table has an alias, or could be given one. */
  public enum Alias {
    PRESENT,
    /** There is none, and {@code AS name} may be put right after the table's name. */
    MAY_FOLLOW,
    /** None follows and none may, as in {@code TABLE t} or before a time travel clause. */
    NOT_HERE
  }
}
