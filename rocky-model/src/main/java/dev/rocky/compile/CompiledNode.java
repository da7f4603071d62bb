package dev.rocky.compile;

import dev.rocky.diagnostic.NodeId;
import dev.rocky.warehouse.Relation;
import java.util.List;
import java.util.Optional;

/** A model or a function, checked for one warehouse. */
public sealed interface CompiledNode permits CompiledModel, CompiledFunction {
  NodeId id();

  /** Where it lives in production. */
  Relation relation();

  BoundSql sql();

  /** What it needs directly, sorted: the functions it calls, and the models it reads or names. */
  List<NodeId> upstream();

  Fingerprint fingerprint();

  /** Stands for all that the check of a reader or a caller can see of it. */
  String face();

  /** Its first error, in one line. A node that has one is never built. */
  Optional<String> error();

  /** Whether the same inputs give the same result, by proof or by declaration, callees included. */
  boolean deterministic();

  /** Whether its findings follow from its own files and what it needs alone. */
  boolean selfContained();

  default String name() {
    return id().name();
  }

  /** The names of the functions that it calls directly, sorted. */
  default List<String> calls() {
    return upstream().stream().filter(NodeId::isFunction).map(NodeId::name).toList();
  }

  /** The names of the models that it needs directly, sorted. */
  default List<String> dependsOn() {
    return upstream().stream().filter(NodeId::isModel).map(NodeId::name).toList();
  }
}
