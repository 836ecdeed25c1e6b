package dev.weir.config;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * The bytes of a config file, under the name that errors give it.
 *
 * @param foreign the gateway's own file holds secrets, and Weir judges only the keys that it reads
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Source(String name, byte[] bytes, boolean foreign) {
  /** Real files have a few kilobytes; this stops a jar or a log that was named by mistake. */
  static final int MAX_BYTES = 4 << 20;

  static Source weirFile(Path file) {
    return new Source(
        file.toString(), load(file, file + ": cannot read " + file.toAbsolutePath() + ": "), false);
  }

  static Source gatewayFile(Path file, Location namedAt) {
    String start = namedAt + ": cannot read " + namedAt.shown(file.toAbsolutePath()) + ": ";
    return new Source(namedAt.shown(file), load(file, start), true);
  }

  ConfigException error(int line, String problem) {
    return new ConfigException(new Location(name, line, ""), problem);
  }

  private static byte[] load(Path file, String start) {
    if (Files.isDirectory(file)) {
      throw new ConfigException(start + "it is a directory. Name the config file itself.");
    }
    // A file channel would load the JDK's network library before the host has set its properties.
    try (InputStream in = new FileInputStream(file.toFile())) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new ConfigException(
            start + "it is larger than " + (MAX_BYTES >> 20) + " MiB. Is this the right file?");
      }
      return bytes;
    } catch (IOException e) {
      throw new ConfigException(start + reason(file, e).replace(file.toString(), "the file"));
    }
  }

  private static String reason(Path file, IOException failure) {
    try {
      file.getFileSystem().provider().checkAccess(file, AccessMode.READ);
      return String.valueOf(failure.getMessage());
    } catch (NoSuchFileException e) {
      return "there is no such file. Check the path.";
    } catch (AccessDeniedException e) {
      return "permission denied. Let the JVM's user read it.";
    } catch (IOException e) {
      return String.valueOf(e.getMessage());
    }
  }
}
