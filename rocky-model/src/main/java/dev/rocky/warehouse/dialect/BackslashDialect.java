package dev.rocky.warehouse.dialect;

import java.time.LocalDateTime;
import java.time.LocalTime;

/** Names keep their letter case, and a backslash escapes in backticks as it does in strings. */
public abstract class BackslashDialect extends BaseDialect {
  protected BackslashDialect(Profile profile) {
    super(profile);
  }

  @Override
  public String fold(String name) {
    return name;
  }

  @Override
  public String quote(String name) {
    return SharedDdl.backslashed("`", name);
  }

  @Override
  public String literal(String text) {
    return SharedDdl.backslashed("'", text);
  }

  /** Leaves out midnight, as a date does not compare with a time of day. */
  @Override
  public String timeLiteral(LocalDateTime time) {
    return time.toLocalTime().equals(LocalTime.MIDNIGHT)
        ? literal(time.toLocalDate().toString())
        : super.timeLiteral(time);
  }
}
