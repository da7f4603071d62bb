package dev.rocky.run;

import dev.rocky.plan.ownership.LiveRows;
import dev.rocky.state.Deployment;
import dev.rocky.warehouse.dialect.Dialect;
import dev.rocky.warehouse.name.Relation;
import dev.rocky.warehouse.session.WarehouseException;
import java.util.Map;
import java.util.TreeMap;

/**
 * Records the rows that a seed's load and its hooks have left, so that a later deploy can tell them
 * from somebody else's work.
 */
record LoadedRows(Relation table, Dialect dialect, TargetContext context) {
  void amend(Deployment load, boolean afterHooks) {
    if (context.journal().equals(Journal.NONE)) {
      return;
    }
    Map<String, String> left = new TreeMap<>(load.details().inputs());
    try {
      if (afterHooks) {
        left.put(LiveRows.LOADED, ask("SELECT COUNT(*) FROM " + dialect.render(table)));
      }
      dialect.checksumQuery(table).ifPresent(sql -> left.put(LiveRows.CHECKSUM, ask(sql)));
    } catch (WarehouseException unreadable) {
      // The file's count stays on record, which at worst makes a later deploy ask for rocky:seed.
    }
    if (!left.equals(load.details().inputs())) {
      context.journal().amended(load.withDetails(draft -> draft.inputs = left));
    }
  }

  private String ask(String sql) {
    return context.connection().query(sql).first();
  }
}
