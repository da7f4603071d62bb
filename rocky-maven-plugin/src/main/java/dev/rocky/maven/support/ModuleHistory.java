package dev.rocky.maven.support;

import dev.rocky.compile.Compiler;
import dev.rocky.compile.request.CompileRequest;
import dev.rocky.compile.result.Compilation;
import dev.rocky.compile.select.Selection;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.DiagnosticRenderer;
import dev.rocky.diagnostic.Progress;
import dev.rocky.incremental.CompileTotals;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/**
 * What the earlier goals of one module have compiled, printed and written in this build, so that
 * {@code mvn deploy} does each once. A module's goals run one after another, also under {@code -T}.
 */
public final class ModuleHistory {
  private record Compiled(
      Compilation compilation,
      Instant started,
      Duration took,
      boolean lacksClasses,
      Map<Object, Selection> selections,
      Set<Selection> summarised) {}

  private record Written(CompileRequest request, Instant compiled, Selection selection) {}

  private final Map<CompileRequest, Compiled> compilations = new HashMap<>();
  private final Map<Path, Written> outputs = new HashMap<>();
  private final Set<String> printed;
  private final Set<Path> tested;

  private ModuleHistory(Set<String> printed, Set<Path> tested) {
    this.tested = tested;
    this.printed = printed;
  }

  /**
   * Maven loads the plugin anew for goals on the command line, and for the site. The copies have
   * different classes, so they share only the printed lines and the folders of test results.
   */
  @SuppressWarnings("unchecked") // Maven's API has a raw map
  public static ModuleHistory in(Map<?, ?> pluginContext) {
    var context = (Map<Object, Object>) pluginContext;
    var printed = (Set<String>) context.computeIfAbsent("printed", key -> new HashSet<String>());
    var tested = (Set<Path>) context.computeIfAbsent("tested", key -> new HashSet<Path>());
    return (ModuleHistory)
        context.computeIfAbsent(ModuleHistory.class, key -> new ModuleHistory(printed, tested));
  }

  /** Compiles again only if a file has changed, as when a phase in between generates models. */
  public Compilation compilation(CompileRequest request, Compiler compiler) {
    Compiled earlier = compilations.get(request);
    if (earlier != null
        && !earlier.lacksClasses()
        && !ProjectAge.changedSince(earlier.compilation().project(), earlier.started())) {
      return earlier.compilation();
    }
    Instant started = Instant.now();
    Compilation compilation = compiler.compile(request);
    Duration took = Duration.between(started, Instant.now());
    boolean lacksClasses =
        request.classPath() instanceof ModuleClasses classes && classes.wasPending();
    compilations.put(
        request,
        new Compiled(compilation, started, took, lacksClasses, new HashMap<>(), new HashSet<>()));
    return compilation;
  }

  /** A selection may cost a query on the target, or a compile of a git ref. */
  public Selection selection(
      CompileRequest request, Record parameters, Supplier<Selection> resolve) {
    return compiled(request).selections().computeIfAbsent(parameters, key -> resolve.get());
  }

  public void printOnce(CompileRequest request, Selection selection, Progress console) {
    Compiled compiled = compiled(request);
    if (compiled.summarised().add(selection)) {
      Compilation compilation = compiled.compilation();
      print(
          request,
          CompileTotals.of(compilation, selection),
          compilation.renderer(),
          compiled.took(),
          console);
    }
  }

  public void print(
      CompileRequest request,
      CompileTotals totals,
      DiagnosticRenderer renderer,
      Duration took,
      Progress console) {
    for (Diagnostic diagnostic : totals.diagnostics()) {
      if (printed.add(request.directory() + " " + diagnostic)) {
        renderer.print(diagnostic, console);
      }
    }
    console.info(CompileSummary.line(totals, took));
  }

  /** Notes that the folder's test results are this build's. False if they were already. */
  public boolean claimTestResults(Path directory) {
    return tested.add(directory);
  }

  public boolean hasCompiled() {
    return !compilations.isEmpty();
  }

  /**
   * Notes that the folder now holds this selection's output. Returns whether that output still has
   * to be written.
   */
  public boolean markWritten(CompileRequest request, Selection selection, Path directory) {
    var written = new Written(request, compiled(request).started(), selection);
    return !written.equals(outputs.put(directory, written));
  }

  private Compiled compiled(CompileRequest request) {
    return Objects.requireNonNull(compilations.get(request));
  }
}
