package dev.rocky.compile.analysis;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes random queries over one table of every type. Many are ill typed, on purpose. */
final class RandomQueries {
  private static final List<String> TYPES =
      List.of(
          "SMALLINT",
          "INTEGER",
          "BIGINT",
          "REAL",
          "DOUBLE PRECISION",
          "DECIMAL(9,2)",
          "DECIMAL(30,6)",
          "VARCHAR",
          "BOOLEAN",
          "DATE",
          "TIMESTAMP");

  /** Each letter in braces is an expression: a number, text, a boolean, a time, or any. */
  private static final Map<Character, List<String>> FORMS =
      Map.of(
          'n',
          forms(
              """
              {n} + {n}; {n} - {n}; {n} * {n}; {n} / {n}; {n} % {n}; - {n}; abs({n}); round({n});
              round({n}, 1); floor({n}); sign({n}); mod({n}, {n}); sqrt(abs({n})); power({n}, 2);
              length({s}); strpos({s}, {s}); year({t}); extract(month FROM {t}); {t} - {t};
              date_part('day', {t}); CAST({n} AS INTEGER); CAST({n} AS BIGINT); ({n})::FLOAT;
              CAST({n} AS DECIMAL(20,4)); CAST({n} AS NUMERIC); TRY_CAST({a} AS SMALLINT);
              TRY_CAST({n} AS DOUBLE); TRY_CAST({n} AS INTEGER); count({a}) OVER ();
              sum({n}) OVER (); avg({n}) OVER (); stddev({n}) OVER (); row_number() OVER ();
              rank() OVER (ORDER BY {n}); ntile(2) OVER (); (SELECT count(*) FROM raw.t)"""),
          's',
          forms(
              """
              {s} || {a}; upper({s}); trim({s}); replace({s}, {s}, {s}); substr({s}, 2, 3);
              left({s}, 1); concat({s}, {a}); concat_ws({s}, {a}, {a}); md5({s}); CAST({a} AS TEXT);
              split_part({s}, 'a', 2); strftime({t}, '%Y'); string_agg({s}, ',') OVER ()"""),
          'b',
          forms(
              """
              {n} < {n}; {s} = {s}; {t} >= {t}; {b} AND {b}; {b} OR {b}; NOT {b}; {a} IS NULL;
              {n} IS DISTINCT FROM {n}; {n} BETWEEN {n} AND {n}; {n} IN ({n}, {n}); {s} LIKE {s};
              {n} NOT IN (SELECT n1 FROM raw.t); EXISTS (SELECT 1 FROM raw.t); starts_with({s}, {s});
              bool_or({b}) OVER (); {n} = ANY (SELECT n1 FROM raw.t); [{n}] = [{n}]; {b} IS TRUE;
              {n} > 0 IS NOT FALSE OR {b}; {s} = {s} IS NULL AND {b}"""),
          't',
          forms(
              """
              {t} + INTERVAL '1 day'; {t} + 1; date_trunc('month', {t}); CAST({t} AS DATE);
              CAST({t} AS TIMESTAMP); last_day({t}); TRY_CAST({s} AS DATE); now(); current_date"""));

  /** An x is the sort that is wanted. */
  private static final List<String> CHOICES =
      forms(
          """
          coalesce({x}, {x}); coalesce({x}, {a}); nullif({x}, {x}); greatest({x}, {x}); NULL;
          CASE WHEN {b} THEN {x} END; CASE WHEN {b} THEN {x} ELSE {x} END; if({b}, {x}, {x});
          CASE {n} WHEN 1 THEN {x} WHEN 2 THEN NULL ELSE {a} END; lag({x}) OVER (); min({x}) OVER ();
          first_value({x}) OVER (); (SELECT max({x}) FROM raw.t); (SELECT {x} WHERE {b});
          (ARRAY[{x}, {x}])[1]; ({'f': {x}, 'g': {a}}).f; (SELECT max(e) FROM unnest(ARRAY[{x}]) AS u (e));
          (SELECT (array_agg({x}))[1] FROM raw.t); (SELECT max(u) FROM unnest(ARRAY[{x}, {x}]) AS u)""");

  private static final Map<Character, List<String>> LEAVES =
      Map.of(
          'n',
              forms(
                  "k0; k1; k2; k3; k4; k5; k6; n0; n1; n2; n3; n4; n5; n6; 0; 2; 1.5; 1e2; 3000000000"),
          's', forms("k7; k7; n7; 'a'; '2025-01-01'"),
          'b', forms("k8; k8; n8; TRUE"),
          't', forms("k9; k10; n9; n10; DATE '2025-01-31'; TIMESTAMP '2025-01-31 10:00:00'"));

