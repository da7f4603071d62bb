package dev.rocky.warehouse.session;

/** Fetches a warehouse's driver when it is first needed. */
@FunctionalInterface
public interface Drivers {
  /** For drivers that are already there. */
  Drivers CLASS_PATH = artifact -> Drivers.class.getClassLoader();

  /** Also serves local tests and sample data, whatever the target. */
  Artifact DUCKDB = new Artifact("org.duckdb", "duckdb_jdbc", "1.5.6.0");

  /**
   * Maven coordinates.
   *
   * @param classifier empty if there is none
   */
  record Artifact(String groupId, String artifactId, String version, String classifier) {
    public Artifact(String groupId, String artifactId, String version) {
      this(groupId, artifactId, version, "");
    }

    @Override
    public String toString() {
      return groupId + ":" + artifactId + ":" + version;
    }
  }

  /** A loader of the artifact and its dependencies, the same one for each call. */
  ClassLoader load(Artifact artifact);
}
