package dev.weir.agent.state;

import dev.weir.limit.Digest;
import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where this server's state file lies. Two servers must not share one, and a server must find its
 * own after an upgrade or a change of tuning.
 *
 * @param formerName the file's name in 0.3.0, which did not tell instances of one program apart
 */
public record StatePath(String folder, String name, String formerName) {
  /** What tells one release from the next in a path, such as app-1.2.jar or releases/42/. */
  private static final Pattern RELEASE =
      Pattern.compile(
          "\\d+(\\.\\d+)+[\\w.+-]*" // A version, with its qualifier.
              + "|\\b\\p{XDigit}{7,}\\b" // A commit or a time stamp.
              + "|(?<=[/\\\\])v?\\d[\\dTZ_-]*(?=[/\\\\\n])" // A numbered or dated folder.
              + "|(?<=-)v?\\d+(?=\\.[jw]ar)"); // A build number.

  /** A numbered folder that is no date and lies in no folder of releases, such as tenants/1001/. */
  private static final Pattern INSTANCE =
      Pattern.compile(
          "(?i)(?<!(?:release|build|version|revision|deploy|deployment)s?)"
              + "[/\\\\](?!20\\d{6}|1\\d{9})\\d+(?=[/\\\\\n])");

  /** The name of an option or a property that says which instance of a program this is. */
  private static final Pattern TELLING =
      Pattern.compile(
          "(?i)(?!(java|javax|jdk|sun|com\\.sun|user|weir)\\.)(.*[._-])?"
              + "(p|c|profiles?|env|environments?|stage|tenant|instance|base|home|data|datadir"
              + "|conf|config|configuration|port)([._-].*)?");

  /** Of the environment, only those that choose a profile count: a platform sets many others. */
  private static final Pattern PROFILE =
      Pattern.compile("(.*_)?(PROFILES_ACTIVE|ENVIRONMENTS?)|(QUARKUS|APP)_(PROFILE|ENV)");

  /** To be called before the host runs, since that sets properties of its own. */
  public static StatePath of(@Nullable Path config) {
    return of(System.getenv(), System.getProperties(), config);
  }

  /** A server is known by its program, its folders, its config, and its instance's settings. */
  static StatePath of(Map<String, String> environment, Properties system, @Nullable Path config) {
    String[] command = system.getProperty("sun.java.command", "").split(" ", -1);
    File library =
        new File(system.getProperty("java.class.path", "").split(File.pathSeparator, 2)[0]);
    String program =
        String.join(
            "\n", command[0], library.getParent(), system.getProperty("user.dir"), config + "\n");

    Set<String> settings = tellingArguments(command);
    for (String name : system.stringPropertyNames()) {
      if (TELLING.matcher(name).matches()) {
        settings.add(name + "=" + system.getProperty(name));
      }
    }
    for (Map.Entry<String, String> variable : environment.entrySet()) {
      if (PROFILE.matcher(variable.getKey()).matches()) {
        settings.add(variable.getKey() + "=" + variable.getValue());
      }
    }
    String server = program + String.join("\n", settings) + "\n";
    StringBuilder identity = new StringBuilder(RELEASE.matcher(server).replaceAll(""));
    for (Matcher numbered = INSTANCE.matcher(server); numbered.find(); ) {
      identity.append(numbered.group());
    }
    return new StatePath(
        folder(environment, system),
        nameOf(identity.toString()),
        nameOf(RELEASE.matcher(program).replaceAll("")));
  }

  /** The telling options with their values, and the words that are no option's value. */
  private static Set<String> tellingArguments(String[] command) {
    Set<String> telling = new TreeSet<>();
    for (int i = 1; i < command.length; i++) {
      String word = command[i];
      boolean isOption = word.startsWith("-");
      if (isOption
          && !word.contains("=")
          && i + 1 < command.length
          && !command[i + 1].startsWith("-")) {
        word += "=" + command[++i];
      }
      if (!isOption || TELLING.matcher(word.replaceAll("^-+D?|=.*", "")).matches()) {
        telling.add(word);
      }
    }
    return telling;
  }

  private static String nameOf(String identity) {
    return Long.toHexString(new Digest(0).of(0, identity)) + ".state";
  }

  private static String folder(Map<String, String> environment, Properties system) {
    String chosen = environment.getOrDefault("WEIR_STATE_DIR", "");
    if (!chosen.isBlank()) {
      return chosen;
    }
    // These are systemd's, which may be a list, the XDG specification's and Windows'. That
    // specification has a relative path ignored.
    for (String variable : new String[] {"STATE_DIRECTORY", "XDG_STATE_HOME", "LOCALAPPDATA"}) {
      String folder = environment.getOrDefault(variable, "").split(File.pathSeparator, 2)[0];
      if (new File(folder).isAbsolute()) {
        return folder + "/weir";
      }
    }
    // The JVM says "?" for a user without a name, as a container's often is.
    String home = system.getProperty("user.home");
    boolean isMac = system.getProperty("os.name").startsWith("Mac");
    return (home.equals("?") ? environment.getOrDefault("HOME", "") : home)
        + (isMac ? "/Library/Application Support/weir" : "/.local/state/weir");
  }

  Path resolve(String file) {
    return Path.of(folder, file).toAbsolutePath();
  }

  @Override
  public String toString() {
    return new File(folder, name).getAbsolutePath();
  }
}
