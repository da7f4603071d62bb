package dev.rocky.compile.resolve;

import dev.rocky.compile.analysis.type.TypeNames;
import dev.rocky.compile.resolve.BoundSql.FunctionCall;
import dev.rocky.function.Function;
import dev.rocky.sql.Range;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.scan.Call;
import dev.rocky.sql.token.Tokens;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.dialect.QuerySemantics;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds PostgreSQL's calls in attribute notation, {@code t.f}, of functions that take a row. */
final class RowFunctions {
  private static final Pattern ANY_ROW =
      Pattern.compile("(?i)record|\"any\"|any(element|nonarray|compatible(nonarray)?)");

  private final FunctionIndex functions;
  private final Dialect dialect;

  /** Spares nearly every text a second look at its tokens. */
  private final Optional<Pattern> mention;

  RowFunctions(FunctionIndex functions, Dialect dialect) {
    this.functions = functions;
    this.dialect = dialect;
    this.mention =
        functions.all().stream()
            .filter(
                each ->
                    dialect.semantics().has(QuerySemantics.Trait.TABLES_ARE_TYPES)
                        && rowTypes(each).findAny().isPresent())
            .map(each -> Pattern.quote(each.id().name()))
            .collect(Collectors.collectingAndThen(Collectors.joining("|"), Optional::of))
            .filter(names -> !names.isEmpty())
            .map(names -> Pattern.compile("(?i)\\.\\s*\"?(" + names + ")\\b"));
  }

  boolean exist() {
    return mention.isPresent();
  }

  /** Only the analysis knows a table's columns, so one of these may turn out to be a column. */
  List<FunctionCall> calledIn(ScannedSql sql, boolean isModel) {
    if (mention.isEmpty()
        || !mention.get().matcher(sql.text()).find()
        || sql.facts().tooDeep().isPresent()) {
      return List.of();
    }
    Tokens tokens = Tokens.of(sql.text(), dialect.syntax());
    Set<Range> tables =
        sql.facts().reads().stream()
            .map(read -> read.name().last().range())
            .collect(Collectors.toSet());
    List<FunctionCall> calls = new ArrayList<>();
    for (int at = 2; at < tokens.size(); at++) {
      boolean endsAName = tokens.is(at - 1, ".") && tokens.isName(at) && !tokens.is(at + 1, "(");
      if (endsAName && !tables.contains(tokens.range(at))) {
        var name = new SqlName(List.of(tokens.part(at)));
        Range row = tokens.range(at - 2);
        var call =
            new Call(
                name,
                List.of(new Call.Argument(row, Optional.empty(), row)),
                tokens.end(at),
                Call.Form.ATTRIBUTE);
        functions.meantBy(name).stream()
            .filter(each -> rowTypes(each).anyMatch(type -> !isModel || mayBeRead(type, sql)))
            .forEach(each -> calls.add(new FunctionCall(call, each.node())));
      }
    }
    return calls;
  }

  private Stream<String> rowTypes(Function function) {
    return function.overloads().stream()
        .flatMap(each -> TypeNames.rowTakenBy(each, dialect.semantics()).stream());
  }

  /** An enum or a domain is no row, and nothing but a read tells such a type from a table's. */
  private static boolean mayBeRead(String type, ScannedSql sql) {
    return ANY_ROW.matcher(type).matches()
        || sql.facts().reads().stream().anyMatch(read -> TypeNames.isRowOf(type, read.name()));
  }
}
