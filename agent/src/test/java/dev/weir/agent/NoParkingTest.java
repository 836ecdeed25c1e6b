package dev.weir.agent;

import static com.tngtech.archunit.core.domain.JavaModifier.SYNCHRONIZED;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.StampedLock;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.junit.jupiter.api.Test;

/**
 * Before Java 24, a virtual thread that parks inside a monitor keeps its carrier. Once all carriers
 * wait so for a thread that has none, the whole server hangs. The monitor may be the host's, so
 * code on the host's threads takes no lock that parks, wherever it stands.
 */
class NoParkingTest {
  private static final JavaClasses WEIR =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("/dev/weir/harness/"))
          .importPackages("dev.weir");

  private static final Map<Class<?>, String> PARKING =
      Map.of(
          Lock.class, "lock.*|tryLock",
          StampedLock.class, "(read|write)Lock.*",
          Semaphore.class, "acquire.*",
          CountDownLatch.class, "await",
          Future.class, "get|join",
          BlockingQueue.class, "put|take",
          LockSupport.class, "park.*",
          Thread.class, "sleep|join|yield");

  @Test
  void nothingUsesAJdkClassThatHidesALock() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.util\\.concurrent\\.(locks\\.Reentrant.*|.*(Array|Linked|Priority)Blocking.*"
                + "|DelayQueue|.*ThreadPoolExecutor|Executors)")
        .check(WEIR);
  }

  @Test
  void aCallParksOnlyToAwaitItsPermit() {
    assertThat(parkingMethodsOfCalls())
        .extracting(method -> method.getOwner().getSimpleName() + "." + method.getName())
        .containsOnly("WaitQueue.await");
  }

  @Test
  void noLockIsAwaitedInsideAMonitor() {
    assertThat(monitorsAround(parkingMethodsOfCalls())).isEmpty();
  }

  @Test
  void aLockAwaitedInsideAMonitorIsFound() {
    JavaClass mistake = new ClassFileImporter().importClass(Mistake.class);

    assertThat(monitorsAround(parkingMethodsOf(List.of(mistake))))
        .extracting(JavaCodeUnit::getName)
        .containsExactlyInAnyOrder("inMethod", "inBlock");
  }

  static final class Mistake {
    private final StampedLock lock = new StampedLock();

    synchronized void inMethod() {
      outside();
    }

    void inBlock() {
      synchronized (this) {
        outside();
      }
    }

    void outside() {
      lock.writeLock();
    }
  }

  /** Package {@code agent} runs on Weir's own threads. */
  private static List<JavaCodeUnit> parkingMethodsOfCalls() {
    return parkingMethodsOf(
        WEIR.stream().filter(type -> !type.getName().startsWith("dev.weir.agent.")).toList());
  }

  private static List<JavaCodeUnit> parkingMethodsOf(List<JavaClass> types) {
    return types.stream()
        .flatMap(type -> type.getMethodCallsFromSelf().stream())
        .filter(NoParkingTest::parks)
        .map(JavaMethodCall::getOrigin)
        .toList();
  }

  private static boolean parks(JavaMethodCall call) {
    return PARKING.entrySet().stream()
        .anyMatch(
            kind ->
                call.getName().matches(kind.getValue())
                    && call.getTargetOwner().isAssignableTo(kind.getKey()));
  }

  /** The methods that hold a monitor, among these and all that lead to them. */
  private static List<JavaCodeUnit> monitorsAround(List<JavaCodeUnit> methods) {
    Set<JavaCodeUnit> reached = new HashSet<>();
    for (Deque<JavaCodeUnit> open = new ArrayDeque<>(methods); !open.isEmpty(); ) {
      JavaCodeUnit method = open.pop();
      if (reached.add(method)) {
        method.getAccessesToSelf().forEach(call -> open.add(call.getOrigin()));
        open.addAll(overriddenBy(method));
      }
    }
    return reached.stream().filter(NoParkingTest::holdsMonitor).toList();
  }

  private static List<JavaCodeUnit> overriddenBy(JavaCodeUnit method) {
    Set<JavaClass> parents = new HashSet<>(method.getOwner().getAllRawInterfaces());
    parents.addAll(method.getOwner().getAllRawSuperclasses());
    return parents.stream()
        .filter(parent -> parent.getName().startsWith("dev.weir."))
        .flatMap(parent -> parent.getCodeUnits().stream())
        .filter(other -> other.getName().equals(method.getName()))
        .toList();
  }

  private static boolean holdsMonitor(JavaCodeUnit method) {
    Set<String> withBlock = new HashSet<>();
    ClassVisitor blocks =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String d, String s, String[] e) {
            return new MethodVisitor(Opcodes.ASM9) {
              @Override
              public void visitInsn(int opcode) {
                if (opcode == Opcodes.MONITORENTER) {
                  withBlock.add(name);
                }
              }
            };
          }
        };
    try {
      new ClassReader(method.getOwner().getName()).accept(blocks, ClassReader.SKIP_DEBUG);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return method.getModifiers().contains(SYNCHRONIZED) || withBlock.contains(method.getName());
  }
}
