package dev.weir.agent.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.config.ConfigException;
import dev.weir.config.LogConfig;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Where lines go, and in which form. A file is opened for each batch, so it can be rotated. */
public record LogSink(LogConfig config) {
  /** Not {@code System.err}: a host may replace that with its own code, or hold its lock. */
  private static final OutputStream STANDARD_ERROR = new FileOutputStream(FileDescriptor.err);

  /**
   * Makes the file, so that a fault shows now and not when a line is lost.
   *
   * @throws ConfigException if the file cannot be written
   */
  public LogSink {
    Path file = config.file();
    // Opening a named pipe would wait for its reader.
    if (file != null
        && (!Files.exists(file) || Files.isRegularFile(file) || Files.isDirectory(file))) {
      try {
        open(file).close();
      } catch (IOException e) {
        throw new ConfigException(
            "log.file: cannot write "
                + String.valueOf(e.getMessage()).replace(file.toString(), config.shown())
                + ". Name a file that the JVM's user can write.");
      }
    }
  }

  /** One write a line, so that another writer's text does not land inside it. */
  void write(List<LogEntry> lines) throws IOException {
    try (OutputStream file = config.file() == null ? null : open(config.file())) {
      for (LogEntry line : lines) {
        String text = config.format() == LogConfig.Format.JSON ? line.asJson() : line.asText();
        (file == null ? STANDARD_ERROR : file).write((text + "\n").getBytes(UTF_8));
      }
    }
  }

  private static OutputStream open(Path file) throws IOException {
    // If the folder cannot be made, opening the file says why.
    file.resolveSibling("").toFile().mkdirs();
    return new FileOutputStream(file.toFile(), true);
  }
}
