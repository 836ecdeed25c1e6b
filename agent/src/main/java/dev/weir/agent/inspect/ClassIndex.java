package dev.weir.agent.inspect;

import dev.weir.config.ConfigException;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.TreeSet;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/**
 * Finds the class files in folders and archives, and in the archives that those hold or name. An
 * archive inside another is opened in memory, so nothing is unpacked to disk.
 */
final class ClassIndex implements Closeable {
  /** A jar in a war in an ear is three deep; an archive that holds itself never ends. */
  private static final int MAX_NESTING = 4;

  /** Wars and executable jars keep their own classes in such a folder. */
  private static final String CLASSES_FOLDER = "-INF/classes/";

  /** By binary name. As on a class path, the first of a name wins. */
  final Map<String, Entry> classes = new LinkedHashMap<>();

  /** What could not be read, among the files that the user did not name. */
  final List<String> skipped = new ArrayList<>();

  /** Whether it is deployed to a server, whose own classes are then elsewhere. */
  boolean hasWebApplication;

  private final Set<Path> seen = new HashSet<>();
  private final List<FileSystem> archives = new ArrayList<>();

  /**
   * @param origin the name of the archive or folder that holds the file
   */
  record Entry(Path file, String origin) {}

  /**
   * @param classPath as {@code java -cp} takes it
   * @throws ConfigException if an entry is no folder and no archive
   */
  void add(String classPath) {
    StringTokenizer entries = new StringTokenizer(classPath, File.pathSeparator);
    while (entries.hasMoreTokens()) {
      add(Path.of(entries.nextToken().replaceFirst("\\*$", "")));
    }
  }

  private void add(Path named) {
    if (!Files.exists(named)) {
      throw new ConfigException(named + ": there is no such file or folder. Check the path.");
    }
    try {
      open(named, 0);
    } catch (IOException | ProviderNotFoundException e) {
      throw new ConfigException(
          named + ": cannot read it (" + causeOf(e) + "). Name a jar, a war or a folder.");
    }
  }

  private void open(Path path, int nesting) throws IOException {
    if (nesting > MAX_NESTING || !seen.add(path.toRealPath())) {
      return;
    }
    Path root = path;
    if (!Files.isDirectory(path)) {
      FileSystem archive = FileSystems.newFileSystem(path, Map.of("releaseVersion", "runtime"));
      archives.add(archive);
      root = archive.getPath("/");
    }
    Walk walk = new Walk(root, String.valueOf(path.toRealPath().getFileName()));
    Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, walk);
    for (Path library : walk.libraries) {
      openLibrary(library, nesting + 1);
    }
    Path manifest = root.resolve(JarFile.MANIFEST_NAME);
    if (Files.isRegularFile(path)
        && path.getFileSystem() == FileSystems.getDefault()
        && Files.exists(manifest)) {
      openClassPathOf(path, manifest);
    }
  }

  private void openLibrary(Path library, int nesting) {
    try {
      open(library, nesting);
    } catch (IOException | ProviderNotFoundException e) {
      skipped.add(library + " (" + causeOf(e) + ")");
    }
  }

  private static @Nullable String causeOf(Exception e) {
    return e instanceof ProviderNotFoundException ? "not a zip archive" : e.getMessage();
  }

  /** Like the JVM, this passes over entries that lead nowhere. Only local files are followed. */
  private void openClassPathOf(Path jar, Path manifest) throws IOException {
    Object urls;
    try (InputStream in = Files.newInputStream(manifest)) {
      urls = new Manifest(in).getMainAttributes().getOrDefault(Attributes.Name.CLASS_PATH, "");
    }
    for (StringTokenizer each = new StringTokenizer(urls.toString()); each.hasMoreTokens(); ) {
      String url = each.nextToken();
      try {
        URI library = jar.toRealPath().toUri().resolve(url);
        if ("file".equals(library.getScheme()) && Files.exists(Path.of(library))) {
          openLibrary(Path.of(library), 1);
        }
      } catch (IllegalArgumentException e) {
        skipped.add(url + " (" + e.getMessage() + ")");
      }
    }
  }

  @Override
  public void close() throws IOException {
    for (int i = archives.size() - 1; i >= 0; i--) {
      archives.get(i).close();
    }
  }

  private final class Walk extends SimpleFileVisitor<Path> {
    final Set<Path> libraries = new TreeSet<>();
    private final Path root;
    private final String origin;

    Walk(Path root, String origin) {
      this.root = root;
      this.origin = origin;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
      String name = root.relativize(file).toString().replace('\\', '/');
      hasWebApplication |= name.contains("WEB-INF/");
      if (name.endsWith(".jar") || name.endsWith(".war") || name.endsWith(".ear")) {
        libraries.add(file);
      } else if (name.endsWith(".class") && !name.startsWith("META-INF/")) {
        int folder = name.lastIndexOf(CLASSES_FOLDER);
        String path =
            name.substring(
                folder < 0 ? 0 : folder + CLASSES_FOLDER.length(), name.lastIndexOf('.'));
        classes.putIfAbsent(path.replace('/', '.'), new Entry(file, origin));
      }
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException e) {
      skipped.add(file + " (" + e.getClass().getSimpleName() + ")");
      return FileVisitResult.CONTINUE;
    }
  }
}
