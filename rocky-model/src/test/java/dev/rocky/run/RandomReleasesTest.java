package dev.rocky.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.plan.step.PlanOptions;
import dev.rocky.state.Destination;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * After any edits, partial deploys, failures and tampering, a deploy that builds only what it must
 * leaves the rows of one that builds everything, on a branch too. {@code -Dreleases} and {@code
 * -Dseed} vary it.
 */
class RandomReleasesTest {
  private static final int RELEASES = Integer.getInteger("releases", 6);

  private final Random random = new Random(Long.getLong("seed", 6));

  @ParameterizedTest
  @EnumSource
  void aDeployThatSkipsLeavesTheRightRows(Stage.Engine engine, @TempDir Path directory) {
    try (var stage = new Stage(engine, directory)) {
      var project = new SumsProject(stage, random);
      stage.deploy();
      for (int release = 0; release < RELEASES; release++) {
        boolean skipping = random.nextBoolean();
        for (int mishaps = random.nextInt(3); mishaps > 0; mishaps--) {
          project.edit();
          mishap(stage, project, skipping);
        }
        project.edit();
        if (skipping) {
          stage.deploySkipping();
        } else {
          tryOnABranch(stage, project);
          stage.deploy("state:modified+");
        }

        String story = "release " + release + "\n" + String.join("\n", stage.log);
        project.assertRight("marts", project.storedModels(), story);
        assertThat(stage.tablesIn("marts")).as(story).noneMatch(name -> name.contains("rocky"));
        assertThat(stage.functionsIn("util")).as(story).containsExactly("f0", "f1", "f2");
      }
    }
  }

  private static void tryOnABranch(Stage stage, SumsProject project) {
    Destination branch = Destination.branch("pr");
    List<String> drift = stage.drift();
    stage.deploy("state:modified+", PlanOptions.usual().to(branch).deferring());
    List<String> built = new ArrayList<>(stage.tablesIn("branch__pr"));
    built.remove("rocky_deployments");
    project.assertRight("branch__pr", built, String.join("\n", stage.log));
    stage.drop(branch);
    assertThat(stage.tablesIn("branch__pr")).isEmpty();
    assertThat(stage.drift()).isEqualTo(drift);
  }

  /** Only {@code skipUnchanged} promises to notice new rows, in a source or upstream. */
  private void mishap(Stage stage, SumsProject project, boolean skipping) {
    switch (random.nextInt(skipping ? 5 : 4)) {
      case 0 -> stage.attempt(project.anyNode() + (skipping ? "" : "+"), PlanOptions.usual());
      case 1 ->
          project.withAFailingTable(() -> stage.attempt("state:modified+", PlanOptions.usual()));
      case 2 -> project.dropATable();
      case 3 -> project.tamperWithAFunction();
      default -> project.changeTheSource();
    }
  }
}
