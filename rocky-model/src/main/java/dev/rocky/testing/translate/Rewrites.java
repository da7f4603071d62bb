package dev.rocky.testing.translate;

import dev.rocky.sql.Edit;
import dev.rocky.sql.Feature;
import dev.rocky.sql.SqlSyntax;
import dev.rocky.sql.token.TokenKind;
import dev.rocky.sql.token.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What DuckDB spells as PostgreSQL and Redshift do, but means otherwise. Each gets their meaning,
 * or else a name that DuckDB refuses, so that its tests are skipped and not judged by the wrong
 * one.
 */
public record Rewrites(SqlSyntax syntax) {
  private static final String REFUSED = "rocky_other_";
  private static final Pattern REFUSAL = Pattern.compile(REFUSED + "(\\w+)");
  private static final Set<String> OTHER_FUNCTIONS = Set.of("FORMAT", "REGEXP_MATCHES");

  // DuckDB's own ~ must match the whole text. Any other operator's name is free for a macro.
  private static final Map<String, String> OPERATORS = Map.of("~", "~@", "!~", "!~@");
  private static final List<String> MACROS =
      List.of(
          "CREATE MACRO \"~@\"(a, b) AS regexp_matches(a, b), (a) AS ~a",
          "CREATE MACRO \"!~@\"(a, b) AS NOT regexp_matches(a, b)",
          "CREATE MACRO \"~*\"(a, b) AS regexp_matches(a, b, 'i')",
          "CREATE MACRO \"!~*\"(a, b) AS NOT regexp_matches(a, b, 'i')");

  /** The word that an error of DuckDB's is about, if this class made DuckDB refuse it. */
  public static Optional<String> refusedIn(String error) {
    return REFUSAL.matcher(error).results().map(found -> found.group(1)).findFirst();
  }

  List<String> setUp() {
    return applies() ? MACROS : List.of();
  }

  String respell(String sql) {
    if (!applies()) {
      return sql;
    }
    Tokens tokens = Tokens.of(sql, syntax);
    List<Edit> edits = new ArrayList<>();
    for (int at = 0; at < tokens.size(); at++) {
      String key = tokens.key(at);
      boolean isCall = tokens.is(at + 1, "(") && !tokens.is(at - 1, ".");
      if (OPERATORS.containsKey(key)) {
        edits.add(new Edit(tokens.range(at), " " + OPERATORS.get(key) + " "));
      } else if (isCall && key.equals("CARDINALITY")) {
        edits.add(new Edit(tokens.range(at), "len"));
      } else if ((isCall && (OTHER_FUNCTIONS.contains(key) || cutsByPattern(tokens, at)))
          || (key.equals("SIMILAR") && tokens.is(at + 1, "TO"))) {
        edits.add(Edit.insert(tokens.start(at), REFUSED));
      } else if (isPatternWithEscape(tokens, at)) {
        edits.add(Edit.insert(tokens.end(at), " ESCAPE $$\\$$"));
      }
    }
    return Edit.apply(sql, edits);
  }

  /** As {@code substring(code FROM '[0-9]+')} does. */
  private static boolean cutsByPattern(Tokens tokens, int name) {
    int close = tokens.partner(name + 1);
    return tokens.is(name, "SUBSTRING")
        && IntStream.iterate(name + 2, at -> at < close, tokens::after)
            .anyMatch(
                at ->
                    (tokens.is(at, "FROM") || tokens.is(at, ","))
                        && tokens.kind(at + 1) == TokenKind.STRING);
  }

  /** DuckDB's LIKE has no escape character unless it is given one. */
  private static boolean isPatternWithEscape(Tokens tokens, int at) {
    return (tokens.is(at - 1, "LIKE") || tokens.is(at - 1, "ILIKE"))
        && tokens.stringValue(at).filter(pattern -> pattern.contains("\\")).isPresent()
        && !Set.of("ESCAPE", "||", "::").contains(tokens.key(at + 1));
  }

  private boolean applies() {
    return syntax.has(Feature.POSIX_PATTERNS);
  }
}
