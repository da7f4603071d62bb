package dev.rocky.testing.cases;

import dev.rocky.sql.Range;
import dev.rocky.sql.SqlName;
import java.util.Arrays;

/** Makes the name of a table that a test's TOML spells. */
public final class SqlNames {
  private SqlNames() {}

  public static SqlName dotted(String name) {
    return new SqlName(
        Arrays.stream(name.split("\\.", -1))
            .map(part -> new SqlName.Part(part, false, Range.at(0)))
            .toList());
  }
}
