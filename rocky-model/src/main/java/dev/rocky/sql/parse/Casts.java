package dev.rocky.sql.parse;

import dev.rocky.sql.Feature;
import dev.rocky.sql.scan.TypeScanner;
import dev.rocky.sql.tree.Expr;
import java.util.List;

/** Reads conversions. A type is kept as written, since each warehouse has its own. */
final class Casts {
  private Casts() {}

  static Expr read(Cursor in) {
    int first = in.index();
    boolean orNull = !in.at("CAST") && !in.at("PARSE");
    in.skip(2);
    Expr operand = Expressions.read(in);
    if (in.has(Feature.CAST_WITH_COMMA) && in.accept(",")) {
      Expr type = Expressions.read(in);
      in.expect(")");
      return new Expr.Opaque(List.of(operand, type), in.since(first));
    }
    in.expect("AS");
    int start = in.index();
    type(in);
    String type = in.since(start).of(in.tokens().sql());
    if (in.accept("FORMAT") || in.accept("USING")) {
      Expressions.read(in);
    }
    in.expect(")");
    return new Expr.Cast(operand, type, orNull, in.since(first));
  }

  /** {@code CONVERT(type, value [, style])}. */
  static Expr convert(Cursor in) {
    int first = in.index();
    boolean orNull = !in.at("CONVERT");
    in.skip(2);
    String type = type(in);
    in.expect(",");
    Expr operand = in.list(Expressions::read).get(0);
    in.expect(")");
    return new Expr.Cast(operand, type, orNull, in.since(first));
  }

  static Expr suffix(Cursor in, int first, Expr operand) {
    boolean orNull = in.accept("?");
    in.expect("::");
    String type = type(in);
    return new Expr.Cast(operand, type, orNull, in.since(first));
  }

  static String type(Cursor in) {
    int first = in.index();
    if (!Words.isPlainName(in) && !in.at("UNION")) {
      throw in.expected("a type");
    }
    in.moveTo(TypeScanner.end(in.tokens(), first));
    return in.since(first).of(in.tokens().sql());
  }
}
