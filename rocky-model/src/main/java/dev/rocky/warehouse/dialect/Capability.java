package dev.rocky.warehouse.dialect;

/** What some warehouses can do and others cannot. */
public enum Capability {
  FUNCTIONS,
  /** Without it, the compiler writes an omitted argument's default into each call. */
  DEFAULT_ARGUMENTS,
  /** Creating and dropping roll back, so a change and its record commit together. */
  TRANSACTIONAL_DDL,
  /** Several statements that change rows can commit together. */
  TRANSACTIONS
}
