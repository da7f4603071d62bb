package dev.rocky.sql.parse;

import dev.rocky.sql.Feature;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.scan.DottedName;
import dev.rocky.sql.token.Keywords;
import dev.rocky.sql.token.TokenKind;
import dev.rocky.sql.tree.Expr;
import dev.rocky.sql.tree.SelectItem;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads one entry of a select list. */
final class SelectItems {

  private static final Set<String> PATTERNS = Keywords.setOf("LIKE ILIKE GLOB SIMILAR NOT APPLY");

  private SelectItems() {}

  static SelectItem read(Cursor in) {
    int first = in.index();
    int end = in.atName(0) ? DottedName.end(in.tokens(), first) : first;
    if (in.at("*") || (in.tokens().is(end, ".") && in.tokens().is(end + 1, "*"))) {
      return star(in);
    }
    int expansions = in.expansions();
    SqlName.Part alias = leadingAlias(in);
    String function = in.key();
    Expr value = Expressions.read(in);
    if (in.at("AS") && in.at(1, "(")) {
      in.skip(1);
      in.skipGroup();
      in.noteExpansion();
    } else if (in.expansions() > expansions && hasStarOptions(in)) {
      skipPattern(in);
    } else if (alias == null) {
      alias = trailingAlias(in);
    }
    boolean generates =
        value instanceof Expr.Call call
            && in.tokens().syntax().hasGenerator(function)
            && (alias == null || call.arguments().size() > 1);
    // In parentheses, t.* still gives each column.
    return generates || value instanceof Expr.Star || in.expansions() > expansions
        ? new SelectItem.Opaque(List.of(value), in.since(first))
        : new SelectItem.Single(value, alias);
  }

  /** DuckDB's {@code name: value} and SQL Server's {@code name = value}. */
  private static SqlName.@Nullable Part leadingAlias(Cursor in) {
    boolean leading =
        in.has(Feature.COLON_ALIASES)
            ? in.at(1, ":")
            : in.has(Feature.EQUALS_ALIASES) && in.at(1, "=");
    if (!leading) {
      return null;
    }
    SqlName.Part alias = alias(in);
    in.skip(1);
    return alias;
  }

  private static SqlName.@Nullable Part trailingAlias(Cursor in) {
    if (in.accept("AS")) {
      return alias(in);
    }
    boolean bare =
        (Words.isPlainName(in) && !Words.endsList(in) && !Queries.atSetOperator(in))
            || (in.kind(0) == TokenKind.STRING && in.has(Feature.STRING_ALIASES));
    return bare ? alias(in) : null;
  }

  private static SqlName.Part alias(Cursor in) {
    return in.tokens().stringValue(in.index()).isPresent() ? in.stringAsName() : in.name();
  }

  private static SelectItem star(Cursor in) {
    int first = in.index();
    List<SqlName.Part> qualifier = in.at("*") ? List.of() : in.dottedName();
    in.accept(".");
    in.expect("*");
    List<List<SqlName.Part>> excluded = new ArrayList<>();
    List<SelectItem.Single> replaced = new ArrayList<>();
    List<SelectItem.Rename> renamed = new ArrayList<>();
    boolean opaque = false;
    while (true) {
      if (in.accept("EXCLUDE") || (isExceptOfColumns(in) && in.accept("EXCEPT"))) {
        boolean bareList = in.has(Feature.BARE_EXCLUDE_LIST) && !in.at("(");
        excluded.addAll(bareList ? in.list(Cursor::dottedName) : oneOrList(in, Cursor::dottedName));
      } else if (in.accept("REPLACE")) {
        replaced.addAll(oneOrList(in, SelectItems::replacement));
      } else if (in.accept("RENAME")) {
        renamed.addAll(oneOrList(in, SelectItems::rename));
      } else if (in.acceptAny(PATTERNS)) {
        opaque = true;
        skipPattern(in);
      } else {
        break;
      }
    }
    // A dotted name may be one table's column, or a field of a column that stays.
    if (opaque || excluded.stream().anyMatch(name -> name.size() > 1)) {
      List<Expr> parts = replaced.stream().map(SelectItem.Single::value).toList();
      return new SelectItem.Opaque(parts, in.since(first));
    }
    List<SqlName.Part> names = excluded.stream().map(name -> name.get(0)).toList();
    return new SelectItem.Star(qualifier, names, replaced, renamed, in.since(first));
  }

  private static boolean hasStarOptions(Cursor in) {
    return isExceptOfColumns(in) || in.at("EXCLUDE") || in.at("REPLACE") || in.at("APPLY");
  }

  private static boolean isExceptOfColumns(Cursor in) {
    return in.at("EXCEPT")
        && !Keywords.opensQuery(in.tokens(), in.index() + 1)
        && Words.mayStartValue(in.tokens(), in.index() + 1)
        && !in.at(1, "ALL");
  }

  private static void skipPattern(Cursor in) {
    while (!in.at(",") && (!Words.endsList(in) || isExceptOfColumns(in))) {
      in.skipGroup();
    }
  }

  private static <T> List<T> oneOrList(Cursor in, Function<Cursor, T> rule) {
    return in.at("(") ? in.listInParentheses(rule) : List.of(rule.apply(in));
  }

  private static SelectItem.Single replacement(Cursor in) {
    Expr value = Expressions.read(in);
    in.accept("AS");
    return new SelectItem.Single(value, in.name());
  }

  static SelectItem.Rename rename(Cursor in) {
    SqlName.Part from = new SqlName(in.dottedName()).last();
    in.accept("AS");
    return new SelectItem.Rename(from, in.name());
  }
}
