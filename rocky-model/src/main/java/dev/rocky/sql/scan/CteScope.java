package dev.rocky.sql.scan;

import dev.rocky.sql.Feature;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.token.Tokens;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;

/** Which CTE names are visible, for a scan that only moves forward. */
final class CteScope {
  private record Visibility(String name, int from, int until) {}

  private static final Comparator<Visibility> EARLIEST = Comparator.comparingInt(Visibility::from);

  private final Tokens tokens;
  private final PriorityQueue<Visibility> coming = new PriorityQueue<>(EARLIEST);
  private final Map<String, Integer> visibleUntil = new HashMap<>();

  CteScope(Tokens tokens) {
    this.tokens = tokens;
  }

  /** Declares the CTEs of a query that ends at the token {@code until}. */
  void declare(WithClause with, int until) {
    for (WithClause.Definition definition : with.definitions()) {
      String name = tokens.syntax().fold(tokens.part(definition.name()));
      coming.add(new Visibility(name, visibleFrom(with, definition), until));
    }
  }

  /** SQL Server has no RECURSIVE keyword, and Snowflake does not need it. */
  private int visibleFrom(WithClause with, WithClause.Definition definition) {
    int body = definition.body();
    if (with.recursive() && tokens.syntax().has(Feature.FORWARD_CTES)) {
      return with.first();
    }
    if (tokens.syntax().has(Feature.ALWAYS_RECURSIVE)) {
      return body;
    }
    int end = tokens.partner(body);
    if (with.recursive()) {
      // In the first branch the name still means a table, as nothing has been computed yet.
      int union = firstUnion(body + 1, end);
      boolean isNested = tokens.is(body + 1, "WITH") || (union == end && tokens.is(body + 1, "("));
      return isNested ? body : union;
    }
    return tokens.syntax().has(Feature.RECURSIVE_UNIONS) ? firstUnion(body + 1, end) : end;
  }

  private int firstUnion(int from, int end) {
    int at = from;
    while (at < end && !tokens.is(at, "UNION")) {
      at = tokens.after(at);
    }
    return Math.min(at, end);
  }

  boolean isVisible(SqlName.Part name, int index) {
    while (!coming.isEmpty() && coming.element().from() <= index) {
      Visibility next = coming.remove();
      visibleUntil.merge(next.name(), next.until(), Math::max);
    }
    return !visibleUntil.isEmpty()
        && visibleUntil.getOrDefault(tokens.syntax().fold(name), -1) > index;
  }

  void endStatement() {
    coming.clear();
    visibleUntil.clear();
  }
}
