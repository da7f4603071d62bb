package dev.rocky.warehouse.dialect;

import dev.rocky.sql.token.TokenKind;
import dev.rocky.sql.token.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Finds where a function's body uses its arguments. It works on tokens, so that it also serves a
 * body that the parser cannot read: a name is a reference where an operand is due.
 */
public final class ArgumentReferences {
  private static final Set<String> BEFORE_OPERAND =
      Set.of(
          "ALL",
          "AND",
          "ASYMMETRIC",
          "BETWEEN",
          "BOTH",
          "BY",
          "CASE",
          "COLLATE",
          "DISTINCT",
          "ELSE",
          "ESCAPE",
          "FOR",
          "FROM",
          "GLOB",
          "HAVING",
          "IF",
          "ILIKE",
          "IN",
          "LEADING",
          "LIKE",
          "LIMIT",
          "NOT",
          "OFFSET",
          "ON",
          "OR",
          "PLACING",
          "QUALIFY",
          "SELECT",
          "SYMMETRIC",
          "THEN",
          "TO",
          "TRAILING",
          "VARIADIC",
          "WHEN",
          "WHERE",
          "ZONE");
  private static final Set<String> CLAUSES =
      Set.of(
          "SELECT", "WITH", "FROM", "JOIN", "ON", "WHERE", "GROUP", "HAVING", "QUALIFY", "ORDER",
          "LIMIT", "OFFSET");
  private static final Set<String> NAMING_CLAUSES = Set.of("WITH", "FROM", "JOIN");
  private static final Set<String> RESERVED =
      Set.of("ALL", "CASE", "DISTINCT", "FROM", "NOT", "NULL", "SELECT", "WHEN");
  private static final Set<String> AFTER_LABEL = Set.of("(", ":=", "=>");
  private static final Set<String> INTERVAL_UNITS =
      Set.of("YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND");

  private final Tokens tokens;
  private final List<String> names;
  private final Set<String> keywordFirst;
  private final List<Reference> found = new ArrayList<>();

  /**
   * A name that stands for a value.
   *
   * @param argument the position of the argument with that name, or -1
   * @param open the token of the bracket around it, or -1
   * @param clause the first word of the subquery's clause that it is in; empty outside subqueries
   * @param mayBeSchema whether a call follows its dot, as in {@code name.f()}
   */
  public record Reference(int token, int argument, int open, String clause, boolean mayBeSchema) {
    /** Whether a table's columns are in scope where it stands. */
    public boolean seesTables() {
      return !clause.isEmpty() && !clause.equals("LIMIT") && !clause.equals("OFFSET");
    }
  }

  private ArgumentReferences(Tokens tokens, List<String> names, Set<String> keywordFirst) {
    this.tokens = tokens;
    this.names = names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    this.keywordFirst = keywordFirst;
  }

  /**
   * The references in order, {@code arg.field} included.
   *
   * @param keywordFirst the functions, in upper case, whose first argument is a date part or a type
   */
  static List<Reference> in(Tokens body, List<String> names, Set<String> keywordFirst) {
    var references = new ArgumentReferences(body, names, keywordFirst);
    references.scan(-1, body.size(), "");
    return List.copyOf(references.found);
  }

  /** Looks at the tokens between two brackets. */
  private void scan(int open, int close, String outerClause) {
    String clause = "";
    boolean operandDue = true;
    for (int at = open + 1; at < close; at = tokens.after(at)) {
      if (startsClause(at, open, clause)) {
        clause = tokens.key(at);
      }
      String innermost = clause.isEmpty() ? outerClause : clause;
      if (tokens.kind(at) == TokenKind.OPEN && !listsNames(at, clause)) {
        scan(at, tokens.partner(at), innermost);
      }
      boolean reference =
          operandDue && !NAMING_CLAUSES.contains(clause) && note(at, open, innermost);
      operandDue = !reference && expectsOperand(at);
    }
  }

  private boolean startsClause(int at, int open, String clause) {
    String key = tokens.key(at);
    boolean opensQuery = at == open + 1 && NAMING_CLAUSES.contains(key) && !follows(open, "TRIM");
    boolean inQuery = !clause.isEmpty() || opensQuery || key.equals("SELECT");
    return CLAUSES.contains(key)
        && inQuery
        && !(key.equals("FROM") && tokens.is(at - 1, "DISTINCT"))
        && !tokens.is(at + 1, "TIME");
  }

  /** Whether a bracket holds the columns of an alias or a join, or the fields of a type. */
  private boolean listsNames(int open, String clause) {
    int name = open - 1;
    if (follows(open, "USING") || follows(open, "EXCLUDE") || follows(open, "STRUCT")) {
      return true;
    }
    boolean afterTable = tokens.is(name - 1, "AS") || tokens.kind(name - 1) == TokenKind.CLOSE;
    return NAMING_CLAUSES.contains(clause)
        && tokens.isName(name)
        && (afterTable || clause.equals("WITH"))
        && !tokens.is(name, "AS")
        && !tokens.is(name, "MATERIALIZED")
        && !tokens.is(open + 1, "SELECT");
  }

  private boolean follows(int open, String word) {
    return tokens.is(open - 1, word);
  }

  private boolean expectsOperand(int at) {
    if (tokens.kind(at) == TokenKind.SYMBOL) {
      return !tokens.is(at, ".") && !tokens.is(at, "::");
    }
    boolean intervalRange = tokens.is(at, "TO") && INTERVAL_UNITS.contains(tokens.key(at - 1));
    boolean test = tokens.is(at, "NOT") && tokens.is(at - 1, "IS");
    return BEFORE_OPERAND.contains(tokens.key(at))
        && !intervalRange
        && !test
        && !tokens.is(at, "COLLATE");
  }

  /** Notes a name, and tells whether it is an argument's. */
  private boolean note(int at, int open, String clause) {
    if (!tokens.isName(at) || isLabel(at, open) || isKeyword(at, open)) {
      return false;
    }
    int argument = names.indexOf(tokens.part(at).text().toLowerCase(Locale.ROOT));
    int last = at;
    while (tokens.is(last + 1, ".") && tokens.isName(last + 2)) {
      last += 2;
    }
    found.add(new Reference(at, argument, open, clause, tokens.is(last + 1, "(")));
    return argument >= 0;
  }

  /** The name of a function, of a named argument or of a struct's field. */
  private boolean isLabel(int at, int open) {
    return AFTER_LABEL.contains(tokens.key(at + 1))
        || (tokens.is(open, "{") && tokens.is(at + 1, ":"));
  }

  private boolean isKeyword(int at, int open) {
    boolean startsConstant =
        tokens.kind(at + 1) == TokenKind.STRING
            || (tokens.is(at, "INTERVAL") && tokens.kind(at + 1) == TokenKind.NUMBER)
            || (tokens.is(at + 2, "TIME") && tokens.key(at + 1).startsWith("WITH"));
    boolean firstOfCall = at == open + 1 && keywordFirst.contains(tokens.key(open - 1));
    return startsConstant || firstOfCall || RESERVED.contains(tokens.key(at));
  }
}
