package dev.rocky.sql.parse;

import dev.rocky.sql.Feature;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.token.TokenKind;
import dev.rocky.sql.tree.Expr;
import dev.rocky.sql.tree.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads list, struct and map literals. */
final class Containers {
  private Containers() {}

  static Expr read(Cursor in) {
    int first = in.index();
    if (in.at("[")) {
      return list(in, first);
    }
    boolean allColumns = in.at(1, "*") || (in.at(2, ".") && in.at(3, "*"));
    boolean parameter = in.has(Feature.BRACE_PARAMETERS) && in.atName(1);
    if (allColumns || parameter) {
      in.skipGroup();
      return new Expr.Opaque(List.of(), in.since(first));
    }
    List<Expr.Argument> fields = entries(in, Containers::field);
    return in.has(Feature.BRACE_STRUCTS)
        ? new Expr.Struct(fields, in.since(first))
        : new Expr.Operation(
            Operator.OTHER, fields.stream().map(Expr.Argument::value).toList(), in.since(first));
  }

  /** One that starts with ARRAY, STRUCT or MAP; null if that is a column or a function. */
  static @Nullable Expr typed(Cursor in) {
    int first = in.index();
    if (in.at(1, "<") && in.kind(1) == TokenKind.OPEN) {
      Casts.type(in);
      Expr elements = in.at(-1, "]") ? null : Operands.primary(in);
      return new Expr.Opaque(elements == null ? List.of() : List.of(elements), in.since(first));
    }
    if (in.at("ARRAY") && in.at(1, "[")) {
      in.skip(1);
      return list(in, first);
    }
    if (in.at("MAP") && in.at(1, "{")) {
      in.skip(1);
      List<Expr> entries = entries(in, Containers::mapping);
      return new Expr.Operation(Operator.OTHER, entries, in.since(first));
    }
    if (in.at("STRUCT") && in.at(1, "(") && in.hasKeyword("STRUCT")) {
      in.skip(1);
      return new Expr.Struct(in.listInParentheses(Containers::named), in.since(first));
    }
    return null;
  }

  private static Expr list(Cursor in, int first) {
    in.expect("[");
    List<Expr> elements = in.at("]") ? List.of() : in.list(Expressions::read);
    if (elements.size() == 1 && in.accept("FOR")) {
      return comprehension(in, first, elements.get(0));
    }
    in.expect("]");
    return new Expr.Operation(Operator.ARRAY, elements, in.since(first));
  }

  /** DuckDB's {@code [x + 1 FOR x IN list IF x > 0]}. */
  private static Expr comprehension(Cursor in, int first, Expr element) {
    List<SqlName.Part> parameters = in.list(Cursor::name);
    in.expect("IN");
    List<Expr> parts = new ArrayList<>();
    parts.add(Expressions.read(in));
    parts.add(new Expr.Lambda(parameters, element, element.range()));
    if (in.accept("IF")) {
      Expr condition = Expressions.read(in);
      parts.add(new Expr.Lambda(parameters, condition, condition.range()));
    }
    in.expect("]");
    return new Expr.Opaque(parts, in.since(first));
  }

  private static <T> List<T> entries(Cursor in, Function<Cursor, T> entry) {
    in.expect("{");
    List<T> entries = in.at("}") ? List.of() : in.list(entry);
    in.expect("}");
    return entries;
  }

  private static Expr.Argument field(Cursor in) {
    SqlName.Part name = in.kind(0) == TokenKind.STRING ? in.stringAsName() : in.name();
    in.expect(":");
    return new Expr.Argument(name, Expressions.read(in));
  }

  private static Expr mapping(Cursor in) {
    int first = in.index();
    Expr key = Expressions.read(in);
    in.expect(":");
    return new Expr.Operation(Operator.OTHER, List.of(key, Expressions.read(in)), in.since(first));
  }

  /** A value whose alias names nothing that the tree knows. */
  static Expr aliased(Cursor in) {
    return named(in).value();
  }

  private static Expr.Argument named(Cursor in) {
    int first = in.index();
    Expr value = in.accept("*") ? new Expr.Star(in.since(first)) : Expressions.read(in);
    boolean named = in.accept("AS") || (Words.isPlainName(in) && !Words.endsList(in));
    return new Expr.Argument(named ? in.name() : null, value);
  }
}
