package dev.rocky.report;

import java.util.List;
import java.util.Set;

/**
 * The results of the tests or of the last deploy, for their own page and for the overview.
 *
 * @param command what writes them
 * @param troubles the first few that need attention
 */
record ResultsView(
    String heading,
    String path,
    String command,
    List<Results.Run> runs,
    List<Results.Tally> tallies,
    List<Results.Result> troubles,
    List<ListItem<Results.Result>> rows) {

  private static final Set<String> TROUBLE = Set.of("failed", "blocked", "warned");
  private static final int MOST_TROUBLES = 4;

  static ResultsView ofTests(Facts facts) {
    return of("Tests", "tests.html", "mvn verify", facts.tests());
  }

  static ResultsView ofDeploy(Facts facts) {
    return of("Last deploy", "deploy.html", "mvn deploy", facts.deploy());
  }

  private static ResultsView of(String heading, String path, String command, Results results) {
    List<Results.Result> all = results.worstFirst();
    return new ResultsView(
        heading,
        path,
        command,
        results.runs(),
        results.tallies(),
        all.stream()
            .filter(result -> TROUBLE.contains(result.status()))
            .limit(MOST_TROUBLES)
            .toList(),
        ListItem.of(all));
  }
}
