package dev.weir.expression;

import static dev.weir.expression.Fixtures.link;
import static dev.weir.expression.Fixtures.object;
import static dev.weir.expression.Fixtures.scope;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.invoke.MethodHandle;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Applications that a container deploys and undeploys, each in a loader of its own. */
class ClassLoaderTest {
  public static class Application {
    private final String name = "app";

    boolean accepts(Application other) {
      return other == this;
    }
  }

  public static class Integration {
    public String name() {
      return "integration";
    }

    private void use(OptionalLibrary library) {}
  }

  static class OptionalLibrary {}

  @Test
  void aContainersExpressionDoesNotPinAnApplication() throws Throwable {
    MethodHandle handle = link("$0.accepts($0) && !'x'.equals($0) ? $0.name : null");
    MethodHandle faulty = link("$0.missing()");
    Object application = deploy(Application.class);
    Reference<?> loader = new WeakReference<>(application.getClass().getClassLoader());

    // Past the count at which the JVM specialises a handle.
    for (int i = 0; i < 200; i++) {
      assertThat(handle.invoke(application)).isEqualTo("app");
    }
    assertFails(faulty, application);
    application = null;

    assertCollected(loader);
    Reference.reachabilityFence(handle);
    Reference.reachabilityFence(faulty);
  }

  @Test
  void aJdkClassDoesNotPinTheApplicationWhoseExpressionUsedIt() throws Throwable {
    assertCollected(runInApplication());
  }

  @Test
  void aMissingLibraryHidesNoPublicMethod() throws Throwable {
    Object integration = deploy(Integration.class);
    StaticScope scope =
        new StaticScope(Host.class, List.of(), Map.of("$0", integration.getClass()), false);

    assertThat(link("$0.name()").invoke(integration)).isEqualTo("integration");
    assertThatThrownBy(() -> link("$0.use(null)").invoke(integration))
        .hasMessageContaining("NoClassDefFoundError");
    assertThat(Expression.parse("$0.use(null)").check(scope)).isEmpty();
  }

  private static Reference<?> runInApplication() throws Throwable {
    Object application = deploy(Application.class);
    MethodHandle handle =
        Expression.parse("new StringBuilder().append($0).indexOf($0.name) + 'x'.length()")
            .link(scope(application.getClass(), object("$0")));
    assertThat(handle.invoke(application)).isEqualTo(0);
    return new WeakReference<>(application.getClass().getClassLoader());
  }

  private static void assertFails(MethodHandle handle, Object receiver) {
    assertThatThrownBy(() -> handle.invoke(receiver)).isInstanceOf(ExpressionException.class);
  }

  private static void assertCollected(Reference<?> loader) {
    for (int i = 0; i < 10 && !loader.refersTo(null); i++) {
      System.gc();
    }
    assertThat(loader.get()).isNull();
  }

  private static Object deploy(Class<?> type) throws ReflectiveOperationException {
    URL[] classes = {type.getProtectionDomain().getCodeSource().getLocation()};
    ClassLoader loader =
        new URLClassLoader(classes, null) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals(OptionalLibrary.class.getName())) {
              throw new ClassNotFoundException(name);
            }
            return super.findClass(name);
          }
        };
    return loader.loadClass(type.getName()).getConstructor().newInstance();
  }
}
