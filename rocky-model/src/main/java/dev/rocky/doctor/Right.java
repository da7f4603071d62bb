package dev.rocky.doctor;

import java.util.Locale;

/** What a deploying user must be allowed. Each warehouse's {@code doctor.properties} says how. */
enum Right {
  READ,
  CREATE_SCHEMA,
  CREATE_TABLE,
  CREATE_VIEW,
  CREATE_FUNCTION,
  WRITE,
  LOCK;

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The right that covers this one on a warehouse that does not tell them apart. */
  Right wider() {
    return switch (this) {
      case CREATE_VIEW, CREATE_FUNCTION -> CREATE_TABLE;
      case LOCK -> WRITE;
      default -> this;
    };
  }
}
