package dev.rocky.parallel;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Threads for the compile, with stacks deep enough for the deepest SQL that is allowed. */
public final class Workers {
  private static final long STACK_BYTES = 64L << 20;

  private static final int WIDTH = Runtime.getRuntime().availableProcessors();

  private static final Executor THREADS =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          5,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          task -> {
            var thread = new Thread(null, task, "rocky-compile", STACK_BYTES);
            thread.setDaemon(true);
            return thread;
          });

  private Workers() {}

  public static <R> CompletableFuture<R> start(Supplier<R> work) {
    return CompletableFuture.supplyAsync(work, THREADS);
  }

  /** Waits for work that was started, and throws what the work threw. */
  public static <R> R await(CompletableFuture<R> started) {
    try {
      return started.join();
    } catch (CompletionException e) {
      throw ExceptionUtils.asRuntimeException(Objects.requireNonNullElse(e.getCause(), e));
    }
  }

  /** The results in the order of the items. It returns or throws only once every worker is done. */
  public static <T, R> List<R> map(Collection<T> items, Function<T, R> work) {
    List<T> inputs = List.copyOf(items);
    List<R> results = new ArrayList<>(Collections.nCopies(inputs.size(), null));
    var next = new AtomicInteger();
    Runnable worker =
        () -> {
          try {
            for (int at = next.getAndIncrement(); at < inputs.size(); at = next.getAndIncrement()) {
              results.set(at, work.apply(inputs.get(at)));
            }
          } finally {
            // After a failure the other workers take no further item.
            next.set(inputs.size());
          }
        };
    var workers = new CompletableFuture<?>[Math.min(WIDTH, inputs.size())];
    Arrays.setAll(workers, index -> CompletableFuture.runAsync(worker, THREADS));
    await(CompletableFuture.allOf(workers));
    return Collections.unmodifiableList(results);
  }

  /** Does the jobs side by side. */
  public static void run(Runnable... jobs) {
    map(
        List.of(jobs),
        job -> {
          job.run();
          return job;
        });
  }
}
