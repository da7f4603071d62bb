package dev.rocky.compile.cache;

import dev.rocky.parallel.Workers;
import dev.rocky.project.file.RecentResults;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** {@link RecentResults} by a digest, which the cache directory keeps for later processes. */
public final class Memo<T> {
  /** Doing so small a share of the work again next time is quicker than writing the whole file. */
  private static final double NOT_WORTH_A_WRITE = 0.02;

  private final CacheDirectory directory;
  private final String name;
  private final BiConsumer<T, Values> writer;
  private final CompletableFuture<RecentResults<String, T>> results;

  /** Starts with what the directory holds under that name, which another thread reads meanwhile. */
  public Memo(
      CacheDirectory directory,
      String name,
      Function<CacheReader, T> reader,
      BiConsumer<T, Values> writer) {
    this.directory = directory;
    this.name = name;
    this.writer = writer;
    this.results =
        Workers.start(
            () ->
                new RecentResults<>(directory.read(name, in -> read(in, reader)).orElse(Map.of())));
  }

  private static <T> Map<String, T> read(CacheReader in, Function<CacheReader, T> reader) {
    Map<String, T> entries = new HashMap<>();
    for (int left = in.number(); left > 0; left--) {
      entries.put(in.text(), reader.apply(in));
    }
    return entries;
  }

  /** Any thread may call it. If the work throws, nothing is kept. */
  public T get(String key, Supplier<T> work) {
    return Workers.await(results).get(key, work);
  }

  public void endRound() {
    RecentResults<String, T> round = Workers.await(results);
    boolean changed = round.newShare() > NOT_WORTH_A_WRITE;
    Map<String, T> used = round.endRound();
    if (changed) {
      directory.write(
          name,
          out ->
              out.list(
                  used.entrySet(),
                  (entry, values) -> {
                    values.text(entry.getKey());
                    writer.accept(entry.getValue(), values);
                  }));
    }
  }
}
