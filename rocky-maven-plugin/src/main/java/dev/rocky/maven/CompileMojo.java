package dev.rocky.maven;

import dev.rocky.compile.request.CompileRequest;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.incremental.IncrementalOutput.Patched;
import dev.rocky.incremental.WarmUp;
import dev.rocky.maven.base.SelectingMojo;
import dev.rocky.maven.support.CompileSummary;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/**
 * Loads and checks the project, and reports every problem in one run. It needs no warehouse and no
 * credentials. With a selection it reports, and fails on, only the selected models and functions.
 */
@Mojo(
    name = "compile",
    defaultPhase = LifecyclePhase.VALIDATE,
    requiresProject = false,
    threadSafe = true)
public final class CompileMojo extends SelectingMojo {
  private static final Pattern ONLY_COMPILES = Pattern.compile("validate|(?:.*:)?compile(?:@.*)?");

  /**
   * Whether an error stops the build here. If not, {@code test} and {@code deploy} do all that is
   * valid, and then fail.
   */
  @Parameter(property = "rocky.failOnError", defaultValue = "true")
  private boolean failOnError;

  @Override
  protected void run() {
    List<Diagnostic> diagnostics =
        patchLastOutput().orElseGet(() -> compileSelected().diagnostics());
    if (failOnError) {
      CompileSummary.failOnErrors(diagnostics);
    }
  }

  /**
   * Patches the last compile's output after an edit. Empty if a later goal of this build needs the
   * whole project anyway.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // The build does not depend on the warm-up.
  private Optional<List<Diagnostic>> patchLastOutput() {
    if (!session().getGoals().stream().allMatch(ONLY_COMPILES.asMatchPredicate())
        || selectionRequest().choosesSome()
        || stateFile().isPresent()
        || history().hasCompiled()) {
      return Optional.empty();
    }
    Instant started = Instant.now();
    WarmUp.start(buildDirectory().resolve("rocky-warm-up"));
    CompileRequest request = compileRequest();
    Optional<Patched> patched = output().patch(request, compiler());
    Duration took = Duration.between(started, Instant.now());
    patched.ifPresent(
        each -> history().print(request, each.totals(), each.renderer(), took, console()));
    return patched.map(each -> each.totals().diagnostics());
  }
}
