package dev.rocky.warehouse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Lists statements and sends none. */
final class RecordingScript implements Script {
  private final List<Statement> statements = new ArrayList<>();
  private final Deque<String> conditions = new ArrayDeque<>();

  List<Statement> statements() {
    return List.copyOf(statements);
  }

  @Override
  public void execute(Purpose purpose, String sql) {
    statements.add(new Statement(purpose, sql, condition(), Optional.empty()));
  }

  @Override
  public void routine(Purpose purpose, String summary, String sql) {
    statements.add(new Statement(purpose, sql, condition(), Optional.of(summary)));
  }

  private Optional<String> condition() {
    return conditions.stream().reduce((outer, inner) -> outer + " and " + inner);
  }

  @Override
  public Rows query(String sql) {
    execute(Purpose.CHECK, sql);
    return Rows.NONE;
  }

  @Override
  public void transaction(Runnable body) {
    body.run();
  }

  @Override
  public void when(String condition, boolean holds, Runnable body) {
    conditions.addLast(condition);
    body.run();
    conditions.removeLast();
  }

  @Override
  public void unforeseeable(Purpose purpose, String description, Runnable body) {
    execute(purpose, "-- " + description);
  }

  @Override
  public void backstage(Runnable body) {}
}
