package dev.rocky.sql.scan;

import dev.rocky.sql.Feature;
import dev.rocky.sql.Range;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.SqlSyntax;
import dev.rocky.sql.scan.BracketLevel.Place;
import dev.rocky.sql.token.Keywords;
import dev.rocky.sql.token.Marker;
import dev.rocky.sql.token.TokenKind;
import dev.rocky.sql.token.Tokens;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers {@link SqlFacts} in one pass over the tokens. Each step returns the next index. */
final class FactScanner {
  private static final Set<String> CASTS = Keywords.setOf("CAST TRY_CAST SAFE_CAST");

  private static final Set<String> AFTER_ALIAS = Keywords.setOf(", ) FROM");

  private record Candidate(TableRead read, AliasScope aliases) {}

  private final Tokens tokens;
  private final SqlSyntax syntax;
  private final CteScope ctes;
  private final Deque<BracketLevel> outer = new ArrayDeque<>();
  private final Map<Integer, Integer> cteBodyByName = new HashMap<>();
  private final List<Call> calls = new ArrayList<>();
  private final List<Candidate> candidates = new ArrayList<>();
  private final List<SqlName> longColumnNames = new ArrayList<>();
  private final List<Marker> markers = new ArrayList<>();
  private final List<Integer> semicolons = new ArrayList<>();
  private @Nullable Set<String> namesAfterAs;
  private BracketLevel level = new BracketLevel(-1, false, new AliasScope(null));

  FactScanner(Tokens tokens) {
    this.tokens = tokens;
    this.syntax = tokens.syntax();
    this.ctes = new CteScope(tokens);
    level.query = true;
  }

  SqlFacts scan() {
    int end = tokens.tooDeep().isPresent() ? 0 : tokens.size();
    int index = 0;
    while (index < end) {
      index = level.place == Place.BEFORE_TABLE ? table(index) : step(index);
    }
    int size = tokens.statementSize();
    return new SqlFacts(
        calls,
        reads(),
        longColumnNames,
        markers,
        semicolons,
        size == 0 ? Range.at(0) : tokens.range(tokens.statementStart(), size - 1),
        WithClause.at(tokens, tokens.statementStart()).map(this::leadingWith),
        tokens.flaw(),
        tokens.tooDeep());
  }

  private int step(int index) {
    return switch (tokens.kind(index)) {
      case WORD, QUOTED_NAME -> word(index);
      case OPEN -> open(index);
      case CLOSE -> close(index);
      case SYMBOL -> symbol(index);
      case STRING, VARIABLE -> {
        Marker.at(tokens, index).ifPresent(markers::add);
        yield index + 1;
      }
      case NUMBER, END -> index + 1;
    };
  }

  private int symbol(int index) {
    switch (tokens.key(index)) {
      case "::" -> {
        return TypeScanner.end(tokens, index + 1);
      }
      case ";" -> {
        semicolons.add(tokens.start(index));
        ctes.endStatement();
        level.place = Place.VALUE;
        level.aliases = level.aliases.sibling();
      }
      default -> Clauses.advance(tokens, index, level);
    }
    return index + 1;
  }

  private int word(int index) {
    Integer body = cteBodyByName.isEmpty() ? null : cteBodyByName.remove(index);
    if (body != null) {
      return enter(new BracketLevel(body, false, level.aliases.sibling()));
    }
    return switch (tokens.key(index)) {
      case "AS" -> level.place == Place.DEFINITIONS ? otherWord(index) : afterAs(index + 1);
      case "WITH" -> with(index);
      case "PATTERN" ->
          tokens.is(level.open - 1, "MATCH_RECOGNIZE") ? pattern(index) : otherWord(index);
      default -> otherWord(index);
    };
  }

  private int with(int index) {
    WithClause.at(tokens, index).ifPresent(this::declare);
    boolean hints = level.place == Place.AFTER_TABLE && tokens.is(index + 1, "(");
    return hints ? tokens.after(index + 1) : index + 1;
  }

  private int pattern(int index) {
    return tokens.is(index + 1, "(") ? tokens.after(index + 1) : index + 1;
  }

  private int otherWord(int index) {
    if (syntax.has(Feature.TABLE_AFTER_IN) && tokens.is(index - 1, "IN") && isTableAfterIn(index)) {
      int end = DottedName.end(tokens, index);
      read(index, end, TableRead.Alias.NOT_HERE);
      return end;
    }
    if (Clauses.startsQueryOfTable(tokens, index, level)) {
      return queryOfTable(index);
    }
    return Clauses.advance(tokens, index, level) ? index + 1 : name(index);
  }

