package dev.rocky.project;

import dev.rocky.diagnostic.Severity;
import dev.rocky.diagnostic.Span;
import dev.rocky.graph.NodeId;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * A file under {@code tests/}: a query that must return no row.
 *
 * @param query as an ephemeral model that nothing reads, named by its path. No real model's name
 *     has a slash.
 * @param declared whether it has a sidecar, and so is surely meant as a test
 * @param unreadable why the file could not be read. The query is then empty.
 */
public record SqlTest(
    ModelDefinition query, Severity severity, boolean declared, Optional<String> unreadable) {
  public NodeId id() {
    return query.id();
  }

  /** Such as {@code tests/finance}. */
  public String folder() {
    return StringUtils.substringBeforeLast(id().name(), "/");
  }

  public String name() {
    return StringUtils.substringAfterLast(id().name(), "/");
  }

  public Span span() {
    return query.name().span();
  }
}
