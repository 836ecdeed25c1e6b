package dev.weir;

import java.lang.reflect.Method;
import java.util.Arrays;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/**
 * Spares the profile {@code mutation} most of its time. PIT starts a JVM for each class and after
 * each mutant that hangs, and that JVM lists the tests by running them all. This leaves their
 * bodies out of the listing. They still run for the coverage, and against each mutant.
 */
public final class MutationRun implements InvocationInterceptor {
  @Override
  public void interceptTestMethod(
      Invocation<Void> test, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    if (Arrays.stream(new Throwable().getStackTrace()).anyMatch(MutationRun::listsTests)) {
      test.skip();
    } else {
      test.proceed();
    }
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> test, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    interceptTestMethod(test, method, context);
  }

  private static boolean listsTests(StackTraceElement frame) {
    return frame.getClassName().equals("org.pitest.mutationtest.execute.MutationTestMinion")
        && frame.getMethodName().equals("findTestsForTestClasses");
  }
}
