package dev.weir.agent;

import dev.weir.config.ConfigException;
import dev.weir.config.ConfigReader;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where the launcher hands over. */
public final class Agent {
  private Agent() {}

  public static void premain(@Nullable String argument, Instrumentation instrumentation) {
    try {
      if (argument == null || argument.isBlank()) {
        throw new ConfigException("no config file. Write -javaagent:weir-agent.jar=weir.json.");
      }
      new Weir(instrumentation).start(ConfigReader.read(Path.of(argument)));
    } catch (ConfigException e) {
      System.err.println("weir: " + e.getMessage());
      System.exit(1);
    }
  }
}
