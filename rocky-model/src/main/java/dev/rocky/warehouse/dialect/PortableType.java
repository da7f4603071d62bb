package dev.rocky.warehouse.dialect;

/** The types of seeds and of the plugin's own tables, which each {@link Dialect} spells. */
public enum PortableType {
  BOOLEAN,
  BIGINT,
  DOUBLE,
  DATE,
  TIMESTAMP,
  /** As long as the warehouse allows. */
  TEXT
}
