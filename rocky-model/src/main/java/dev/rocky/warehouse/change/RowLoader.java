package dev.rocky.warehouse.change;

import dev.rocky.warehouse.name.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Replaces a table with given rows, which go to a staging table first. */
public final class RowLoader {
  /** Well inside every warehouse's limits on the rows and the length of one statement. */
  private static final int BATCH_ROWS = 1000;

  private static final int BATCH_CHARACTERS = 200_000;

  private final TableWriter tables;
  private final Change.LoadRows load;

  public RowLoader(TableWriter tables, Change.LoadRows load) {
    this.tables = tables;
    this.load = load;
  }

  public void write() {
    Relation stage = tables.stageEmpty(load.target(), load.columns());
    tables.using(
        stage,
        () -> {
          insertAll(stage);
          tables.replaceTable(load.target(), tables.selectAll(stage), load.views());
        });
  }

  private void insertAll(Relation stage) {
    List<String> batch = new ArrayList<>();
    int characters = 0;
    for (List<@Nullable String> row : load.rows()) {
      String tuple = tuple(row);
      if (batch.size() == BATCH_ROWS
          || (!batch.isEmpty() && characters + tuple.length() > BATCH_CHARACTERS)) {
        tables.insertValues(stage, batch);
        batch = new ArrayList<>();
        characters = 0;
      }
      batch.add(tuple);
      characters += tuple.length();
    }
    if (!batch.isEmpty()) {
      tables.insertValues(stage, batch);
    }
  }

  private String tuple(List<@Nullable String> row) {
    var values = new StringJoiner(", ", "(", ")");
    for (int index = 0; index < row.size(); index++) {
      String text = row.get(index);
      values.add(text == null ? "NULL" : tables.value(text, load.columns().get(index).type()));
    }
    return values.toString();
  }
}
