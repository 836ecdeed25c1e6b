package dev.weir.expression;

import static dev.weir.expression.Fixtures.link;
import static dev.weir.expression.Fixtures.object;
import static dev.weir.expression.Fixtures.scope;
import static java.lang.invoke.MethodType.methodType;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.invoke.MethodHandle;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinkerTest {
  private final List<Class<?>> opened = new ArrayList<>();

  static final class Explosive {
    static final Object VALUE = explode();

    static Object explode() {
      throw new IllegalStateException("initialised");
    }
  }

  @Test
  void takesEveryParameterWhetherUsedOrNot() throws Throwable {
    Scope scope = scope(new Variable("$0", long.class), object("$1"), object("result"));

    MethodHandle condition = Expression.parse("result").linkCondition(scope);

    assertThat(condition.type())
        .isEqualTo(methodType(boolean.class, long.class, Object.class, Object.class));
    assertThat(condition.invoke(1L, false, true)).isEqualTo(true);
    assertThat(condition.invoke(1L, true, null)).isEqualTo(false);
    assertThatThrownBy(() -> condition.invoke(1L, true, "yes"))
        .hasMessageContaining("a condition must be true, false or null");
  }

  @Test
  void readsAmbientValuesEachTimeUnlessAParameterHasTheName() throws Throwable {
    AtomicInteger reads = new AtomicInteger();
    Scope scope =
        new Scope(
            Host.class,
            List.of(),
            List.of(object("name")),
            Map.of("peer", reads::incrementAndGet, "name", () -> "ambient"),
            true,
            opened::add);

    MethodHandle handle = Expression.parse("name + peer").link(scope);

    assertThat(List.of(handle.invoke("a"), handle.invoke("b"))).containsExactly("a1", "b2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"reslt", "true || reslt.a", "Missing.a()", "new Missing()", "Verdict.OKK"})
  void rejectsUnknownNamesBeforeRunning(String source) {
    assertThatThrownBy(() -> link(source)).isInstanceOf(ExpressionException.class);
  }

  @Test
  void initialisesAClassOnlyWhenItIsUsed() throws Throwable {
    MethodHandle handle =
        link("$0 ? LinkerTest.Explosive.VALUE + LinkerTest.Explosive.explode() : 'spared'");

    assertThat(handle.invoke(false)).isEqualTo("spared");
    assertThatThrownBy(() -> handle.invoke(true)).isInstanceOf(ExceptionInInitializerError.class);
  }

  @Test
  void findsPlatformClassesFromABootHost() throws Throwable {
    MethodHandle handle = Expression.parse("java.sql.Types.INTEGER").link(scope(String.class));

    assertThat(handle.invoke()).isEqualTo(java.sql.Types.INTEGER);
  }

  @Test
  void findsTheClassesAroundANestedHost() throws Throwable {
    MethodHandle handle =
        Expression.parse("Deep.DEPTH + '' + Verdict.OK").link(scope(Host.Sealed.Deep.class));

    assertThat(handle.invoke()).isEqualTo("2OK");
  }

  @Test
  void servesMoreReceiverClassesThanItInlines() throws Throwable {
    MethodHandle handle = link("$0.toString()");
    List<Object> receivers = List.of(1, 2L, "3", '4', 5.0, true, List.of(), Path.of("p"));

    for (int round = 0; round < 2; round++) {
      for (Object receiver : receivers) {
        assertThat(handle.invoke(receiver)).isEqualTo(receiver.toString());
      }
      assertThat(handle.invoke((Object) null)).isNull();
    }
  }

  /** The shape of Mutiny's {@code onFailure().invoke}. */
  record Failure(String cause) {
    void invoke(Runnable callback) {
      callback.run();
    }

    void invoke(Consumer<Object> callback) {
      callback.accept(cause);
    }
  }

  record Callback(List<Object> heard) implements Runnable, Consumer<Object> {
    @Override
    public void run() {
      heard.add("nothing");
    }

    @Override
    public void accept(Object outcome) {
      heard.add(outcome);
    }
  }

  @Test
  void aCallbackThatFitsSeveralOverloadsIsToldTheOutcome() throws Throwable {
    Callback callback = new Callback(new ArrayList<>());

    link("$0[0].invoke($0[1])").invoke(List.of(new Failure("wrong password"), callback));

    assertThat(callback.heard()).containsExactly("wrong password");
  }

  @Test
  void choosesAnOverloadOnEveryCall() throws Throwable {
    MethodHandle handle = link("new Host().pick($0)");
    List<Object> picked = new ArrayList<>();

    for (Object argument : List.of(new Object(), "", new StringBuilder(), 1L, 1, new Object())) {
      picked.add(handle.invoke(argument));
    }

    assertThat(picked).containsExactly("Object", "String", "CharSequence", "long", "int", "Object");
  }

  @Test
  void prefersAnAccessibleDeclarationToOpeningAPackage() throws Throwable {
    assertThat(run("$0.getFileName().toString()", Path.of("a", "b"))).isEqualTo("b");
    assertThat(run("$0.newEncoder().canEncode('a')", StandardCharsets.UTF_8)).isEqualTo(true);
    assertThat(run("$0.apply('lambda')", Function.identity())).isEqualTo("lambda");
    assertThat(run("$0.compare('a', 'b')", Collections.reverseOrder())).isEqualTo(1);
    assertThat(run("$0.append('b').length()", new StringBuilder("a"))).isEqualTo(2);
    assertThat(run("$0.size", Map.of("size", 9))).isEqualTo(9);
    assertThat(opened).isEmpty();
  }

  @Test
  void asksToOpenThePackageOfAPrivateMember() {
    assertThatThrownBy(() -> run("$0.elementData", new ArrayList<>()))
        .hasMessageContaining("closed to Weir");
    assertThat(opened).containsExactly(ArrayList.class);
  }

  private Object run(String source, Object argument) throws Throwable {
    Scope scope =
        new Scope(Host.class, List.of(), List.of(object("$0")), Map.of(), true, opened::add);
    return Expression.parse(source).link(scope).invoke(argument);
  }
}
