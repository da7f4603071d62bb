package dev.rocky.sql.scan;

import dev.rocky.sql.Range;
import dev.rocky.sql.SqlName;
import java.util.List;

/**
 * The WITH that a statement starts with.
 *
 * @param keywords {@code WITH} or {@code WITH RECURSIVE}; another CTE and a comma may follow it
 */
public record LeadingWith(Range keywords, boolean recursive, List<SqlName.Part> names) {
  public LeadingWith {
    names = List.copyOf(names);
  }
}
