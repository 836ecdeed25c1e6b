package dev.weir.expression;

import static dev.weir.expression.Fixtures.object;
import static dev.weir.expression.Fixtures.scope;
import static java.lang.invoke.MethodType.methodType;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.sun.management.ThreadMXBean;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MutableCallSite;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs conditions as woven code does: from a call site that the JIT treats as a constant. */
class AllocationTest {
  private static final int CALLS = 10_000;
  private static final MutableCallSite SITE =
      new MutableCallSite(methodType(boolean.class, Object.class, int.class));
  private static final MethodHandle CONDITION = SITE.dynamicInvoker();
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private record Reply(long status) {}

  static List<Arguments> conditions() {
    Object login = new Host.Login("t", 401);
    return List.of(
        arguments("$0.token() != null", Arrays.asList(login, null)),
        arguments("$0 == Verdict.OK", List.of(Host.Verdict.values())),
        arguments("$0.getHeader('a') == 'a'", List.of(login)),
        arguments("!$0", List.of(true, false)),
        arguments("$0 instanceof RuntimeException", List.of(new IllegalStateException(), "")),
        arguments("$0.startsWith('x')", List.of("xy", "yx")),
        arguments("$0.status() >= 401", Arrays.asList(login, new Reply(200), null)),
        arguments("$1 > 5000", List.of("")),
        arguments(
            "$0.isEmpty()",
            List.of("", List.of(), List.of(1), Set.of(), Set.of(1), Map.of(), Map.of(1, 2))));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("conditions")
  void allocatesNothingOnceWarm(String source, List<Object> receivers) throws Throwable {
    install(source);
    long deadline = System.nanoTime() + Duration.ofSeconds(20).toNanos();
    long bytes;
    do {
      bytes = bytesAllocatedBy(receivers.toArray());
    } while (bytes > 0 && System.nanoTime() < deadline);

    assertThat(bytes).isZero();
  }

  @Test
  void theMeasureSeesAllocation() throws Throwable {
    install("$0.add('' + $1) && $0.remove(0) != null");

    assertThat(bytesAllocatedBy(new Object[] {new Host().log})).isGreaterThan(CALLS);
  }

  private static void install(String source) {
    Scope scope = scope(object("$0"), new Variable("$1", int.class));
    SITE.setTarget(Expression.parse(source).linkCondition(scope));
  }

  private static long bytesAllocatedBy(Object[] receivers) throws Throwable {
    long before = THREADS.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < CALLS; i++) {
      test(receivers[i % receivers.length], i);
    }
    return THREADS.getCurrentThreadAllocatedBytes() - before;
  }

  private static boolean test(Object receiver, int number) throws Throwable {
    return (boolean) CONDITION.invokeExact(receiver, number);
  }
}
