package dev.weir.config;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

/** A folder to write config files to and read them from. */
abstract class ConfigFixture {
  @TempDir Path folder;

  Path write(String name, byte[] bytes) {
    try {
      // A new file, because some file systems flush to disk when one is overwritten.
      Files.deleteIfExists(folder.resolve(name));
      return Files.write(folder.resolve(name), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Path write(String name, String text) {
    return write(name, text.getBytes(StandardCharsets.UTF_8));
  }

  WeirConfig read(String text) {
    return ConfigReader.read(write("weir.json", text));
  }

  /** Reads these members in a file that needs no binding. */
  WeirConfig readKeys(String members) {
    return read("{ mode: 'off', " + members + " }");
  }

  String fault(String text) {
    return fault(write("weir.json", text));
  }

  String faultInKeys(String members) {
    return fault("{ mode: 'off', " + members + " }");
  }

  /** The reader's message, without the folder's name. */
  String fault(Path file) {
    return assertThatExceptionOfType(ConfigException.class)
        .isThrownBy(() -> ConfigReader.read(file))
        .withNoCause()
        .actual()
        .getMessage()
        .replace(folder + File.separator, "");
  }

  static String resource(String name) {
    try (InputStream in = ConfigFixture.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
