package dev.weir.agent.weave;

import static net.bytebuddy.matcher.ElementMatchers.is;

import dev.weir.agent.control.Reply;
import dev.weir.jdk.Jdk;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.asm.Advice;

/**
 * Ends a JVM from {@code premain}, before any of the host's code has run.
 *
 * <p>After Java 25, an exit waits up to a minute for the JVM's calls into agents to return, and
 * {@code premain} is one of them. So there it returns, and the {@code java} command exits in place
 * of loading the main class. A program that embeds the JVM skips that step, and has to wait.
 */
public final class FailedStart {
  private FailedStart() {}

  public static void endJvm(Instrumentation instrumentation) {
    boolean isJavaCommand = "SUN_STANDARD".equals(System.getProperty("sun.java.launcher"));
    if (Jdk.VERSION <= 25 || !isJavaCommand || !exitsBeforeMain(instrumentation)) {
      exit();
    }
  }

  private static boolean exitsBeforeMain(Instrumentation instrumentation) {
    try {
      Class<?> helper = Class.forName("sun.launcher.LauncherHelper");
      Method load = helper.getMethod("checkAndLoadMain", boolean.class, int.class, String.class);
      var exiting =
          new ByteBuddy().decorate(helper).visit(Advice.to(FailedStart.class).on(is(load)));
      instrumentation.redefineClasses(new ClassDefinition(helper, exiting.make().getBytes()));
      return true;
    } catch (Exception | Error unknownJdk) {
      return false;
    }
  }

  @Advice.OnMethodEnter
  private static void exit() {
    System.exit(Reply.FAILED);
  }
}
