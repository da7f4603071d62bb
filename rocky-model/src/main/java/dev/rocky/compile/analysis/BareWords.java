package dev.rocky.compile.analysis;

import dev.rocky.compile.analysis.type.Nullability;
import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.compile.analysis.type.Value;
import dev.rocky.sql.SqlName.Part;
import dev.rocky.sql.token.Keywords;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Words that look like a column and are none on some warehouse. */
public final class BareWords {
  private static final Map<String, TypeKind> CLOCKS =
      Map.of(
          "current_date", TypeKind.DATE,
          "current_time", TypeKind.TIME,
          "localtime", TypeKind.TIME,
          "current_timestamp", TypeKind.SOME_TIMESTAMP,
          "current_datetime", TypeKind.SOME_TIMESTAMP,
          "localtimestamp", TypeKind.SOME_TIMESTAMP,
          "sysdate", TypeKind.SOME_TIMESTAMP,
          "systimestamp", TypeKind.SOME_TIMESTAMP);
  private static final Set<String> SESSION =
      Keywords.setOf(
          """
          user current_user session_user system_user current_role current_schema current_catalog
          current_database current_path current_user_id current_aws_account current_namespace""");
  private static final Set<String> SYNTAX = Keywords.setOf("all default true false null unknown");

  private BareWords() {}

  /** Whether the word is a call without parentheses that reads the clock or the session. */
  public static boolean isVolatile(String word) {
    String key = Field.key(word);
    return CLOCKS.containsKey(key) || (SESSION.contains(key) && key.contains("_"));
  }

  static boolean isNiladic(Part name) {
    return value(name).isPresent();
  }

  /** What the word is if no column has its name. */
  static Optional<Value> value(Part name) {
    String key = Field.key(name.text());
    TypeKind clock = CLOCKS.get(key);
    if (clock != null) {
      return Optional.of(Value.of(clock, Nullability.NOT_NULL));
    }
    boolean other =
        SESSION.contains(key) || SYNTAX.contains(key) || key.startsWith("@") || key.startsWith("$");
    return other ? Optional.of(Value.UNKNOWN) : Optional.empty();
  }
}
