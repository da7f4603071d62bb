package dev.rocky.warehouse;

import java.util.function.Function;

/** Sends only what looks for a reason to stop, so that a plan can learn what its deploy would. */
record CheckingScript(Function<String, Rows> reader) implements Script {
  @Override
  public void execute(Purpose purpose, String sql) {
    if (purpose == Purpose.CHECK) {
      query(sql);
    }
  }

  @Override
  public Rows query(String sql) {
    return reader.apply(sql);
  }

  @Override
  public void transaction(Runnable body) {
    body.run();
  }

  @Override
  public void when(String condition, boolean holds, Runnable body) {
    if (holds) {
      body.run();
    }
  }

  @Override
  public void unforeseeable(Purpose purpose, String description, Runnable body) {}
}
