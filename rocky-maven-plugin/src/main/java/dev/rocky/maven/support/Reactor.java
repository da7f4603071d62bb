package dev.rocky.maven.support;

import dev.rocky.diagnostic.Progress;
import dev.rocky.diagnostic.UserError;
import dev.rocky.project.Project;
import dev.rocky.project.load.ProjectLoader;
import dev.rocky.sql.VariableUse;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.AbstractMojoExecutionException;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/**
 * Takes a goal from the command line to each Rocky project of a multi-module build. Maven runs a
 * goal that needs no POM only in the top module, which would deploy nothing, or a part.
 */
public record Reactor(MavenSession session, MojoExecution execution) {
  private static final String NO_ID = "default-cli";

  /** A library is published to a repository, so the goals that reach a warehouse pass it by. */
  private static final Set<String> GOALS_OF_LIBRARIES =
      Set.of("compile", "test", "list", "describe", "lineage", "lsp", "package", "baseline");

  /** Empty if the goal is to run where it is. */
  public List<MavenProject> modulesToVisit() {
    boolean isForAll =
        execution.getSource() == MojoExecution.Source.CLI
            && session.getProjects().size() > 1
            && !execution.getMojoDescriptor().getGoal().equals("import")
            && !session.getUserProperties().containsKey("rocky.projectDirectory");
    return isForAll ? session.getProjects().stream().filter(this::hasWork).toList() : List.of();
  }

  /** Runs the goal in each module, with the module's own configuration, until one fails. */
  public void visit(LifecycleExecutor lifecycle, BuildPluginManager plugins, Progress console) {
    for (MavenProject module : modulesToVisit()) {
      console.info("--- rocky:" + execution.getGoal() + " @ " + module.getArtifactId() + " ---");
      run(
          session,
          module,
          task(module),
          lifecycle,
          plugins,
          "In the module " + module.getArtifactId() + ": ");
    }
  }

  /** Runs a goal in one module. If it fails, the message begins with {@code opening}. */
  static void run(
      MavenSession session,
      MavenProject module,
      String task,
      LifecycleExecutor lifecycle,
      BuildPluginManager plugins,
      String opening) {
    MavenSession alone = session.clone();
    alone.setProjects(List.of(module));
    try {
      for (MojoExecution goal : lifecycle.calculateExecutionPlan(alone, task).getMojoExecutions()) {
        plugins.executeMojo(alone, goal);
      }
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      String details =
          e instanceof AbstractMojoExecutionException failure ? failure.getLongMessage() : null;
      throw new UserError(
          opening
              + e.getMessage()
              + (details == null || details.equals(e.getMessage()) ? "" : "\n" + details));
    }
  }

  /** This plugin's goals that the build would run in this module after the present one. */
  public List<MojoExecution> laterGoals(LifecycleExecutor lifecycle) throws Exception {
    String[] tasks =
        (session.getGoals().isEmpty()
                ? List.of(StringUtils.split(session.getTopLevelProject().getDefaultGoal()))
                : session.getGoals())
            .toArray(String[]::new);
    return lifecycle.calculateExecutionPlan(session, false, tasks).getMojoExecutions().stream()
        .filter(goal -> goal.getPlugin().getKey().equals(execution.getPlugin().getKey()))
        .dropWhile(
            goal ->
                !goal.getGoal().equals(execution.getGoal())
                    || !goal.getExecutionId().equals(execution.getExecutionId()))
        .skip(1)
        .toList();
  }

  /** The folder that Maven takes for the build's top, and that of the module's topmost parent. */
  public List<Path> topFolders(MavenProject module) {
    return Stream.concat(
            Stream.ofNullable(session.getRequest().getMultiModuleProjectDirectory())
                .map(File::toPath),
            parentFolders(module).stream())
        .distinct()
        .toList();
  }

  static List<Path> parentFolders(MavenProject module) {
    MavenProject top = module;
    while (top.getParent() != null
        && top.getParentFile() != null
        && top.getParent().getBasedir() != null
        && top.getBasedir().toPath().startsWith(top.getParent().getBasedir().toPath())) {
      top = top.getParent();
    }
    return Stream.ofNullable(top.getBasedir()).map(File::toPath).toList();
  }

  /**
   * Whether another Rocky project of this build reads the variable. If so, its option is no
   * misspelling.
   */
  public boolean readsVariableOutside(Path project, String variable) {
    return session.getProjects().stream()
        .filter(module -> module.getFile() != null)
        .flatMap(Reactor::projectsOf)
        .distinct()
        .filter(other -> !other.equals(project))
        .anyMatch(
            other ->
                ProjectLoader.sqlOf(other)
                    .flatMap(VariableUse::namesIn)
                    .anyMatch(variable::equals));
  }

  static Stream<Path> projectsOf(MavenProject module) {
    Stream<String> configured =
        module.getBuildPlugins().stream()
            .flatMap(
                plugin ->
                    Stream.<ConfigurationContainer>concat(
                        Stream.of(plugin), plugin.getExecutions().stream()))
            .flatMap(holder -> configuredDirectory(holder).stream());
    return Stream.concat(
            configured, Stream.of(module.getProperties().getProperty("rocky.projectDirectory", "")))
        .map(directory -> module.getBasedir().toPath().resolve(directory).normalize())
        .filter(directory -> Files.exists(directory.resolve(Project.FILE)));
  }

  private static Optional<String> configuredDirectory(ConfigurationContainer holder) {
    return Optional.ofNullable((Xpp3Dom) holder.getConfiguration())
        .map(configuration -> configuration.getChild("projectDirectory"))
        .map(Xpp3Dom::getValue);
  }

  private String task(MavenProject module) {
    String version = declaration(module).map(Plugin::getVersion).orElse(execution.getVersion());
    return "%s:%s:%s@%s"
        .formatted(
            execution.getPlugin().getKey(),
            version,
            execution.getGoal(),
            execution.getExecutionId());
  }

  private boolean hasWork(MavenProject module) {
    if (module.getPackaging().equals(ModuleLibraries.PACKAGING)
        && !GOALS_OF_LIBRARIES.contains(execution.getGoal())) {
      return false;
    }
    Optional<Plugin> plugin = declaration(module);
    Optional<ConfigurationContainer> named =
        plugin.map(declared -> declared.getExecutionsAsMap().get(execution.getExecutionId()));
    if (named.isEmpty() && !execution.getExecutionId().equals(NO_ID)) {
      return false;
    }
    String directory =
        named
            .or(() -> plugin)
            .flatMap(Reactor::configuredDirectory)
            .orElse(module.getProperties().getProperty("rocky.projectDirectory", ""));
    return module.getPackaging().equals("rocky")
        || Files.exists(module.getBasedir().toPath().resolve(directory).resolve(Project.FILE));
  }

  private Optional<Plugin> declaration(MavenProject module) {
    return Optional.ofNullable(module.getPlugin(execution.getPlugin().getKey()));
  }
}
