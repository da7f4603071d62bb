package dev.rocky.plan.destination;

import dev.rocky.graph.NodeId;
import dev.rocky.plan.ownership.LiveRows;
import dev.rocky.sql.token.Tokens;
import dev.rocky.state.ObjectKey;
import dev.rocky.state.TargetState;
import dev.rocky.warehouse.name.Relation;
import dev.rocky.warehouse.session.Rows;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The queries of the live views: from the state, or else from one look at the catalog. */
final class ViewQueries {
  private final TargetState state;
  private final LiveRows rows;
  private @Nullable Map<Relation, String> shown;

  ViewQueries(TargetState state, LiveRows rows) {
    this.state = state;
    this.rows = rows;
  }

  /** Empty text if it is not known. */
  String of(Relation view) {
    return state
        .deployment(ObjectKey.of(NodeId.Kind.MODEL, view, state.live()))
        .map(last -> last.details().sql())
        .filter(sql -> !sql.isEmpty())
        .orElseGet(() -> queryIn(shown().getOrDefault(state.live().key(view), "")));
  }

  private Map<Relation, String> shown() {
    if (shown == null) {
      Map<Relation, String> found = new HashMap<>();
      boolean hasCatalogs = !state.live().contents().home().catalog().isEmpty();
      rows
          .query(
              "SELECT table_catalog, table_schema, table_name, view_definition FROM INFORMATION_SCHEMA.VIEWS")
          .stream()
          .flatMap(Rows::stream)
          .forEach(
              row -> {
                var view = new Relation(hasCatalogs ? row.text(0) : "", row.text(1), row.text(2));
                found.put(state.live().key(view), row.text(3));
              });
      shown = found;
    }
    return shown;
  }

  /** DuckDB shows the whole statement. */
  private String queryIn(String definition) {
    Tokens tokens = Tokens.of(definition, rows.target().dialect().syntax());
    return tokens.is(0, "CREATE")
        ? tokens
            .indexes()
            .filter(at -> tokens.is(at, "AS"))
            .mapToObj(at -> definition.substring(tokens.range(at).end()))
            .findFirst()
            .orElse("")
        : definition;
  }
}
