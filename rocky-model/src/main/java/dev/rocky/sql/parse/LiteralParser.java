package dev.rocky.sql.parse;

import dev.rocky.sql.Feature;
import dev.rocky.sql.Range;
import dev.rocky.sql.scan.DottedName;
import dev.rocky.sql.scan.TypeScanner;
import dev.rocky.sql.token.Keywords;
import dev.rocky.sql.token.Marker;
import dev.rocky.sql.token.TokenKind;
import dev.rocky.sql.token.Tokens;
import dev.rocky.sql.tree.Expr;
import dev.rocky.sql.tree.Expr.LiteralKind;
import dev.rocky.sql.tree.Operator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads constants, markers and intervals. */
final class LiteralParser {
  private static final Set<String> STANDARD_UNITS =
      Keywords.setOf("YEAR MONTH DAY HOUR MINUTE SECOND");
  private static final Set<String> UNITS =
      Keywords.setOf(
          """
          MILLENNIUM MILLENNIA CENTURY CENTURIES DECADE DECADES YEAR YEARS QUARTER QUARTERS MONTH
          MONTHS WEEK WEEKS DAY DAYS HOUR HOURS MINUTE MINUTES SECOND SECONDS MILLISECOND
          MILLISECONDS MICROSECOND MICROSECONDS NANOSECOND NANOSECONDS""");

  private LiteralParser() {}

  static Expr read(Cursor in) {
    int first = in.index();
    TokenKind kind = in.kind(0);
    Optional<Marker> marker = Marker.at(in.tokens(), first);
    in.skip(1);
    if (marker.isPresent()) {
      return new Expr.Marker(marker.get().kind().text().substring(1), in.since(first));
    }
    if (kind == TokenKind.VARIABLE) {
      return new Expr.Opaque(List.of(), in.since(first));
    }
    while (kind == TokenKind.STRING && in.kind(0) == kind && !in.has(Feature.STRING_ALIASES)) {
      in.skip(1);
    }
    Range range = in.since(first);
    String text = range.of(in.tokens().sql());
    return new Expr.Literal(kindOf(kind, text), text, range);
  }

  private static LiteralKind kindOf(TokenKind kind, String text) {
    if (kind == TokenKind.NUMBER) {
      return isDecimal(text) ? LiteralKind.NUMBER : LiteralKind.OTHER;
    }
    if (kind == TokenKind.STRING) {
      boolean bytes =
          switch (text.charAt(0)) {
            case 'x', 'X', 'b', 'B' -> true;
            case 'r', 'R' -> text.regionMatches(true, 0, "rb", 0, 2);
            default -> false;
          };
      return bytes ? LiteralKind.OTHER : LiteralKind.STRING;
    }
    return text.equalsIgnoreCase("NULL") ? LiteralKind.NULL : LiteralKind.BOOLEAN;
  }

  private static boolean isDecimal(String number) {
    for (int at = 0; at < number.length(); at++) {
      if ("0123456789.eE+-".indexOf(number.charAt(at)) < 0) {
        return false;
      }
    }
    return true;
  }

  /** Whether a type and a string come next, as in {@code DATE '2025-01-01'}. */
  static boolean isTyped(Cursor in) {
    if (in.kind(1) == TokenKind.SYMBOL || in.has(Feature.STRING_ALIASES)) {
      return false;
    }
    int end = TypeScanner.end(in.tokens(), in.index());
    return in.tokens().kind(end) == TokenKind.STRING || Marker.at(in.tokens(), end).isPresent();
  }

  static Expr typed(Cursor in) {
    int first = in.index();
    String type = Casts.type(in);
    return new Expr.Cast(read(in), type, false, in.since(first));
  }

  /** Whether INTERVAL is the keyword here; several warehouses let a column have that name. */
  static boolean isInterval(Cursor in) {
    return switch (in.kind(1)) {
      case STRING, NUMBER, VARIABLE -> true;
      case OPEN -> in.at(1, "(");
      case WORD, QUOTED_NAME ->
          in.has(Feature.INTERVAL_OF_VALUE) || isUnitAfterName(in) || isUnitAfterSum(in);
      case SYMBOL ->
          in.at(1, "-") && (in.has(Feature.INTERVAL_OF_VALUE) || UNITS.contains(in.key(3)));
      case CLOSE, END -> false;
    };
  }

  /** ClickHouse's {@code INTERVAL n + 1 DAY}. */
  private static boolean isUnitAfterSum(Cursor in) {
    return Words.mayStartValue(in.tokens(), in.index() + 1)
        && in.kind(2) == TokenKind.SYMBOL
        && in.kind(3) == TokenKind.NUMBER
        && !in.at(2, ",")
        && UNITS.contains(in.key(4));
  }

  private static boolean isUnitAfterName(Cursor in) {
    Tokens tokens = in.tokens();
    int end = DottedName.end(tokens, in.index() + 1);
    return Words.mayStartValue(tokens, in.index() + 1)
        && UNITS.contains(tokens.key(tokens.is(end, "(") ? tokens.after(end) : end));
  }

  static Expr interval(Cursor in) {
    int first = in.index();
    in.skip(1);
    if (in.at("(") && in.kind(1) == TokenKind.NUMBER && in.kind(3) == TokenKind.STRING) {
      in.skipGroup(); // The precision of INTERVAL(1) '2 days'.
    }
    boolean single = in.kind(0) == TokenKind.STRING || in.has(Feature.INTERVAL_OF_OPERAND);
    Expr amount = single ? Operands.primary(in) : Expressions.read(in);
    Set<String> units = in.has(Feature.STANDARD_INTERVALS) ? STANDARD_UNITS : UNITS;
    if (in.acceptAny(units) && in.accept("TO")) {
      in.name();
    }
    if (in.at(-1, "SECOND") && in.at("(")) {
      in.skipGroup();
    }
    while ((in.kind(0) == TokenKind.NUMBER || in.kind(0) == TokenKind.STRING)
        && units.contains(in.key(1))) {
      in.skip(2);
    }
    return new Expr.Operation(Operator.INTERVAL, List.of(amount), in.since(first));
  }
}
