package dev.rocky.compile.render;

import dev.rocky.compile.resolve.ScannedSql;
import dev.rocky.sql.Edit;
import dev.rocky.sql.Feature;
import dev.rocky.sql.Range;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.SqlSyntax;
import dev.rocky.sql.scan.TableAlias;
import dev.rocky.sql.scan.TableRead;
import dev.rocky.sql.token.Tokens;
import dev.rocky.warehouse.dialect.Dialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Points table names elsewhere, and keeps working the column references that go by those names. */
final class TableEdits {
  /** After any other word, as in {@code TABLE orders}, a table takes no alias. */
  private static final Set<String> BEFORE_TABLE = Set.of("FROM", "JOIN", ",", "(");

  private final ScannedSql sql;
  private final SqlSyntax syntax;
  private final Dialect dialect;
  private final List<Edit> edits = new ArrayList<>();

  /** What now stands before a column of each redirected table that has no alias of the user's. */
  private final Map<List<String>, String> qualifiers = new HashMap<>();

  TableEdits(ScannedSql sql, SqlSyntax syntax, Dialect dialect) {
    this.syntax = syntax;
    this.sql = sql;
    this.dialect = dialect;
  }

  void redirect(TableRead read, String spelled) {
    SqlName name = read.name();
    if (name.range().of(sql.text()).equals(spelled)) {
      return;
    }
    SqlName.Part last = name.last();
    String own = last.quoted() ? dialect.quote(last.text()) : last.text();
    boolean keepsName = spelled.equals(own) || spelled.endsWith("." + own);
    Place place = keepsName ? new Place(name.range(), read.alias()) : withStar(read);
    boolean aliased = !keepsName && place.alias() == TableRead.Alias.MAY_FOLLOW;
    edits.add(new Edit(place.range(), aliased ? spelled + " AS " + own : spelled));
    if (place.alias() != TableRead.Alias.PRESENT && !sql.facts().longColumnNames().isEmpty()) {
      qualifiers.put(key(name.texts()), aliased ? own : spelled);
    }
  }

  private record Place(Range range, TableRead.Alias alias) {}

  /**
   * The star of {@code FROM orders *} only says what is the default. It goes with the name, since
   * it may follow neither an alias nor a subquery.
   */
  private Place withStar(TableRead read) {
    Range name = read.name().range();
    if (read.alias() == TableRead.Alias.NOT_HERE && syntax.has(Feature.FREE_OPERATORS)) {
      Tokens tokens = Tokens.of(sql.text(), syntax);
      int star = tokens.indexAt(name.end() - 1) + 1;
      if (tokens.is(star, "*")
          && BEFORE_TABLE.contains(tokens.key(tokens.indexAt(name.start()) - 1))) {
        return new Place(
            new Range(name.start(), tokens.end(star)),
            TableAlias.at(tokens, star + 1) < 0
                ? TableRead.Alias.MAY_FOLLOW
                : TableRead.Alias.PRESENT);
      }
    }
    return new Place(name, read.alias());
  }

  /** With {@code marts.orders.id} following {@code marts.orders}. */
  List<Edit> edits() {
    List<Edit> all = new ArrayList<>(edits);
    for (SqlName column : sql.facts().longColumnNames()) {
      for (int length = Math.min(3, column.parts().size() - 1); length > 1; length--) {
        String qualifier = qualifiers.get(key(column.texts().subList(0, length)));
        if (qualifier != null) {
          int end = column.parts().get(length - 1).range().end();
          all.add(new Edit(new Range(column.range().start(), end), qualifier));
          break;
        }
      }
    }
    return all;
  }

  private static List<String> key(List<String> parts) {
    return parts.stream().map(part -> part.toLowerCase(Locale.ROOT)).toList();
  }
}
