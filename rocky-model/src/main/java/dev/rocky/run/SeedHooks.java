package dev.rocky.run;

import dev.rocky.compile.result.CompiledSeed;
import dev.rocky.diagnostic.UserError;
import dev.rocky.project.Hook;
import dev.rocky.run.connection.RetryingConnection;
import dev.rocky.sql.SqlSyntax;
import dev.rocky.warehouse.session.WarehouseException;

/** Runs a seed's hooks. None is tried twice, because nobody knows whether it can be repeated. */
record SeedHooks(CompiledSeed seed, SqlSyntax syntax, RetryingConnection connection) {
  void runBefore() {
    // Fills in the later hooks' variables first, so that a missing one stops the load.
    seed.definition().postHook().forEach(hook -> hook.sql(syntax));
    seed.definition()
        .preHook()
        .forEach(hook -> run(hook, "it was not loaded, because its pre_hook failed"));
  }

  void runAfter() {
    seed.definition()
        .postHook()
        .forEach(hook -> run(hook, "it was loaded, but its post_hook failed"));
  }

  private void run(Hook hook, String outcome) {
    connection.run(
        seed.id(),
        session -> {
          try {
            session.execute(hook.sql(syntax));
          } catch (WarehouseException e) {
            throw new UserError(
                hook.written().span(), outcome + ": " + hook.redactor().apply(e.getMessage()));
          }
        });
  }
}
