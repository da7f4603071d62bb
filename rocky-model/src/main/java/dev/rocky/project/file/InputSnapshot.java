package dev.rocky.project.file;

import dev.rocky.parallel.Workers;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * All that loading a project looked at, so that a later run can tell what has changed.
 *
 * @param files the {@link Checksum} of each file
 * @param folders that of the names in each folder, whether or not it exists
 * @param variables the environment variables that the files name, but not as a secret
 * @param secrets the names of those that are set and hold a secret, and so are not filled in
 */
public record InputSnapshot(
    Map<String, Long> files,
    Map<String, Long> folders,
    List<String> variables,
    List<String> secrets) {

  /** Maven's own folder appears between the first compile and the second, and does not count. */
  public static long ofListing(String folder, String @Nullable [] names) {
    return Checksum.ofNames(
        folder.isEmpty() && names != null
            ? Arrays.stream(names).filter(name -> !name.equals("target")).toArray(String[]::new)
            : names);
  }

  /** Whether the other load looked at nothing that this one did not, and kept the same secrets. */
  public boolean covers(InputSnapshot other) {
    return files.keySet().containsAll(other.files.keySet())
        && folders.keySet().containsAll(other.folders.keySet())
        && variables.containsAll(other.variables)
        && secrets.equals(other.secrets);
  }

  /**
   * The same with the folders as they are now. A new SQL or TOML file has the checksum of one that
   * could not be read. Empty if any other name has come or gone, except that of a file that was
   * read.
   */
  public Optional<InputSnapshot> relisted(Path directory) {
    Map<String, Long> added = new HashMap<>();
    Map<String, Long> listings = new HashMap<>();
    for (Map.Entry<String, Long> folder : folders.entrySet()) {
      String[] names = new File(directory.toFile(), folder.getKey()).list();
      long checksum = ofListing(folder.getKey(), names);
      listings.put(folder.getKey(), checksum);
      if (checksum != folder.getValue()
          && (names == null
              || ofListing(folder.getKey(), formerNames(folder.getKey(), names, added))
                  != folder.getValue())) {
        return Optional.empty();
      }
    }
    if (!added.isEmpty()) {
      added.putAll(files);
    }
    return Optional.of(
        new InputSnapshot(added.isEmpty() ? files : added, listings, variables, secrets));
  }

  /**
   * What a folder held before, if only SQL and TOML files came and only files that were read went.
   */
  private String[] formerNames(String folder, String[] names, Map<String, Long> added) {
    String prefix = folder.isEmpty() ? "" : folder + "/";
    List<String> former = new ArrayList<>(names.length);
    for (String name : names) {
      if (files.containsKey(prefix + name) || name.startsWith(".")) {
        continue;
      }
      if (name.endsWith(".sql") || name.endsWith(".toml")) {
        added.put(prefix + name, Checksum.NONE);
      } else {
        former.add(name);
      }
    }
    for (String file : files.keySet()) {
      if (file.startsWith(prefix) && file.indexOf('/', prefix.length()) < 0) {
        former.add(file.substring(prefix.length()));
      }
    }
    return former.toArray(String[]::new);
  }

  /** Goes by the bytes, since an edit can leave a file's time and size as they were. */
  public Set<String> editedFiles(Path directory) {
    File root = directory.toFile();
    Set<String> edited = ConcurrentHashMap.newKeySet();
    Workers.map(
        files.entrySet(),
        file -> {
          long now = Checksum.of(new File(root, file.getKey()));
          return (now == Checksum.NONE || now != file.getValue()) && edited.add(file.getKey());
        });
    return edited;
  }
}
