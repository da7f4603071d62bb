package dev.rocky.plan.step;

import dev.rocky.diagnostic.UserError;
import dev.rocky.plan.partition.Partitions;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which partitions of {@code time_interval} models a deploy computes.
 *
 * @param from the first key of a range; otherwise empty, as is {@code to}
 * @param lookback replaces each model's own
 */
public record PartitionChoice(Mode mode, String from, String to, @Nullable Integer lookback) {
  public static final PartitionChoice USUAL = new PartitionChoice(Mode.USUAL, "", "", null);
  public static final PartitionChoice ALL_TIME = new PartitionChoice(Mode.ALL_TIME, "", "", null);

  /** How the partitions are named. */
  public enum Mode {
    /** The latest, and those that are due: see {@link Partitions}. */
    USUAL,
    LATEST,
    MISSING,
    RANGE,
    /** One window that holds every row, as in a local test. */
    ALL_TIME
  }

  /** A goal's parameters, as the user gave them. */
  public record Parameters(
      @Nullable String partition,
      @Nullable String from,
      @Nullable String to,
      boolean latest,
      boolean missing,
      @Nullable Integer lookback) {

    /** Refuses parameters that contradict each other. */
    public PartitionChoice choice() {
      if ((from == null) != (to == null)) {
        throw new UserError("from and to go together. For one partition, use partition.");
      }
      if (Stream.of(partition != null, from != null, latest, missing).filter(on -> on).count()
          > 1) {
        throw new UserError("Give only one of: partition, from with to, latest, missing.");
      }
      if (lookback != null && lookback < 0) {
        throw new UserError("lookback is a number of partitions, and cannot be negative.");
      }
      if (partition != null) {
        return new PartitionChoice(Mode.RANGE, partition.strip(), partition.strip(), lookback);
      }
      if (from != null && to != null) {
        return new PartitionChoice(Mode.RANGE, from.strip(), to.strip(), lookback);
      }
      Mode mode = latest ? Mode.LATEST : missing ? Mode.MISSING : Mode.USUAL;
      return new PartitionChoice(mode, "", "", lookback);
    }
  }
}