  /** A q is a query with the columns a and b. */
  private static final List<String> QUERIES =
      forms(
          """
          SELECT {a} AS a, {a} AS b FROM raw.t; SELECT {n} AS a, {x} AS b FROM raw.t;
          SELECT k1 AS a, {x} AS b FROM raw.t; SELECT n2 AS a, {x} AS b FROM raw.t WHERE k8;
          SELECT sum({n}) AS a, max({x}) AS b FROM raw.t WHERE k1 > 99;
          SELECT k1 AS a, count({a}) AS b FROM raw.t GROUP BY ROLLUP (k1);
          SELECT avg({n}) AS a, k7 AS b FROM raw.t GROUP BY k7;
          SELECT * FROM (VALUES (1, {l}), (2.5, {l})) AS v (a, b)""");

  private static final List<String> COMBINATIONS =
      forms(
          """
          ({q}) UNION ALL ({q}); ({q}) UNION ({q}) EXCEPT ({q}); ({q}) INTERSECT ({q});
          ({q}) UNION ALL BY NAME (SELECT k2 AS a, k9 AS c FROM raw.t);
          WITH c AS ({q}) SELECT * FROM c; WITH c (b, a) AS ({q}) SELECT a, coalesce(b, b) AS b FROM c;
          SELECT * FROM ({q}) AS l {j} JOIN (SELECT k2 + 1 AS a, k7 AS c FROM raw.t) AS r USING (a);
          SELECT * FROM (SELECT k7 AS c, k1 AS a FROM raw.t) AS l NATURAL {j} JOIN ({q}) AS r;
          SELECT l.a, r.b FROM ({q}) AS l {j} JOIN ({q}) AS r ON FALSE;
          SELECT l.a, t.k1 AS b FROM raw.t AS t, ({q}) AS l {j} JOIN raw.t AS r ON r.k1 = 1;
          SELECT * EXCLUDE (a), a FROM ({q}) AS s; SELECT * REPLACE (1 AS a) FROM ({q}) AS s;
          SELECT a AS c, c AS b, b AS a FROM ({q}) AS s;
          SELECT s.* FROM raw.t AS t LEFT JOIN LATERAL (SELECT t.k1 AS a, 1 AS b WHERE t.k8) AS s ON TRUE;
          WITH RECURSIVE r AS (SELECT 1 AS a, 1 AS b UNION ALL SELECT a + 1, nullif(b, 1) FROM r WHERE a < 3) SELECT * FROM r""");

  private static final Pattern HOLE = Pattern.compile("\\{([a-z])}");

  private final Random random;
  private char sort = 'n';

  RandomQueries(long seed) {
    random = new Random(seed);
  }

  /** The column k3 is the fourth type and never NULL; n3 is its nullable twin. */
  static String table() {
    String columns =
        IntStream.range(0, TYPES.size())
            .mapToObj(at -> "k%1$s %2$s NOT NULL, n%1$s %2$s".formatted(at, TYPES.get(at)))
            .collect(Collectors.joining(", "));
    return "CREATE SCHEMA raw; CREATE TABLE raw.t (%s); INSERT INTO raw.t VALUES (%s), (%s), (%s);"
        .formatted(
            columns,
            row("1", "'a'", "TRUE", "%1$s, %1$s"),
            row("0", "''", "FALSE", "%s, NULL"),
            row("2", "'2025-01-01'", "TRUE", "%s, NULL"));
  }

  private static String row(String number, String text, String truth, String pair) {
    return Stream.concat(
            Collections.nCopies(7, number).stream(),
            Stream.of(text, truth, "'2025-01-31'", "'2025-01-31 10:00:00'"))
        .map(pair::formatted)
        .collect(Collectors.joining(", "));
  }

  String next() {
    sort = anySort();
    return fill(pick(random.nextBoolean() ? QUERIES : COMBINATIONS), random.nextInt(3), sort);
  }

  private String fill(String form, int depth, char wanted) {
    return HOLE.matcher(form)
        .replaceAll(
            hole -> Matcher.quoteReplacement(expand(hole.group(1).charAt(0), depth, wanted)));
  }

  private String expand(char letter, int depth, char wanted) {
    return switch (letter) {
      case 'q' -> fill(pick(QUERIES), depth, sort);
      case 'j' -> pick(List.of("INNER", "LEFT", "RIGHT", "FULL"));
      case 'l' -> pick(List.of("1", "NULL", "2.50", "'3'", "1e0"));
      case 'x' -> expression(wanted, depth);
      case 'a' -> expression(anySort(), depth);
      default -> expression(letter, depth);
    };
  }

  private String expression(char wanted, int depth) {
    if (depth == 0 || random.nextInt(5) == 0) {
      return pick(LEAVES.get(wanted));
    }
    return "("
        + fill(pick(random.nextInt(3) == 0 ? CHOICES : FORMS.get(wanted)), depth - 1, wanted)
        + ")";
  }

  private char anySort() {
    return "nnnsbt".charAt(random.nextInt(6));
  }

  private String pick(List<String> options) {
    return options.get(random.nextInt(options.size()));
  }

  private static List<String> forms(String list) {
    return List.of(list.split(";\\s*"));
  }
}
