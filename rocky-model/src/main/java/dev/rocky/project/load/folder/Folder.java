package dev.rocky.project.load.folder;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The visible entries of one directory. Paths are relative to the project; its own is empty. */
public final class Folder {
  private final String path;
  private final Set<String> files;
  private final List<String> subfolders;
  private final Map<String, String> fileByLowerCase = new HashMap<>();

  Folder(String path, Collection<String> files, List<String> subfolders) {
    this.path = path;
    this.files = new LinkedHashSet<>(files.stream().sorted().toList());
    this.subfolders = subfolders.stream().sorted().toList();
    this.files.forEach(file -> fileByLowerCase.putIfAbsent(file.toLowerCase(Locale.ROOT), file));
  }

  public static String join(String folder, String name) {
    return folder.isEmpty() ? name : folder + "/" + name;
  }

  public static String parentOf(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }

  /** A path's file name, less its last extension. */
  public static String stemOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1, path.lastIndexOf('.'));
  }

  public static boolean hasEnding(String name, String ending) {
    return name.regionMatches(true, name.length() - ending.length(), ending, 0, ending.length());
  }

  public String path() {
    return path;
  }

  /** The paths of the files with this ending in any letter case, sorted. */
  public List<String> files(String ending) {
    return files.stream().filter(name -> hasEnding(name, ending)).map(this::pathOf).toList();
  }

  List<String> subfolders() {
    return subfolders.stream().map(this::pathOf).toList();
  }

  /** A file's path. Letter case is forgiven, as it is on the disks where projects are written. */
  public Optional<String> find(String name) {
    if (files.isEmpty()) {
      return Optional.empty();
    }
    String found = files.contains(name) ? name : fileByLowerCase.get(name.toLowerCase(Locale.ROOT));
    return found == null ? Optional.empty() : Optional.of(pathOf(found));
  }

  private String pathOf(String name) {
    return join(path, name);
  }
}
