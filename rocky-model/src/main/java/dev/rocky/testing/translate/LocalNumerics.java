package dev.rocky.testing.translate;

import dev.rocky.sql.Edit;
import dev.rocky.sql.Feature;
import dev.rocky.sql.SqlSyntax;
import dev.rocky.sql.token.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A date part and a sum of {@code BIGINT} are decimals on PostgreSQL, and whole numbers on DuckDB.
 * Left so, {@code sum(cents) / count(*)} would lose its fraction in a local test only.
 */
record LocalNumerics(SqlSyntax syntax) {
  private static final Pattern WHOLE_PART =
      Pattern.compile("(?i)(iso)?(year|dow)|century|decade|quarter|month|week|day|doy|hour|minute");
  private static final List<String> MACROS =
      List.of(
          "CREATE MACRO rocky_part(x) AS CAST(x AS DECIMAL(18,0))",
          """
          CREATE MACRO rocky_widened(x) AS x, (x TINYINT) AS x, (x SMALLINT) AS x, (x INTEGER) AS x,
            (x BIGINT) AS CAST(x AS DECIMAL(38,0)), (x HUGEINT) AS CAST(x AS DECIMAL(38,0))
          """,
          // DuckDB cannot choose an overload for an aggregate or an outer column, but can for v.
          "CREATE MACRO rocky_summand(x) AS list_transform([x], lambda v: rocky_widened(v))[1]");

  List<String> setUp() {
    return syntax.has(Feature.DECIMAL_SUMS) ? MACROS : List.of();
  }

  String respell(String sql) {
    if (!syntax.has(Feature.DECIMAL_SUMS)) {
      return sql;
    }
    Tokens tokens = Tokens.of(sql, syntax);
    List<Edit> edits = new ArrayList<>();
    for (int at = 0; at < tokens.size(); at++) {
      int close = tokens.is(at + 1, "(") && !tokens.is(at - 1, ".") ? tokens.partner(at + 1) : at;
      if (close <= at + 2) {
        continue;
      }
      if (tokens.is(at, "SUM")) {
        int first = tokens.is(at + 2, "DISTINCT") || tokens.is(at + 2, "ALL") ? at + 3 : at + 2;
        int end =
            IntStream.iterate(first, each -> each < close, tokens::after)
                .filter(each -> tokens.is(each, "ORDER"))
                .findFirst()
                .orElse(close);
        edits.add(Edit.insert(tokens.start(first), " rocky_summand("));
        edits.add(Edit.insert(tokens.start(end), ") "));
      } else if (partOfCall(tokens, at).filter(WHOLE_PART.asMatchPredicate()).isPresent()) {
        edits.add(Edit.insert(tokens.start(at), " rocky_part("));
        edits.add(Edit.insert(tokens.end(close), ")"));
      }
    }
    return Edit.apply(sql, edits);
  }

  private static Optional<String> partOfCall(Tokens tokens, int name) {
    if (tokens.is(name, "EXTRACT")) {
      return tokens.stringValue(name + 2).or(() -> Optional.of(tokens.text(name + 2)));
    }
    return tokens.is(name, "DATE_PART") ? tokens.stringValue(name + 2) : Optional.empty();
  }
}
