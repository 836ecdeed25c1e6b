package dev.weir.agent.state;

import dev.weir.limit.Digest;
import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where this server's state file lies. */
public final class StatePath {
  /** What tells one release from the next in a path, such as app-1.2.jar or releases/42/. */
  private static final Pattern RELEASE =
      Pattern.compile(
          "\\d+(\\.\\d+)+[\\w.+-]*" // A version, with its qualifier.
              + "|\\b\\p{XDigit}{7,}\\b" // A commit or a time stamp.
              + "|(?<=[/\\\\])v?\\d[\\dTZ_-]*(?=[/\\\\\n])" // A numbered or dated folder.
              + "|(?<=-)v?\\d+(?=\\.[jw]ar)"); // A build number.

  private StatePath() {}

  public static Path of(@Nullable Path config) {
    return of(System.getenv(), System.getProperties(), config);
  }

  /** A server is known by its program, its libraries' folder, its working folder and its config. */
  static Path of(Map<String, String> environment, Properties system, @Nullable Path config) {
    String program = system.getProperty("sun.java.command", "").split(" ", 2)[0];
    File library = new File(system.getProperty("java.class.path").split(File.pathSeparator, 2)[0]);
    String server =
        String.join(
            "\n", program, library.getParent(), system.getProperty("user.dir"), config + "\n");
    long digest = new Digest(0).of(0, RELEASE.matcher(server).replaceAll(""));
    return folder(environment, system).resolve(Long.toHexString(digest) + ".state");
  }

  private static Path folder(Map<String, String> environment, Properties system) {
    String chosen = environment.getOrDefault("WEIR_STATE_DIR", "");
    if (!chosen.isBlank()) {
      return Path.of(chosen).toAbsolutePath();
    }
    // These are systemd's, which may be a list, the XDG specification's and Windows'.
    for (String variable : new String[] {"STATE_DIRECTORY", "XDG_STATE_HOME", "LOCALAPPDATA"}) {
      String folder = environment.getOrDefault(variable, "").split(File.pathSeparator, 2)[0];
      if (!folder.isBlank()) {
        return Path.of(folder, "weir");
      }
    }
    // The JVM says "?" for a user without a name, as a container's often is.
    String home = system.getProperty("user.home");
    boolean isMac = system.getProperty("os.name").startsWith("Mac");
    return Path.of(
        home.equals("?") ? environment.getOrDefault("HOME", "/") : home,
        isMac ? "Library/Application Support/weir" : ".local/state/weir");
  }
}
