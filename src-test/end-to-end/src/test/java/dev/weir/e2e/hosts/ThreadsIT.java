package dev.weir.e2e.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weir.harness.Eventually;
import dev.weir.harness.Exit;
import dev.weir.harness.Jvm;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Weir holds up neither its host's threads nor its exit. */
class ThreadsIT {
  /** Ample for a small JVM on a busy machine, and far below the waits that it rules out. */
  private static final Duration PROMPT = Duration.ofSeconds(25);

  @Test
  void virtualThreadsOnOneCarrierAllFinishWithExactCounts() {
    assumeTrue(Host.java() >= 21, "virtual threads need JDK 21: set WEIR_TEST_JDK");
    String source =
        """
        import java.util.*;
        import java.util.concurrent.*;
        public class Main {
          static boolean check(String peer, boolean right) throws Exception {
            Thread.sleep(5);
            return right;
          }
          public static void main(String[] args) throws Exception {
            var threads = (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
            for (boolean right : new boolean[] {true, false}) {
              Callable<Boolean> attempt = () -> check("203.0.113.7", right);
              int checked = 0;
              for (Future<Boolean> outcome : threads.invokeAll(Collections.nCopies(200, attempt))) {
                try {
                  outcome.get();
                  checked++;
                } catch (ExecutionException refused) {
                }
              }
              System.out.println(checked);
            }
          }
        }
        """;

    Exit exit =
        Host.running(source)
            .agentConfig(
                "{ bindings: [{ method: 'Main#check', limit: 'auth', address: '$0',"
                    + " wrong: '!result', right: 'result' }] }")
            .options(
                "-Djdk.virtualThreadScheduler.parallelism=1",
                "-Djdk.virtualThreadScheduler.maxPoolSize=1")
            .run();

    assertThat(exit.requireSuccess().out().lines()).containsExactly("200", "10");
  }

  /** Two carriers let the threads meet at Weir's locks, which they cannot on one. */
  @Test
  void virtualThreadsThatContendAllFinishWithExactCounts() {
    assumeTrue(Jvm.testJavaVersion() >= 21, "virtual threads need JDK 21: set WEIR_TEST_JDK");
    String source =
        """
        import java.util.*;
        import java.util.concurrent.*;
        import java.util.concurrent.atomic.*;
        public class Main {
          static final AtomicInteger TRIES = new AtomicInteger();
          static final AtomicInteger PASSED = new AtomicInteger();
          static boolean check(String peer, String user, String password) {
            PASSED.incrementAndGet();
            Thread.yield();
            return password.equals(user + "-password");
          }
          static void call(String peer) {
            PASSED.incrementAndGet();
          }
          static void crowd(java.util.function.IntConsumer work) throws Exception {
            var threads = (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
            threads.invokeAll(Collections.nCopies(10_000, Executors.callable(() -> work.accept(TRIES.incrementAndGet()))));
            System.out.println(PASSED.getAndSet(0));
          }
          public static void main(String[] args) throws Exception {
            Semaphore office = new Semaphore(100);
            crowd(i -> {
              office.acquireUninterruptibly();
              try {
                check("203.0.113.7", "user" + i, "user" + i + "-password");
              } finally {
                office.release();
              }
            });
            crowd(i -> check("198.51.100.7", "victim", "guess" + i));
            crowd(i -> call("203.0.113.7"));
          }
        }
        """;
    String config =
        """
        { limits: { calls: { kind: 'budget', maxCalls: 5000, windowMs: 3600000 } },
          bindings: [
            { method: 'Main#check', limit: 'auth', address: '$0', account: '$1', credential: '$2',
              wrong: '!result', right: 'result' },
            { method: 'Main#call', limit: 'calls', address: '$0' } ] }
        """;

    Exit exit =
        Host.running(source)
            .agentConfig(config)
            .options("-Djdk.virtualThreadScheduler.parallelism=2")
            .run();

    assertThat(exit.requireSuccess().out().lines()).containsExactly("10000", "10", "5000");
  }

  @Test
  void theJvmExitsWhileARestartIsScheduled() {
    String source =
        """
        public class Main {
          static void restart() { System.out.println("restarted"); }
          public static void main(String[] args) {
            restart();
            restart();
          }
        }
        """;
    String config =
        "{ limits: { slow: { kind: 'cooldown', cooldownMs: 3600000 } },"
            + " bindings: [{ method: 'Main#restart', limit: 'slow' }] }";

    try (RunningProcess host = Host.running(source).agentConfig(config).start()) {
      assertThat(host.awaitExit(PROMPT).requireSuccess().out().lines())
          .containsExactly("restarted");
    }
  }

  @Test
  void aFullStderrPipeDelaysNeitherRefusalsNorTheExit() throws IOException {
    String source =
        """
        public class Main {
          public static void main(String[] args) throws Exception {
            Thread filler = new Thread(() -> System.err.write(new byte[1 << 22], 0, 1 << 22));
            filler.setDaemon(true);
            filler.start();
            while (!java.util.Arrays.toString(filler.getStackTrace()).contains("writeBytes")) {
              Thread.yield();
            }
            var outcomes = new java.util.HashSet<String>();
            for (int i = 0; i < 10_000; i++) {
              outcomes.add(client.Guesser.guess(app.Login.class, "198.18." + i / 256 + "." + i % 256, 15));
            }
            System.out.print(outcomes + " " + filler.isAlive());
          }
        }
        """;
    Path out = Scratch.file("out.txt", "");
    Process host =
        new ProcessBuilder(Host.running(source, Host.LOGIN).command())
            .redirectOutput(out.toFile())
            .start();
    try {
      Eventually.until(
          "the calls' end", PROMPT, () -> out.toFile().length() > 0 || !host.isAlive());
      Eventually.until("the JVM's exit", PROMPT, () -> !host.isAlive());
      assertThat(out).hasContent("[" + Host.LIMITED + "] true");
    } finally {
      host.destroyForcibly();
    }
  }
}
