package dev.rocky.compile.analysis;

import dev.rocky.compile.analysis.result.Mistake;
import dev.rocky.graph.Reach;
import dev.rocky.sql.tree.Query;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Collects the findings of one query or CTE. */
final class QueryFindings {
  private static final Comparator<Finding> IN_TEXT_ORDER =
      Comparator.comparingInt(finding -> finding.range().start());

  private final List<Finding> own = new ArrayList<>();
  private final Set<QueryFindings> read = new LinkedHashSet<>();

  void add(Finding finding) {
    own.add(finding);
  }

  void noteRead(QueryFindings cte) {
    read.add(cte);
  }

  boolean hasRead(QueryFindings cte) {
    return read.contains(cte);
  }

  /**
   * The findings of this query and of the CTEs that it reads. Of an unused CTE, only the calls and
   * the widths of branches are checked.
   */
  List<Finding> collect(Map<QueryFindings, Query.Cte> ctes) {
    List<Finding> all = ctes.isEmpty() ? new ArrayList<>(own) : withThoseOf(ctes);
    all.sort(IN_TEXT_ORDER);
    return all;
  }

  private List<Finding> withThoseOf(Map<QueryFindings, Query.Cte> ctes) {
    Set<QueryFindings> reached = Reach.from(List.of(this), each -> each.read);
    List<Finding> all = new ArrayList<>();
    reached.forEach(each -> all.addAll(each.own));
    ctes.forEach(
        (cte, definition) -> {
          if (!reached.contains(cte)) {
            cte.own.stream().filter(Finding.PassedArgument.class::isInstance).forEach(all::add);
            for (Finding finding : cte.own) {
              if (finding instanceof Finding.Broken broken
                  && broken.mistake().rule() == Mistake.Rule.BRANCH_WIDTH) {
                all.add(new Finding.Broken(broken.mistake().doubted()));
              }
            }
            all.add(new Finding.UnusedCte(definition.name().text(), definition.query().range()));
          }
        });
    return all;
  }
}
