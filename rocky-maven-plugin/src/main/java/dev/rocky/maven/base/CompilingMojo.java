package dev.rocky.maven.base;

import dev.rocky.compile.Compiler;
import dev.rocky.compile.request.CompileRequest;
import dev.rocky.compile.request.WarningPolicy;
import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.select.SelectedProject;
import dev.rocky.compile.select.Selection;
import dev.rocky.diagnostic.Redactor;
import dev.rocky.diagnostic.UserError;
import dev.rocky.function.Library;
import dev.rocky.incremental.IncrementalOutput;
import dev.rocky.maven.support.EarlierLibraries;
import dev.rocky.maven.support.MavenDrivers;
import dev.rocky.maven.support.ModuleClasses;
import dev.rocky.maven.support.ModuleHistory;
import dev.rocky.maven.support.ModuleLibraries;
import dev.rocky.maven.support.ProjectReport;
import dev.rocky.maven.support.Reactor;
import dev.rocky.maven.support.ServerLogin;
import dev.rocky.maven.support.TestResultFiles;
import dev.rocky.output.CompileOutput;
import dev.rocky.output.CompileSarif;
import dev.rocky.project.Adapter;
import dev.rocky.project.Project;
import dev.rocky.report.Report;
import dev.rocky.warehouse.session.Drivers;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import javax.inject.Inject;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.ProjectBuilder;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.apache.maven.settings.crypto.SettingsDecrypter;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** A goal that compiles the project first, or takes over an earlier goal's compilation. */
public abstract class CompilingMojo extends RockyMojo {
  /**
   * The pipelines to work on, separated by commas. By default every transformation pipeline, in
   * {@code depends_on} order.
   */
  @Parameter(property = "rocky.pipelines")
  private List<String> pipelines = List.of();

  /**
   * The name of an {@code [adapter.NAME]} to use instead of each pipeline's own. Targets in the old
   * adapter's catalog move to the new one's.
   */
  @Parameter(property = "rocky.target")
  private @Nullable String target;

  /**
   * The id of a {@code <server>} in {@code settings.xml} whose user and password replace the
   * adapter's. The password may be encrypted. It is read only when the goal connects.
   */
  @Parameter(property = "rocky.serverId")
  private @Nullable String serverId;

  /**
   * Values for {@code @var(NAME)}, as in {@code <vars><region>north</region></vars>}. On the
   * command line, {@code -Drocky.var.NAME=value}.
   */
  @Parameter private Map<String, String> vars = Map.of();

  /** Warning codes to treat as errors, such as {@code W051,W057}; {@code warnings} means all. */
  @Parameter(property = "rocky.deny")
  private List<String> deny = List.of();

  /** Warning codes to silence. */
  @Parameter(property = "rocky.allow")
  private List<String> allow = List.of();

  /**
   * Further folders that sample data and symbolic links may read, separated by commas. By default
   * they read only under the build's top folder and the project's own.
   */
  @Parameter(property = "rocky.allowRead")
  private List<String> allowRead = List.of();

  /**
   * The folder that holds the report's folder {@code rocky/}, which {@code report} writes and a
   * goal that fails refreshes. By default the site's: {@code target/site}.
   */
  @Parameter(property = "rocky.reportDirectory")
  private @Nullable File reportDirectory;

  @Inject private RepositorySystem resolver;
  @Inject private SettingsDecrypter decrypter;
  @Inject private LifecycleExecutor lifecycle;
  @Inject private BuildPluginManager plugins;
  @Inject private ProjectDependenciesResolver dependencies;
  @Inject private ProjectBuilder projectBuilder;

  private @Nullable CompileRequest request;

  /** Compiles, prints the diagnostics, and writes {@code compile.json} and {@code compiled/}. */
  protected final Compilation compileAll() {
    return compile(Selection::everything, Optional.empty()).compilation();
  }

  /**
   * As {@link #compileAll}, but prints only the diagnostics of the chosen nodes.
   *
   * @param stateFile the {@code compile.json} that the goal compares with. Writing over that file
   *     would make the next goal find that nothing has changed.
   */
  protected final SelectedProject compile(
      Function<Compilation, Selection> choice, Optional<Path> stateFile) {
    Compilation compilation = history().compilation(compileRequest(), compiler());
    SelectedProject project;
    try {
      project = new SelectedProject(compilation, choice.apply(compilation));
    } catch (UserError e) {
      // A selector often misses because a file did not load, and the diagnostics say which.
      publish(SelectedProject.whole(compilation), stateFile);
      throw e;
    }
    publish(project, stateFile);
    return project;
  }

  protected final IncrementalOutput output() {
    return new IncrementalOutput(outputDirectory(), cacheDirectory());
  }

  protected final ModuleLibraries libraries() {
    return new ModuleLibraries(
        resolver, dependencies, session().getRepositorySession(), session().getAllProjects());
  }

  protected final List<Library> librariesAt(String gitRef) {
    return new EarlierLibraries(session(), projectBuilder, libraries())
        .unpack(mavenProject(), gitRef, otherLibraries());
  }

  /** Where versions of libraries are unpacked that are only compared with. */
  protected final Path otherLibraries() {
    return cacheDirectory().resolve("libraries");
  }

  private Path cacheDirectory() {
    return buildDirectory().resolve("rocky-cache");
  }