  /** ClickHouse's {@code x IN t}, unless the statement gives that name to a value. */
  private boolean isTableAfterIn(int first) {
    int end = DottedName.end(tokens, first);
    if (tokens.is(level.open - 1, "POSITION") || tokens.is(end, "(") || tokens.is(end, "[")) {
      return false;
    }
    if (namesAfterAs == null) {
      namesAfterAs =
          IntStream.range(1, tokens.size())
              .filter(at -> tokens.is(at - 1, "AS"))
              .mapToObj(tokens::text)
              .collect(Collectors.toSet());
    }
    return !namesAfterAs.contains(tokens.text(first));
  }

  /** A type or an alias follows AS, and neither is a keyword or a call. */
  private int afterAs(int index) {
    if (CASTS.contains(tokens.key(level.open - 1)) && !level.query) {
      return TypeScanner.end(tokens, index);
    }
    boolean keyword = Keywords.startsQuery(tokens, index) || tokens.is(index, "OF");
    boolean alias =
        tokens.isName(index) && (!keyword || AFTER_ALIAS.contains(tokens.key(index + 1)));
    return alias && !tokens.is(level.open - 1, "WITH") ? index + 1 : index;
  }

  private void declare(WithClause with) {
    ctes.declare(with, level.open < 0 ? tokens.size() : tokens.partner(level.open));
    for (WithClause.Definition cte : with.definitions()) {
      cteBodyByName.put(cte.name(), cte.body());
    }
  }

  private int name(int first) {
    int end = DottedName.end(tokens, first);
    if (tokens.is(end, "(")) {
      if (CallSites.isCall(tokens, first, end, level.place)) {
        Call.Form form = tokens.is(first - 1, ".") ? Call.Form.CHAINED : Call.Form.SCALAR;
        calls.add(CallSites.read(tokens, first, end, form));
      }
      return end;
    }
    if (tokens.is(end, ".") && tokens.is(end + 1, "*")) {
      end += 2;
    }
    if ((end - first >= 5 || tokens.kind(first) == TokenKind.QUOTED_NAME)
        && !continuesPath(first)) {
      SqlName name = DottedName.read(tokens, first, end);
      if (name.parts().size() >= 3) {
        longColumnNames.add(name);
      }
    }
    return end;
  }

  private boolean continuesPath(int index) {
    return tokens.is(index - 1, ".")
        || (tokens.is(index - 1, ":") && syntax.has(Feature.COLON_PATHS));
  }

  private int open(int index) {
    if (tokens.is(index, "<")) {
      return tokens.after(index);
    }
    if (tokens.is(index - 1, "TABLE")) {
      return enterTables(index);
    }
    int next = enter(new BracketLevel(index, false, level.aliases.inner()));
    if (tokens.is(index - 1, "SETS")) {
      level.place = Place.GROUPING;
    }
    boolean converts = tokens.is(index - 1, "CONVERT") || tokens.is(index - 1, "TRY_CONVERT");
    return converts && syntax.has(Feature.CONVERT_TYPE_FIRST)
        ? TypeScanner.end(tokens, next)
        : next;
  }

  private int enter(BracketLevel inner) {
    outer.push(level);
    level = inner;
    boolean unclosed = tokens.partner(inner.open) == tokens.size();
    level.query = unclosed || Keywords.startsQuery(tokens, inner.open + 1);
    return inner.open + 1;
  }

  /** Enters parentheses that hold either a query or joined tables. */
  private int enterTables(int open) {
    boolean subquery = Keywords.startsQuery(tokens, open + 1);
    int next =
        enter(new BracketLevel(open, true, subquery ? level.aliases.sibling() : level.aliases));
    if (!subquery) {
      level.query = true;
      level.place = Place.BEFORE_TABLE;
    }
    return next;
  }

  private int close(int index) {
    if (outer.isEmpty() || tokens.partner(index) != level.open) {
      return index + 1;
    }
    boolean table = level.table;
    level = outer.pop();
    return table && level.inFromClause() ? alias(index + 1) : index + 1;
  }

  /** {@code TABLE t}, {@code PIVOT t ON …} and their like. */
  private int queryOfTable(int keyword) {
    int first = keyword + 1;
    if (tokens.is(first, "(")) {
      return first;
    }
    int end = DottedName.endOfTable(tokens, first);
    if (tokens.is(end, "(")) {
      return tableFunction(first, end);
    }
    boolean pivot = tokens.key(keyword).contains("PIVOT");
    read(first, end, pivot ? TableAlias.after(tokens, end) : TableRead.Alias.NOT_HERE);
    return end;
  }

