package dev.rocky.plan.step;

import dev.rocky.state.Deployment;
import dev.rocky.warehouse.change.Change;
import java.util.List;
import java.util.Optional;

/** What a step does. */
public sealed interface Action {
  /** Changes the target, one write after another. Only {@code time_interval} has several. */
  record Apply(List<Write> writes) implements Action {}

  /** Leaves alone what is up to date. */
  record Keep() implements Action {}

  /** Fails, for a reason that is known beforehand. */
  record Refuse() implements Action {}

  /** Is blocked, since something that it needs is refused. */
  record Block() implements Action {}

  /** Stands for a node that is not built, so that order and failure pass through it. */
  record Pass() implements Action {}

  /** One change, and what is true of the object once it is made; a schema has no record. */
  record Write(Change change, Optional<Deployment> outcome) {}

  default List<Write> writes() {
    return List.of();
  }
}
