package dev.rocky.compile.analysis;

import dev.rocky.compile.analysis.type.Nullability;
import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.compile.analysis.type.Value;
import dev.rocky.sql.SqlName.Part;
import dev.rocky.sql.token.Keywords;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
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
  private static final Set<String> STANDARD =
      Keywords.setOf(
          """
          user current_user session_user system_user current_role current_schema current_catalog
          current_date current_time current_timestamp localtime localtimestamp""");
  private static final Set<String> SYNTAX = Keywords.setOf("all default true false null unknown");

  private static final Map<String, Value> VALUES = new HashMap<>();
  private static final Set<String> VOLATILE = new HashSet<>();

  static {
    CLOCKS.forEach((word, kind) -> VALUES.put(word, Value.of(kind, Nullability.NOT_NULL)));
    SESSION.forEach(word -> VALUES.put(word, Value.UNKNOWN));
    SYNTAX.forEach(word -> VALUES.put(word, Value.UNKNOWN));
    for (String word : VALUES.keySet()) {
      if (CLOCKS.containsKey(word) || word.contains("_")) {
        VOLATILE.add(word.toUpperCase(Locale.ROOT));
      }
    }
  }

  private BareWords() {}

  /**
   * Whether an upper-case word is a call without parentheses that reads the clock or the session.
   */
  public static boolean isVolatile(String word) {
    return VOLATILE.contains(word);
  }

  /** Whether a word in lower case is one of standard SQL's for the clock or the session. */
  static boolean isStandard(String key) {
    return STANDARD.contains(key);
  }

  static boolean isNiladic(Part name) {
    return value(name).isPresent();
  }

  /** What the word is if no column has its name. */
  static Optional<Value> value(Part name) {
    String key = Field.key(name.text());
    return Optional.ofNullable(
        key.startsWith("@") || key.startsWith("$") ? Value.UNKNOWN : VALUES.get(key));
  }
}
