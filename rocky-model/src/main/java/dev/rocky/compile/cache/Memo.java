package dev.rocky.compile.cache;

import dev.rocky.project.file.RecentResults;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** {@link RecentResults} by a digest, which the cache directory keeps for later processes. */
public final class Memo<T> {
  private final CacheDirectory directory;
  private final String name;
  private final BiConsumer<T, CacheWriter> writer;
  private final RecentResults<String, T> results;

  /** Starts with what the directory holds under that name. */
  public Memo(
      CacheDirectory directory,
      String name,
      Function<CacheReader, T> reader,
      BiConsumer<T, CacheWriter> writer) {
    this.directory = directory;
    this.name = name;
    this.writer = writer;
    Map<String, T> stored =
        directory
            .read(
                name,
                in -> {
                  Map<String, T> entries = new HashMap<>();
                  for (int left = in.number(); left > 0; left--) {
                    entries.put(in.text(), reader.apply(in));
                  }
                  return entries;
                })
            .orElse(Map.of());
    this.results = new RecentResults<>(stored);
  }

  /** Any thread may call it. If the work throws, nothing is kept. */
  public T get(String key, Supplier<T> work) {
    return results.get(key, work);
  }

  public void endRound() {
    boolean changed = results.hasNewResults();
    Map<String, T> used = results.endRound();
    if (changed) {
      directory.write(
          name,
          out ->
              out.list(
                  used.entrySet(),
                  entry -> {
                    out.text(entry.getKey());
                    writer.accept(entry.getValue(), out);
                  }));
    }
  }
}
