package dev.rocky.compile.analysis.type;

/** Whether a value can be NULL. */
public enum Nullability {
  NOT_NULL,
  /** Nothing says either way, so it is never ground for an error. */
  UNKNOWN,
  /** Nullable by the rules of contracts, as a division is, though it may never hold NULL. */
  PRESUMED,
  NULLABLE;

  /** Of a value that is NULL when either is. */
  public Nullability or(Nullability other) {
    return compareTo(other) >= 0 ? this : other;
  }

  /** Of a value that is NULL only when both are. */
  public Nullability and(Nullability other) {
    return compareTo(other) <= 0 ? this : other;
  }

  /** Whether a contract that forbids NULL is broken. */
  public boolean breaksContract() {
    return compareTo(PRESUMED) >= 0;
  }

  /** The value of {@code nullable} in {@code compile.json}. */
  public boolean admitsNull() {
    return this != NOT_NULL;
  }
}
