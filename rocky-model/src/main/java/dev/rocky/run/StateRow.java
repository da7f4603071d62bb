package dev.rocky.run;

import dev.rocky.plan.Deployment;
import java.util.Locale;

/** One event in the life of an object. The state table only grows by these; the newest counts. */
record StateRow(Event event, Deployment deployment) {
  /** Stored by its label. */
  enum Event {
    DEPLOYED,
    /** A deploy set out to build it, or found its rows wrong. The last deployment still stands. */
    UNFINISHED,
    /**
     * A deploy set out to create it, where it cannot be recorded in the same transaction. If that
     * deploy dies, the next one still knows the object for the project's.
     */
    CLAIMED,
    DROPPED;

    boolean hasDetails() {
      return this == DEPLOYED || this == CLAIMED;
    }

    String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static StateRow deployed(Deployment deployment) {
    return new StateRow(Event.DEPLOYED, deployment);
  }

  static StateRow unfinished(Deployment deployment) {
    return new StateRow(Event.UNFINISHED, deployment);
  }

  static StateRow claimed(Deployment deployment) {
    return new StateRow(Event.CLAIMED, deployment);
  }

  static StateRow dropped(Deployment deployment) {
    return new StateRow(Event.DROPPED, deployment);
  }
}
