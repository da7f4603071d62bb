package dev.rocky.plan;

import dev.rocky.compile.CompiledModel;
import dev.rocky.compile.analysis.Column;
import dev.rocky.diagnostic.NodeId;
import dev.rocky.sql.Tokens;
import dev.rocky.warehouse.Attachment;
import dev.rocky.warehouse.Build;
import dev.rocky.warehouse.Change;
import dev.rocky.warehouse.LiveRelation;
import dev.rocky.warehouse.Losses;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** What the catalog and a model's columns tell of its build, before the query has run. */
record Foresight(Plan.Target planned) {
  private static final Set<String> BEFORE_STAR = Set.of("SELECT", "DISTINCT", "ALL", ",", ".");

  /** The step, with what it loses added to its reason. Throws if a deploy would refuse it. */
  Step examine(Step step) {
    Optional<Change.BuildModel> build =
        step.action().writes().stream()
            .map(Action.Write::change)
            .filter(Change.BuildModel.class::isInstance)
            .map(Change.BuildModel.class::cast)
            .findFirst();
    List<Attachment> lost = build.map(each -> lostBy(each, step)).orElse(List.of());
    return lost.isEmpty()
        ? step
        : new Step(
            step.id(),
            step.action(),
            step.reason() + "; " + Losses.describe(lost),
            step.stage(),
            step.needs());
  }

  private List<Attachment> lostBy(Change.BuildModel change, Step step) {
    LiveRelation old = planned.state().live().relation(change.target()).orElse(null);
    boolean view = change.build() instanceof Build.View;
    boolean whole =
        view || change.build() instanceof Build.Table || change.refresh() == Change.Refresh.FULL;
    if (old == null || !(whole || old.kind() == LiveRelation.Kind.VIEW)) {
      return List.of();
    }
    CompiledModel model = planned.renderer().target().model(NodeId.model(step.id().name()));
    var losses =
        new Losses(change.target(), old, view ? LiveRelation.Kind.VIEW : LiveRelation.Kind.TABLE);
    return losses.with(
        hasCertainColumns(model, new HashSet<>()) ? model.shape().names() : List.of());
  }

  /**
   * What a star stands for in a source is known only from sample data, which may be out of date.
   */
  private boolean hasCertainColumns(CompiledModel model, Set<NodeId> seen) {
    if (!model.analysed()
        || model.shape().open()
        || model.shape().columns().stream()
            .anyMatch(each -> each.spelling() == Column.Spelling.GENERATED)) {
      return false;
    }
    return !hasStar(model)
        || (model.sql().sourceReads().isEmpty()
            && model.upstream().stream()
                .filter(id -> id.isModel() && seen.add(id))
                .allMatch(id -> hasCertainColumns(planned.renderer().target().model(id), seen)));
  }

  private boolean hasStar(CompiledModel model) {
    Tokens tokens = Tokens.of(model.sql().scanned().text(), planned.renderer().dialect().syntax());
    return !(tokens.is(0, "SELECT") || tokens.is(0, "WITH"))
        || IntStream.range(0, tokens.size())
            .anyMatch(
                at ->
                    tokens.is(at, "COLUMNS")
                        || (tokens.is(at, "*")
                            && (BEFORE_STAR.contains(tokens.key(at - 1))
                                || tokens.is(at + 1, "FROM")
                                || tokens.is(at + 1, ","))));
  }
}
