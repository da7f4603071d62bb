package dev.rocky.sql.parse;

import dev.rocky.sql.Feature;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.token.Keywords;
import dev.rocky.sql.token.TokenKind;
import dev.rocky.sql.tree.Expr;
import dev.rocky.sql.tree.Operator;
import dev.rocky.sql.tree.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads what stands between two operators. */
final class Operands {
  private Operands() {}

  static Expr read(Cursor in) {
    int first = in.index();
    in.descend();
    Expr value = Suffixes.read(in, first, primary(in));
    in.ascend();
    return value;
  }

  static Expr primary(Cursor in) {
    return switch (in.kind(0)) {
      case WORD, QUOTED_NAME -> word(in);
      case STRING, NUMBER, VARIABLE -> LiteralParser.read(in);
      case OPEN -> in.at("(") ? parenthesised(in) : Containers.read(in);
      case SYMBOL, CLOSE, END -> unpacked(in);
    };
  }

  /** DuckDB's {@code *COLUMNS(…)} in a list, which is the only value that starts with a symbol. */
  private static Expr unpacked(Cursor in) {
    if (!in.has(Feature.UNPACKED_ARGUMENTS) || !in.at(2, "(") || !in.accept("*", "COLUMNS")) {
      throw in.expected("a value");
    }
    int first = in.index() - 2;
    in.skipGroup();
    return new Expr.Opaque(List.of(), in.since(first));
  }

  /** Each variable is in scope in the expressions after its own. */
  private static Expr withVariables(Cursor in) {
    int first = in.index();
    in.skip(2);
    List<SqlName.Part> variables = new ArrayList<>();
    List<Expr> parts = new ArrayList<>();
    do {
      SqlName.Part name = in.at(1, "AS") ? in.name() : null;
      in.accept("AS");
      Expr value = Expressions.read(in);
      parts.add(new Expr.Lambda(List.copyOf(variables), value, value.range()));
      Optional.ofNullable(name).ifPresent(variables::add);
      in.checkNesting(variables.size());
    } while (in.continuesList());
    in.expect(")");
    return new Expr.Opaque(parts, in.since(first));
  }

  /** Words that take an operand, as in {@code COLLATION FOR (x)} and {@code NEXT VALUE FOR s}. */
  private static Expr phrase(Cursor in, int words) {
    int first = in.index();
    in.skip(words);
    Expr operand = primary(in);
    if (in.accept("OVER")) {
      Ordering.window(in);
    }
    return new Expr.Opaque(List.of(operand), in.since(first));
  }

  private static Expr parenthesised(Cursor in) {
    int first = in.index();
    List<Expr> values = contents(in);
    return values.size() == 1 && !in.at(-2, ",")
        ? values.get(0)
        : new Expr.Operation(Operator.OTHER, values, in.since(first));
  }

  /** What a pair of parentheses holds: one subquery, or any number of values. */
  static List<Expr> contents(Cursor in) {
    int first = in.index();
    if (!Keywords.opensQuery(in.tokens(), first)) {
      return in.listInParentheses(Expressions::read);
    }
    Query query = Queries.readInParentheses(in);
    return List.of(new Expr.Subquery(query, in.since(first)));
  }

  private static Expr word(Cursor in) {
    Expr special = keyword(in);
    if (special != null) {
      return special;
    }
    if (!Words.isPlainName(in)) {
      throw in.expected("a value");
    }
    if (standsAlone(in)) {
      SqlName.Part column = in.name();
      return new Expr.Reference(List.of(column), column.range());
    }
    if (LiteralParser.isTyped(in)) {
      return LiteralParser.typed(in);
    }
    int first = in.index();
    List<SqlName.Part> name = in.dottedName();
    if (in.at("(")) {
      return CallParser.read(in, first, name);
    }
    if (in.accept(".", "*")) {
      return new Expr.Star(in.since(first));
    }
    return new Expr.Reference(name, in.since(first));
  }

  /** Whether a word is a whole name, as most are. That spares the tests for all longer forms. */
  private static boolean standsAlone(Cursor in) {
    return in.kind(0) == TokenKind.WORD
        && switch (in.key(1)) {
          case ",", ")", "AS", "FROM", "=", "+", "-", "*", "/" -> true;
          default -> false;
        };
  }

  /** Null, and nothing is consumed, if the word is an ordinary name here. */
  private static @Nullable Expr keyword(Cursor in) {
    boolean parenthesis = in.at(1, "(");
    return switch (in.key()) {
      case "NULL", "TRUE", "FALSE" -> LiteralParser.read(in);
      case "CASE" -> Expressions.readCase(in);
      case "WITH" -> parenthesis && in.has(Feature.WITH_EXPRESSIONS) ? withVariables(in) : null;
      case "COLLATION" -> in.at(1, "FOR") && in.at(2, "(") ? phrase(in, 2) : null;
      case "NEXT" -> in.at(1, "VALUE") && in.at(2, "FOR") ? phrase(in, 3) : null;
      case "INTERVAL" -> LiteralParser.isInterval(in) ? LiteralParser.interval(in) : null;
      case "CAST", "TRY_CAST", "SAFE_CAST" -> parenthesis ? Casts.read(in) : null;
      case "PARSE", "TRY_PARSE" -> parenthesis && in.hasKeyword(in.key()) ? Casts.read(in) : null;
      case "CONVERT", "TRY_CONVERT" ->
          parenthesis && in.has(Feature.CONVERT_TYPE_FIRST) ? Casts.convert(in) : null;
      case "EXISTS" -> holdsQuery(in) ? applied(in, Operator.EXISTS) : null;
      case "ANY", "ALL", "SOME" ->
          parenthesis && Keywords.isQuantifier(in.tokens(), in.index())
              ? applied(in, Operator.OTHER)
              : null;
      case "ROW" -> parenthesis ? applied(in, Operator.OTHER) : null;
      case "ARRAY" -> holdsQuery(in) ? applied(in, Operator.ARRAY) : Containers.typed(in);
      case "STRUCT", "MAP" -> Containers.typed(in);
      case "PRIOR", "CONNECT_BY_ROOT" -> in.atName(1) ? prefixed(in) : null;
      case "APPROXIMATE" -> in.atName(1) && in.at(2, "(") ? prefixed(in) : null;
      case "COLUMNS" -> parenthesis && in.hasKeyword(in.key()) ? columns(in) : null;
      default -> null;
    };
  }

  private static boolean holdsQuery(Cursor in) {
    return Keywords.opensQuery(in.tokens(), in.index() + 1);
  }

  private static Expr applied(Cursor in, Operator operator) {
    int first = in.index();
    in.skip(1);
    List<Expr> operands = contents(in);
    return new Expr.Operation(operator, operands, in.since(first));
  }

  /** A word of Snowflake's or Redshift's before an operand; elsewhere it is a column. */
  private static @Nullable Expr prefixed(Cursor in) {
    boolean keyword = in.hasKeyword(in.key());
    if (!keyword || !Words.mayStartValue(in.tokens(), in.index() + 1)) {
      return null;
    }
    int first = in.index();
    in.skip(1);
    Expr operand = read(in);
    return new Expr.Opaque(List.of(operand), in.since(first));
  }

  private static Expr columns(Cursor in) {
    int first = in.index();
    in.skip(1);
    in.skipGroup();
    in.noteExpansion();
    return new Expr.Opaque(List.of(), in.since(first));
  }
}