  private int table(int first) {
    if (isTablePrefix(first)) {
      return first + (tokens.is(first + 1, ":") || tokens.is(first + 1, "FROM") ? 2 : 1);
    }
    level.place = Place.AFTER_TABLE;
    if (tokens.is(first, "(")) {
      return enterTables(first);
    }
    if (Keywords.startsValues(tokens, first) || tokens.is(first, "SELECT")) {
      level.place = Place.VALUE;
      return first + 1;
    }
    if (!tokens.isName(first)
        || tokens.is(first, "WHERE")
        || (syntax.has(Feature.UNPIVOT_PATHS)
            && tokens.is(first - 1, "UNPIVOT")
            && !tokens.is(first + 1, "."))) {
      return first;
    }
    int end = DottedName.endOfTable(tokens, first);
    if (tokens.is(end, "(") && !tokens.is(end + 1, "NOLOCK")) {
      return tokens.is(first, "TABLE") ? end : tableFunction(first, end);
    }
    boolean enclosed = tokens.is(first - 2, "TABLE") && tokens.is(first - 1, "(");
    boolean labelled = tokens.is(first - 1, ":");
    TableRead.Alias alias = labelled ? TableRead.Alias.PRESENT : TableAlias.after(tokens, end);
    SqlName name = read(first, end, enclosed ? TableRead.Alias.NOT_HERE : alias);
    if (alias != TableRead.Alias.PRESENT && syntax.has(Feature.PATHS_IN_FROM)) {
      level.aliases.add(syntax.fold(name.last()));
    }
    return alias(end);
  }

  private boolean isTablePrefix(int index) {
    boolean tableFollows = tokens.isName(index + 1) && !TableAlias.isKeyword(tokens, index + 1);
    return switch (tokens.key(index)) {
      case "LATERAL" -> true;
      case "ONLY" -> syntax.hasKeyword("ONLY");
      case "ROWS" -> tokens.is(index + 1, "FROM");
      case "STREAM" -> syntax.hasKeyword("STREAM") && tableFollows && tokens.is(index + 2, "(");
      case "UNPIVOT" -> syntax.has(Feature.UNPIVOT_PATHS) && tableFollows;
      default -> syntax.has(Feature.COLON_ALIASES) && tokens.is(index + 1, ":");
    };
  }

  private int tableFunction(int first, int open) {
    calls.add(CallSites.read(tokens, first, open, Call.Form.TABLE));
    return enter(new BracketLevel(open, true, level.aliases.inner()));
  }

  private SqlName read(int first, int end, TableRead.Alias alias) {
    SqlName name = DottedName.read(tokens, first, end);
    boolean local =
        (name.isBare() || isRecurring(name))
            ? ctes.isVisible(name.last(), first)
            : isPathIntoNeighbour(name, first, end);
    if (!local) {
      candidates.add(new Candidate(new TableRead(name, alias), level.aliases));
    }
    return name;
  }

  /** DuckDB's name for all the rows so far of a recursive CTE. */
  private boolean isRecurring(SqlName name) {
    return syntax.hasKeyword("RECURRING")
        && name.parts().size() == 2
        && name.parts().get(0).text().equalsIgnoreCase("recurring");
  }

  /** On Redshift a schema wins over an alias, and a join on a condition most likely means one. */
  private boolean isPathIntoNeighbour(SqlName name, int first, int end) {
    if (syntax.has(Feature.SCHEMAS_HIDE_PATHS) && tokens.is(first - 1, "JOIN")) {
      int on = Math.max(end, TableAlias.at(tokens, end) + 1);
      if (tokens.is(on, "USING") || (tokens.is(on, "ON") && !tokens.is(on + 1, "TRUE"))) {
        return false;
      }
    }
    return level.aliases.has(syntax.fold(name.parts().get(0)));
  }

  /** Skips an alias and its column list. */
  private int alias(int index) {
    int alias = TableAlias.at(tokens, index);
    if (alias < 0) {
      return index;
    }
    if (syntax.has(Feature.PATHS_IN_FROM)) {
      level.aliases.add(syntax.fold(tokens.part(alias)));
    }
    return tokens.is(alias + 1, "(") ? tokens.after(alias + 1) : alias + 1;
  }

  /**
   * Runs last, because a subquery in a select list comes before the table aliases that it may use.
   */
  private List<TableRead> reads() {
    List<TableRead> reads = new ArrayList<>(candidates.size());
    for (Candidate candidate : candidates) {
      SqlName name = candidate.read().name();
      if (!syntax.has(Feature.OUTER_PATHS)
          || name.isBare()
          || !candidate.aliases().outerHas(syntax.fold(name.parts().get(0)))) {
        reads.add(candidate.read());
      }
    }
    return reads;
  }

  private LeadingWith leadingWith(WithClause with) {
    List<SqlName.Part> names = new ArrayList<>();
    for (WithClause.Definition cte : with.definitions()) {
      names.add(tokens.part(cte.name()));
    }
    return new LeadingWith(
        tokens.range(tokens.statementStart(), with.first() - 1),
        with.recursive(),
        List.copyOf(names));
  }
}
