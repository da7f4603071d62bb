package dev.rocky.sql.parse;

import dev.rocky.sql.Feature;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.token.Keywords;
import dev.rocky.sql.token.TokenKind;
import dev.rocky.sql.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a call from its opening parenthesis, with the clauses that may follow it. */
final class CallParser {
  private static final Set<String> QUANTIFIERS = Keywords.setOf("DISTINCT ALL");
  private static final Set<String> SIDES = Keywords.setOf("BOTH LEADING TRAILING");
  private static final Set<String> SEPARATORS = Keywords.setOf(", FROM FOR PLACING");
  private static final Set<String> EXTREMES = Keywords.setOf("MAX MIN");

  private final Cursor in;
  private final String function;
  private final List<Expr.Argument> arguments = new ArrayList<>();
  private final List<Expr> orderBy = new ArrayList<>();
  private final List<Expr> others = new ArrayList<>();
  private boolean opaque;

  private CallParser(Cursor in, String function) {
    this.in = in;
    this.function = function;
  }

  /** The name began at the token {@code first}. */
  static Expr read(Cursor in, int first, List<SqlName.Part> name) {
    boolean isIdentifier =
        name.get(0).text().equalsIgnoreCase("IDENTIFIER") && in.hasKeyword("IDENTIFIER");
    String function = name.get(name.size() - 1).text().toUpperCase(Locale.ROOT);
    CallParser call = new CallParser(in, function);
    call.parentheses();
    if (in.at("(") && (isIdentifier || in.has(Feature.PARAMETRIC_CALLS))) {
      call.opaque = true; // quantile(0.5)(x)
      call.parentheses();
    }
    Expr.Window over = in.kind(0) == TokenKind.WORD ? call.clauses() : null;
    Expr.Call read =
        new Expr.Call(name, call.arguments, call.orderBy, call.others, over, in.since(first));
    return call.opaque ? new Expr.Opaque(parts(read), read.range()) : read;
  }

  /** The expressions that a call holds. */
  private static List<Expr> parts(Expr.Call call) {
    List<Expr> parts = new ArrayList<>();
    call.arguments().forEach(argument -> parts.add(argument.value()));
    parts.addAll(call.orderBy());
    parts.addAll(call.others());
    if (call.over() != null) {
      parts.addAll(call.over().partitionBy());
      parts.addAll(call.over().orderBy());
    }
    return parts;
  }

  private void parentheses() {
    int close = in.tokens().partner(in.index());
    in.expect("(");
    if (Keywords.startsQuery(in.tokens(), in.index()) && !in.at("TABLE")) {
      int first = in.index();
      add(new Expr.Subquery(Queries.read(in), in.since(first)));
    } else if (!in.at(")") && !in.at("ORDER")) {
      keywordsBeforeArguments(close);
      do {
        opaque |=
            in.at("*")
                && !in.at(1, ")"); // An argument that expands to several hides the positions of the
        // arguments after it.
        arguments.add(ArgumentParser.read(in, function));
        options(close);
      } while (in.acceptAny(SEPARATORS) && !(in.at(")") && in.has(Feature.COMMA_ENDS_ANY_LIST)));
    }
    if (!in.at(")")) {
      modifiers();
      options(close);
    }
    in.expect(")");
  }

  private void keywordsBeforeArguments(int close) {
    in.acceptAny(QUANTIFIERS);
    if (function.equals("EXTRACT") && !in.at(1, ",")) {
      int from = find("FROM", close);
      in.moveTo(from < close ? from + 1 : in.index());
    } else if (function.equals("OPENROWSET")) {
      in.accept("BULK");
    } else if (function.equals("SUBSTRING")
        && find("SIMILAR", close) < close
        && !in.tokens().is(find("SIMILAR", close) + 1, "TO")) {
      add(Expressions.read(in));
      in.expect("SIMILAR");
    } else if (function.equals("TRIM")) {
      if (!in.at(1, ")") && !in.at(1, ",")) {
        in.acceptAny(SIDES);
      }
      in.accept("FROM");
    } else if (function.equals("POSITION") && find("IN", close) < find(",", close)) {
      add(Expressions.readUpTo(in, find("IN", close)));
      in.expect("IN");
    }
  }

  private int find(String key, int close) {
    int at = in.index();
    while (at < close && !in.tokens().is(at, key)) {
      at = in.tokens().after(at);
    }
    return at;
  }

  /** The JSON and XML functions each have a grammar of their own, which is passed over. */
  private void options(int close) {
    boolean ownGrammar =
        function.startsWith("JSON_") || function.startsWith("XML") || function.equals("LISTAGG");
    if (ownGrammar && !in.at(",") && !in.at(")") && !in.at("ORDER")) {
      opaque = true;
      in.moveTo(find(",", close));
    }
  }

  private void modifiers() {
    nullTreatment();
    if (in.accept("HAVING") && in.acceptAny(EXTREMES)) {
      others.add(Expressions.read(in));
    }
    orderBy.addAll(Ordering.read(in));
    if (in.accept("LIMIT") || in.accept("SEPARATOR")) {
      others.add(Expressions.read(in));
    }
    nullTreatment();
  }

  private void nullTreatment() {
    if (!in.accept("IGNORE", "NULLS")) {
      in.accept("RESPECT", "NULLS");
    }
  }

  private Expr.@Nullable Window clauses() {
    if (in.accept("WITHIN", "GROUP")) {
      in.expect("(");
      orderBy.addAll(Ordering.read(in));
      in.expect(")");
    }
    if (in.accept("FILTER", "(")) {
      in.accept("WHERE");
      others.add(Expressions.read(in));
      in.expect(")");
    }
    if (in.at("FROM") && !Keywords.startsFromClause(in.tokens(), in.index())) {
      in.skip(2);
    }
    nullTreatment();
    boolean over = in.at("OVER") && Words.mayStartValue(in.tokens(), in.index() + 1);
    return over && in.accept("OVER") ? Ordering.window(in) : null;
  }

  private void add(Expr value) {
    arguments.add(new Expr.Argument(null, value));
  }
}
