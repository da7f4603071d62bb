package dev.rocky.maven.base;

import dev.rocky.diagnostic.Progress;
import dev.rocky.diagnostic.Redactor;
import dev.rocky.diagnostic.UserError;
import dev.rocky.maven.support.CommandLine;
import dev.rocky.output.OutputLinks;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;

/** What every goal shares: where the project is, where output goes, and how a goal fails. */
public abstract class RockyMojo extends AbstractMojo {
  private static final List<String> OUTPUT_FOLDERS =
      List.of("rocky", "rocky-cache", "failsafe-reports");

  /** Skips the goal. */
  @Parameter(property = "rocky.skip", defaultValue = "false")
  private boolean skip;

  /** The folder that holds {@code rocky.toml}. */
  @Parameter(property = "rocky.projectDirectory", defaultValue = "${basedir}")
  private File projectDirectory;

  @Parameter(defaultValue = "${session}", readonly = true, required = true)
  private MavenSession session;

  @Parameter(defaultValue = "${project}", readonly = true, required = true)
  private MavenProject mavenProject;

  @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
  private MojoExecution execution;

  /** Does the goal's work. A {@link UserError} ends it as a plain build failure. */
  protected abstract void run() throws IOException;

  protected boolean isMeantForOtherModules() {
    return false;
  }

  protected final boolean isSkipped() {
    return skip || isMeantForOtherModules();
  }

  @Override
  public final void execute() throws MojoFailureException {
    try {
      commandLine().overrideParametersOf(this);
      for (String folder : OUTPUT_FOLDERS) {
        OutputLinks.removeBelow(buildDirectory(), buildDirectory().resolve(folder));
      }
      dispatch();
    } catch (UserError e) {
      throw new MojoFailureException(e.getMessage());
    } catch (IOException | UncheckedIOException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw new MojoFailureException(
          "A file cannot be read or written (" + cause + "). Check its path and permissions.");
    } catch (CompletionException | OutOfMemoryError e) {
      if (ExceptionUtils.indexOfType(e, OutOfMemoryError.class) < 0) {
        throw e;
      }
      throw new MojoFailureException(UserError.outOfMemory("this project").getMessage());
    }
  }

  /** Runs the goal in this module, unless it is skipped. */
  protected void dispatch() throws IOException {
    if (isSkipped()) {
      getLog().info(skip ? "Skipped: rocky.skip is set" : "Skipped: no rocky.toml in this module");
      return;
    }
    try {
      run();
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      afterFailure(e);
      throw e;
    }
  }

  /** Lets a goal that has failed correct what earlier builds left behind. */
  protected void afterFailure(Throwable failure) {}

  /** Hides what the goal's parameters show to be secret. */
  protected Redactor redactor() {
    return Redactor.NONE;
  }

  protected final Progress console() {
    Redactor redactor = redactor();
    return (severity, text) -> {
      String line = redactor.apply(text);
      switch (severity) {
        case ERROR -> getLog().error(line);
        case WARNING -> getLog().warn(line);
        case INFO -> getLog().info(line);
      }
    };
  }

  protected final Path projectDirectory() {
    return projectDirectory.toPath().toAbsolutePath().normalize();
  }

  /** The POM's folder; with no POM, the current one. */
  protected final Path baseDirectory() {
    return mavenProject.getFile() == null
        ? Path.of(session.getExecutionRootDirectory())
        : mavenProject.getBasedir().toPath();
  }

  /** Maven's {@code target}. */
  protected final Path buildDirectory() {
    return mavenProject.getFile() == null
        ? baseDirectory().resolve("target")
        : Path.of(mavenProject.getBuild().getDirectory());
  }

  /** {@code target/rocky}, or {@code target/rocky/ID} for an execution that the user named. */
  protected final Path outputDirectory() {
    return outputDirectoryOf(execution);
  }

  protected final Path outputDirectoryOf(MojoExecution goal) {
    Path shared = buildDirectory().resolve("rocky");
    String id = goal.getExecutionId();
    boolean namedByMaven = id == null || id.equals("default") || id.startsWith("default-");
    return namedByMaven ? shared : shared.resolve(id);
  }

  protected final CommandLine commandLine() {
    return new CommandLine(session, execution);
  }

  protected final MavenSession session() {
    return session;
  }

  /** With no POM, Maven's stand-in, which has no file. */
  protected final MavenProject mavenProject() {
    return mavenProject;
  }

  protected final PluginDescriptor plugin() {
    return execution.getMojoDescriptor().getPluginDescriptor();
  }

  protected final MojoExecution execution() {
    return execution;
  }
}
