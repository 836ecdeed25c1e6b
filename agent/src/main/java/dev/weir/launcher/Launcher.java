package dev.weir.launcher;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.security.AllPermission;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/**
 * The only code of Weir's that the host can see. The build converts it for Java 6, so that a JVM
 * that is too old can say what is wrong. It hands over to the rest in a class loader of its own.
 */
public final class Launcher {
  private static final int MIN_JAVA = 8;

  /** Older JVMs run the copy of Weir's classes that the build has converted for Java 8. */
  private static final int COMPILED_FOR = 17;

  private Launcher() {}

  public static void premain(String argument, Instrumentation instrumentation) throws Throwable {
    exitIfUnableToRun();
    if (!runsOwnCommandLine()) {
      callAgent("premain", argument, instrumentation);
    }
  }

  /** A command inherits {@code JAVA_TOOL_OPTIONS} from the server's environment. */
  private static boolean runsOwnCommandLine() {
    String command = System.getProperty("sun.java.command", "") + " ";
    // Java 8 adds each agent's jar at the end.
    String classPath = System.getProperty("java.class.path", "").split(File.pathSeparator, 2)[0];
    if (!command.startsWith(classPath + " ")) {
      return false;
    }
    try (JarFile jar = new JarFile(classPath, false)) {
      Manifest manifest = jar.getManifest();
      return manifest != null
          && Launcher.class.getName().equals(manifest.getMainAttributes().getValue("Main-Class"));
    } catch (IOException notAJar) {
      return false;
    }
  }

  public static void agentmain(String argument, Instrumentation instrumentation) throws Throwable {
    String obstacle = obstacle();
    if (obstacle != null) {
      // The host is already running, and must go on.
      System.err.println(obstacle);
      return;
    }
    callAgent("agentmain", argument, instrumentation);
  }

  public static void main(String[] arguments) throws Throwable {
    exitIfUnableToRun();
    Thread.currentThread().setContextClassLoader(Isolated.LOADER);
    Class<?> commands = Isolated.LOADER.loadClass("dev.weir.agent.cli.Main");
    call(commands.getMethod("main", String[].class), (Object) arguments);
  }

  private static void callAgent(String method, String argument, Instrumentation instrumentation)
      throws Throwable {
    Class<?> agent = Isolated.LOADER.loadClass("dev.weir.agent.Agent");
    call(agent.getMethod(method, String.class, Instrumentation.class), argument, instrumentation);
  }

  private static void call(Method method, Object... arguments) throws Throwable {
    try {
      method.invoke(null, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private static void exitIfUnableToRun() {
    String obstacle = obstacle();
    if (obstacle != null) {
      System.err.println(obstacle);
      System.exit(1);
    }
  }

  /** Why Weir cannot run in this JVM, with the fix; null if it can. */
  private static @Nullable String obstacle() {
    if (!isTrusted()) {
      String self = String.valueOf(Launcher.class.getResource("Launcher.class"));
      return "weir: the SecurityManager does not let Weir change classes. Add this to its policy:"
          + " grant codeBase \""
          + self.replaceAll("^jar:|!/dev/weir/.*", "")
          + "\" { permission java.security.AllPermission; };";
    }
    if (javaVersion() < MIN_JAVA) {
      return "weir: Weir needs Java "
          + MIN_JAVA
          + " or newer, and this is Java "
          + javaVersion()
          + ". Use a newer JVM, or leave the agent out.";
    }
    return null;
  }

  /** Code that may change any class can do anything, so to ask for less would only mislead. */
  @SuppressWarnings("removal")
  private static boolean isTrusted() {
    SecurityManager manager = System.getSecurityManager();
    try {
      if (manager != null) {
        manager.checkPermission(new AllPermission());
      }
      return true;
    } catch (SecurityException e) {
      return false;
    }
  }

  private static int javaVersion() {
    return Integer.parseInt(System.getProperty("java.specification.version").replace("1.", ""));
  }

  /** One loader for the life of the JVM, however often Weir is attached. */
  private static final class Isolated {
    static final ClassLoader LOADER = new PrivateLoader(javaVersion() < COMPILED_FOR);
  }
}
