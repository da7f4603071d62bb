package dev.rocky.plan.destination;

import dev.rocky.sql.SqlName.Part;
import dev.rocky.sql.tree.Expr;
import dev.rocky.sql.tree.From;
import dev.rocky.sql.tree.Query;
import dev.rocky.sql.tree.SelectItem;
import dev.rocky.warehouse.name.Relation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out the order of one query's columns from that of its tables, and notes where it matches
 * two lists by position. Names are in lower case, and an empty list means that they are not known.
 */
final class ColumnOrder {
  private final Function<Relation, List<String>> tables;
  private final List<Match> matches = new ArrayList<>();

  /** Two branches of a set operation, or a list of aliases and the columns that it names. */
  record Match(List<String> left, List<String> right) {
    /** Whether the two columns at a position are both in the other match too, but not paired. */
    boolean pairsOtherwise(int at, Match other) {
      String one = left.get(at);
      String two = right.get(at);
      return other.left.contains(one)
          && other.right.contains(two)
          && other
              .positions()
              .noneMatch(it -> other.left.get(it).equals(one) && other.right.get(it).equals(two));
    }

    IntStream positions() {
      return IntStream.range(0, Math.min(left.size(), right.size()));
    }
  }

  private record Source(String name, List<String> columns) {}

  ColumnOrder(Function<Relation, List<String>> tables) {
    this.tables = tables;
  }

  /** A query gives its matches in one order, whatever columns its tables have. */
  List<Match> matches() {
    return matches;
  }

  List<String> of(Query query) {
    return of(query, Map.of());
  }

  private List<String> of(Query query, Map<String, List<String>> ctes) {
    if (query instanceof Query.With with) {
      Map<String, List<String>> inner = new HashMap<>(ctes);
      for (Query.Cte cte : with.ctes()) {
        if (with.recursive()) {
          inner.put(lower(cte.name()), List.of());
        }
        inner.put(lower(cte.name()), renamed(of(cte.query(), inner), cte.columns()));
      }
      return of(with.body(), inner);
    }
    if (query instanceof Query.Ordered ordered) {
      return of(ordered.body(), ctes);
    }
    if (query instanceof Query.SetOperation set) {
      List<String> first = of(set.first(), ctes);
      for (Query.Branch branch : set.rest()) {
        first = branch.byName() ? List.of() : first;
        matches.add(new Match(first, of(branch.query(), ctes)));
      }
      return first;
    }
    return query instanceof Query.Select select ? ofSelect(select, ctes) : List.of();
  }

  private List<String> ofSelect(Query.Select select, Map<String, List<String>> ctes) {
    List<Source> sources = new ArrayList<>();
    collect(select.from(), ctes, sources);
    return whole(
        select.items().stream()
            .map(
                item ->
                    item.match(
                        single -> List.of(nameOf(single)),
                        star -> expanded(star, sources),
                        opaque -> List.<String>of()))
            .toList());
  }

  private void collect(@Nullable From from, Map<String, List<String>> ctes, List<Source> sources) {
    if (from instanceof From.Table table) {
      String name = lower(last(table.name()));
      List<String> cte = table.name().size() == 1 ? ctes.get(name) : null;
      sources.add(source(name, cte != null ? cte : columnsOf(table.name()), table.alias()));
    } else if (from instanceof From.Derived derived) {
      sources.add(source("", of(derived.query(), ctes), derived.alias()));
    } else if (from instanceof From.Joined joined && joined.alias() == null) {
      collect(joined.first(), ctes, sources);
      for (From.Join join : joined.joins()) {
        collect(join.right(), ctes, sources);
        if (!keepsAllColumns(join)) {
          sources.add(new Source("", List.of()));
        }
      }
    } else {
      sources.add(new Source("", List.of()));
    }
  }

  private static boolean keepsAllColumns(From.Join join) {
    return !join.natural()
        && join.using().isEmpty()
        && !List.of(From.JoinKind.SEMI, From.JoinKind.ANTI, From.JoinKind.OTHER)
            .contains(join.kind());
  }

  private List<String> columnsOf(List<Part> name) {
    List<String> parts = Stream.concat(Stream.of("", ""), name.stream().map(Part::text)).toList();
    int end = parts.size();
    return tables.apply(new Relation(parts.get(end - 3), parts.get(end - 2), parts.get(end - 1)));
  }

  private Source source(String name, List<String> columns, From.@Nullable Alias alias) {
    return alias == null
        ? new Source(name, columns)
        : new Source(lower(alias.name()), renamed(columns, alias.columns()));
  }

  private List<String> renamed(List<String> columns, List<Part> aliases) {
    if (aliases.isEmpty()) {
      return columns;
    }
    List<String> names = aliases.stream().map(ColumnOrder::lower).toList();
    matches.add(new Match(names, columns));
    return columns.isEmpty()
        ? columns
        : Stream.concat(names.stream(), columns.stream().skip(names.size())).toList();
  }

  private static List<String> expanded(SelectItem.Star star, List<Source> sources) {
    List<String> excluded = star.excluded().stream().map(ColumnOrder::lower).toList();
    Stream<Source> meant =
        sources.stream()
            .filter(
                each ->
                    star.qualifier().isEmpty()
                        || each.name().equals(lower(last(star.qualifier()))));
    return star.renamed().isEmpty()
        ? whole(meant.map(Source::columns).toList()).stream()
            .filter(column -> !excluded.contains(column))
            .toList()
        : List.of();
  }

  /** One unknown piece hides the position of all after it. */
  private static List<String> whole(List<List<String>> pieces) {
    return pieces.stream().anyMatch(List::isEmpty)
        ? List.of()
        : pieces.stream().flatMap(List::stream).toList();
  }

  /** A value with no name is told from the others by its place in the text. */
  private static String nameOf(SelectItem.Single item) {
    if (item.alias() != null) {
      return lower(item.alias());
    }
    return item.value() instanceof Expr.Reference name
        ? lower(last(name.parts()))
        : "?" + item.value().range().start();
  }

  private static Part last(List<Part> name) {
    return name.get(name.size() - 1);
  }

  private static String lower(Part part) {
    return part.text().toLowerCase(Locale.ROOT);
  }
}
