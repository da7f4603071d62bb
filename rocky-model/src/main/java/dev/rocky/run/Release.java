package dev.rocky.run;

import dev.rocky.diagnostic.UserError;
import dev.rocky.plan.Deployment;
import dev.rocky.plan.Destination;
import dev.rocky.warehouse.SchemaName;
import java.time.Duration;

/**
 * Who deploys, and where to.
 *
 * @param project tells apart the projects that share a warehouse
 * @param stateSchema holds production's state table
 * @param lockWait how long to wait for another deploy to end
 */
public record Release(
    String project,
    String version,
    Destination destination,
    SchemaName stateSchema,
    Duration lockWait) {
  public static final String USUAL_STATE_SCHEMA = "rocky_state";
  public static final String STATE_TABLE = "rocky_deployments";

  /** To production, with the usual state schema and no waiting. */
  public static Release of(String project, String version) {
    return new Release(
        project,
        version,
        Destination.PRODUCTION,
        new SchemaName("", USUAL_STATE_SCHEMA),
        Duration.ZERO);
  }

  public Release to(Destination other) {
    return new Release(project, version, other, stateSchema, lockWait);
  }

  /** Takes {@code schema} or {@code catalog.schema}. */
  public Release withStateIn(String schema) {
    if (!schema.matches("([\\w-]+\\.)?\\w+")) {
      throw new UserError(
          "stateSchema is '" + schema + "'. Write a schema's name, or catalog.schema.");
    }
    int dot = schema.indexOf('.');
    var name = new SchemaName(schema.substring(0, Math.max(0, dot)), schema.substring(dot + 1));
    return new Release(project, version, destination, name, lockWait);
  }

  public Release waiting(Duration forLock) {
    return new Release(project, version, destination, stateSchema, forLock);
  }

  Deployment.Owner owner() {
    return new Deployment.Owner(project, destination.label());
  }

  /** Holds the destination's state, and names its lock. */
  SchemaName ownStateSchema() {
    return destination.schema().isEmpty()
        ? stateSchema
        : new SchemaName(stateSchema.catalog(), destination.schema());
  }
}
