package dev.rocky.maven.base;

import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.select.Selection;
import dev.rocky.plan.step.PartitionChoice;
import dev.rocky.plan.step.PlanOptions;
import dev.rocky.run.Targets;
import dev.rocky.state.Destination;
import dev.rocky.warehouse.change.Change;
import java.util.Comparator;
import java.util.Objects;
import org.apache.maven.artifact.versioning.ComparableVersion;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** What {@code plan}, {@code deploy} and {@code refresh} share: the choices that shape a plan. */
public abstract class PlanningMojo extends WritingMojo {
  /**
   * With {@code branch} or {@code shadow}: builds only what is selected or changed, and uses
   * production's models and functions for the rest.
   */
  @Parameter(property = "rocky.defer", defaultValue = "false")
  private boolean defer;

  /** As {@code defer}, but unselected models are read from this schema. */
  @Parameter(property = "rocky.deferTo")
  private @Nullable String deferTo;

  /**
   * Leaves alone what has the same logic and the same inputs as at its last build on the target. By
   * default, {@code [run] skip_unchanged} of {@code rocky.toml}.
   */
  @Parameter(property = "rocky.skipUnchanged")
  private @Nullable Boolean skipUnchanged;

  /** Skips nothing, whatever {@code skipUnchanged} says. */
  @Parameter(property = "rocky.forceRebuild", defaultValue = "false")
  private boolean forceRebuild;

  /** The one {@code time_interval} partition to compute, such as {@code 2025-03-01}. */
  @Parameter(property = "rocky.partition")
  private @Nullable String partition;

  /** The first of a range of partitions. */
  @Parameter(property = "rocky.from")
  private @Nullable String from;

  /** The last of a range of partitions; it is included. */
  @Parameter(property = "rocky.to")
  private @Nullable String to;

  /** Computes only the partition that holds the present, in UTC. */
  @Parameter(property = "rocky.latest", defaultValue = "false")
  private boolean latest;

  /** Computes the partitions since {@code first_partition} that the target has no record of. */
  @Parameter(property = "rocky.missing", defaultValue = "false")
  private boolean missing;

  /**
   * How many partitions before the first chosen one to compute too, instead of each model's own.
   */
  @Parameter(property = "rocky.lookback")
  private @Nullable Integer lookback;

  /**
   * Runs each model's data assertions on the target once it is built. A failure blocks what is
   * downstream. A saved plan keeps this for the deploy that applies it.
   */
  @Parameter(property = "rocky.assertions", defaultValue = "false")
  private boolean assertions;

  /** The choices as they were given, without what {@code rocky.toml} adds. */
  @Override
  protected final PlanOptions givenOptions() {
    PlanOptions options =
        super.givenOptions()
            .computing(
                new PartitionChoice.Parameters(partition, from, to, latest, missing, lookback)
                    .choice());
    if (assertions) {
      options =
          options.asserting(
              selectionRequest().followsState()
                  ? PlanOptions.Assertions.AFFECTED_AND_NEW
                  : PlanOptions.Assertions.AFFECTED);
    }
    if (deferTo != null) {
      options = options.deferringTo(Destination.identifier("deferTo", deferTo));
    } else if (defer) {
      options = options.deferring();
    }

    return Objects.equals(skipUnchanged, true) && !forceRebuild
        ? options.skippingUnchanged()
        : options;
  }

  @Override
  protected final PlanOptions options(Compilation compilation, Targets targets) {
    PlanOptions options = super.options(compilation, targets);
    boolean skipsByDefault = compilation.project().settings().run().skipUnchanged();
    return skipsByDefault && skipUnchanged == null && !forceRebuild
        ? options.skippingUnchanged()
        : options;
  }

  /** Under {@code fullRefresh}, a table that holds rows of older logic counts as modified. */
  protected final Selection selectedToBuild(Compilation compilation, Targets targets) {
    PlanOptions given = givenOptions();
    return given.refresh() == Change.Refresh.FULL && given.destination().isProduction()
        ? selectionRequest()
            .resolve(
                compilation,
                targets.withStaleRowsModified(baseline(targets::lastDeploy)),
                console())
        : selectedUnderLock(compilation, targets);
  }

  /**
   * Warns when the target was last deployed by a newer version of the project, which this deploy
   * would undo.
   */
  protected static Targets warningOfNewerVersions(Targets targets) {
    targets.warnOfNewerVersions(Comparator.comparing(ComparableVersion::new));
    return targets;
  }
}