  private void publish(SelectedProject project, Optional<Path> stateFile) {
    history().printOnce(compileRequest(), project.selection(), console());
    if (!history().markWritten(compileRequest(), project.selection(), outputDirectory())) {
      return;
    }
    if (stateFile.equals(Optional.of(outputDirectory().resolve(CompileOutput.JSON)))) {
      console().info("Left compile.json as it is, because it is the state to compare with");
      CompileSarif.write(project.diagnostics(), projectDirectory(), outputDirectory());
    } else {
      output().write(compileRequest(), project.compilation(), project.selection());
    }
  }

  protected final Compiler compiler() {
    return new Compiler(drivers(), Optional.of(cacheDirectory()));
  }

  protected final CompileRequest compileRequest() {
    if (request == null) {
      var reactor = new Reactor(session(), execution());
      Set<String> mustBeRead = new TreeSet<>(commandLine().variables().keySet());
      mustBeRead.removeIf(name -> reactor.readsVariableOutside(projectDirectory(), name));
      List<Path> readable = new ArrayList<>(reactor.topFolders(mavenProject()));
      entries(allowRead).forEach(folder -> readable.add(baseDirectory().resolve(folder)));
      request =
          new CompileRequest(
              projectDirectory(),
              System.getenv(),
              Map.of(),
              entries(pipelines),
              Optional.ofNullable(target),
              variables(),
              mustBeRead,
              readable,
              WarningPolicy.of(entries(deny), entries(allow)),
              new ModuleClasses(
                  new ModuleClasses.Maven(session(), lifecycle, plugins, dependencies),
                  mavenProject(),
                  execution()),
              libraries().unpack(mavenProject(), buildDirectory().resolve(Library.FOLDER)));
    }
    return request;
  }

  private Map<String, String> variables() {
    Map<String, String> values = new TreeMap<>();
    // Maven gives an empty element as null.
    vars.forEach((name, value) -> values.put(name, Objects.requireNonNullElse(value, "")));
    values.putAll(commandLine().variables());
    return values;
  }

  @Override
  protected final Redactor redactor() {
    return Redactor.ofVariables(variables(), List.of());
  }

  protected static List<String> entries(List<String> written) {
    return written.stream().filter(Objects::nonNull).map(String::strip).toList();
  }

  protected final Drivers drivers() {
    return new MavenDrivers(
        resolver,
        session().getRepositorySession(),
        mavenProject().getRemotePluginRepositories(),
        plugin(),
        getLog());
  }

  /** The adapter as a goal connects with it: with the login of {@code serverId}, if that is set. */
  protected final Adapter withLogin(Adapter adapter) {
    return serverId == null
        ? adapter
        : ServerLogin.of(serverId, session().getSettings(), decrypter).applyTo(adapter);
  }

  protected final TestResultFiles testResultsOf(MojoExecution test) {
    return new TestResultFiles(buildDirectory(), outputDirectoryOf(test), projectDirectory());
  }

  /** Maven stops here, so the tests that were still to come cannot replace their old results. */
  private void emptyLaterTestResults() {
    try {
      for (MojoExecution later : new Reactor(session(), execution()).laterGoals(lifecycle)) {
        TestResultFiles results = testResultsOf(later);
        // "mvn verify deploy" plans the tests twice, and the first results must stay.
        if (later.getGoal().equals("test")
            && results.exist()
            && history().claimTestResults(results.outputDirectory())) {
          results.empty();
        }
      }
    } catch (Exception e) {
      // The goal's own failure is the one to show.
      console()
          .warn(
              "The test results in %s may be an earlier build's (%s). To remove them, run mvn clean"
                  .formatted(buildDirectory(), e));
    }
  }

  @Override
  protected final void afterFailure(Throwable failure) {
    emptyLaterTestResults();
    String goal =
        mavenProject().getFile() == null
            ? plugin().getPluginLookupKey() + ":" + plugin().getVersion()
            : "rocky";
    String message =
        "rocky:%s failed: %s"
            .formatted(
                execution().getGoal(),
                redactor()
                    .apply(
                        String.valueOf(
                            failure instanceof UserError
                                ? failure.getMessage()
                                : failure.getClass().getSimpleName())));
    projectReport()
        .afterFailure(
            "mvn " + goal + ":report",
            session().getGoals(),
            () -> currentReport(history().compilation(compileRequest(), compiler()), message),
            console());
  }

  protected final Report currentReport(Compilation compilation, String failure) throws IOException {
    return projectReport()
        .prepare(
            compilation,
            ProjectReport.otherTargets(compilation, compileRequest(), compiler()),
            failure);
  }

  protected final ProjectReport projectReport() {
    String name =
        mavenProject().getFile() == null
            ? String.valueOf(projectDirectory().getFileName())
            : mavenProject().getName();
    return new ProjectReport(name, buildDirectory(), siteFolder());
  }

  protected Path siteFolder() {
    if (reportDirectory != null) {
      return reportDirectory.toPath();
    }
    return mavenProject().getFile() == null
        ? buildDirectory().resolve("site")
        : baseDirectory().resolve(mavenProject().getModel().getReporting().getOutputDirectory());
  }

  protected final ModuleHistory history() {
    return ModuleHistory.in(getPluginContext());
  }

  @Override
  protected final void dispatch() throws IOException {
    var reactor = new Reactor(session(), execution());
    if (reactor.modulesToVisit().isEmpty()) {
      super.dispatch();
    } else {
      reactor.visit(lifecycle, plugins, console());
    }
  }

  /** An execution that a parent POM declares for its modules also runs in the parent. */
  @Override
  protected final boolean isMeantForOtherModules() {
    return execution().getSource() != MojoExecution.Source.CLI
        && !mavenProject().getModules().isEmpty()
        && !Files.exists(projectDirectory().resolve(Project.FILE));
  }
}
