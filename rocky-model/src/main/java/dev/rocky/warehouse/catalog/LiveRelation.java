package dev.rocky.warehouse.catalog;

import dev.rocky.warehouse.name.Relation;
import dev.rocky.warehouse.name.TableColumn;
import java.util.List;

/**
 * A table or view that the warehouse has, with its names as stored.
 *
 * @param grants only where the warehouse cannot keep them through a replacement by itself
 * @param identity what no later table of the same name has. It is empty where the warehouse has no
 *     such thing, and for a table that the plugin is known to have made.
 */
public record LiveRelation(
    Relation name,
    Kind kind,
    List<TableColumn> columns,
    List<Grant> grants,
    List<Attachment> attachments,
    String identity) {
  /** What stands under a name. */
  public enum Kind {
    TABLE,
    VIEW,
    /** Such as a materialized view, which the plugin never replaces. */
    OTHER
  }

  public LiveRelation(Relation name, Kind kind, List<TableColumn> columns) {
    this(name, kind, columns, List.of());
  }

  public LiveRelation(Relation name, Kind kind, List<TableColumn> columns, List<Grant> grants) {
    this(name, kind, columns, grants, List.of());
  }

  public LiveRelation(
      Relation name,
      Kind kind,
      List<TableColumn> columns,
      List<Grant> grants,
      List<Attachment> attachments) {
    this(name, kind, columns, grants, attachments, "");
  }

  public LiveRelation with(List<Attachment> attached) {
    return new LiveRelation(name, kind, columns, grants, attached, identity);
  }

  public LiveRelation identifiedBy(String text) {
    return new LiveRelation(name, kind, columns, grants, attachments, text);
  }
}
