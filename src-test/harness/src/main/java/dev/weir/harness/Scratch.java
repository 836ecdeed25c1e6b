package dev.weir.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Files for one test. They lie under {@code target}, to be read after a failure. */
public final class Scratch {
  private Scratch() {}

  /** Writes a file of this name into a directory of its own. */
  public static Path file(String name, String text) {
    try {
      return Files.writeString(directory().resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Path directory() {
    try {
      Path parent = Files.createDirectories(Path.of("target", "scratch").toAbsolutePath());
      return Files.createTempDirectory(parent, "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
