package dev.weir.e2e.operating;

import dev.weir.harness.Eventually;
import dev.weir.harness.Exit;
import dev.weir.harness.Jvm;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.TestSources;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** A host that needs only {@code java.base}, and does what its standard input says. */
final class SmallHost implements AutoCloseable {
  static final String LOGIN =
      "{ method: 'app.Host#login', limit: 'auth', address: '$0', wrong: '!result', right: 'result' }";

  static final String SIGN_IN =
      "{ method: 'app.Host#signIn', limit: 'auth', scope: 'users', address: '$0', account: '$1',"
          + " credential: '$2', header: '$3.get(name)', wrong: '!result', right: 'result' }";

  /** Its expression throws at each restart. */
  static final String FAULTY =
      "{ method: 'app.Host#restart', limit: 'controlPlane', device: \"Integer.parseInt('x')\", address: 'null' }";

  static final Path CLASSES =
      TestSources.of(
              """
              package app;
              import java.util.*;
              import java.util.concurrent.*;
              public class Host {
                static final CountDownLatch HELD = new CountDownLatch(1);
                static final List<FutureTask<String>> CALLS = new ArrayList<>();
                static volatile int restarts;

                static boolean login(String address, String password) throws Exception {
                  if (password.equals("held")) HELD.await();
                  return !password.equals("wrong");
                }
                static boolean signIn(String peer, String account, String password, Map<String, String> headers)
                    throws Exception {
                  return login(peer, password) && !password.startsWith("wrong");
                }
                static boolean code(String peer, String account) { return false; }
                static boolean call(String peer, Map<String, String> headers) { return true; }
                static void restart() { restarts++; }

                public static void main(String[] args) throws Exception {
                  System.out.println("ready");
                  Scanner in = new Scanner(System.in);
                  while (in.hasNextLine()) {
                    String[] words = in.nextLine().split(" ");
                    if (words[1].equals("exit")) return;
                    System.out.println(words[0] + " " + run(words[1], words));
                  }
                }
                static Object run(String verb, String[] words) throws Exception {
                  switch (verb) {
                    case "login": return attempt(words[2], words[3]);
                    case "signIn": return outcome(() -> signIn(words[2], words[3], words[4], headers(words, 5)));
                    case "code": return outcome(() -> code(words[2], words[3]));
                    case "call": return outcome(() -> call(words[2], headers(words, 3)));
                    case "lock": return lock(words[2]);
                    case "flood":
                      for (int i = 0; i < Integer.parseInt(words[2]); i++) {
                        lock("10." + (i >> 16) + "." + (i >> 8 & 255) + "." + (i & 255));
                      }
                      return "done";
                    case "hold":
                      CALLS.add(new FutureTask<>(() -> attempt(words[2], "held")));
                      Thread thread = new Thread(CALLS.get(CALLS.size() - 1));
                      thread.start();
                      while (thread.isAlive() && thread.getState() != Thread.State.WAITING) Thread.yield();
                      return thread.isAlive();
                    case "release":
                      HELD.countDown();
                      List<String> results = new ArrayList<>();
                      for (Future<String> call : CALLS) results.add(call.get());
                      return results;
                    case "restart": restart(); return restarts;
                    case "restarts": return restarts;
                    case "threads":
                      return Thread.getAllStackTraces().keySet().stream()
                          .filter(t -> t.getName().startsWith("weir"))
                          .map(t -> t.getName() + (t.isDaemon() ? "" : "!")).sorted().toList();
                    default: return Beans.read(words[2]);
                  }
                }
                static String lock(String address) throws Exception {
                  for (int i = 0; i < 3; i++) attempt(address, "wrong");
                  return "done";
                }
                static String attempt(String address, String password) throws Exception {
                  return outcome(() -> login(address, password));
                }
                static Map<String, String> headers(String[] words, int from) {
                  Map<String, String> headers = new HashMap<>();
                  for (int i = from; i < words.length; i += 2) headers.put(words[i], words[i + 1]);
                  return headers;
                }
                static String outcome(Callable<Boolean> check) throws Exception {
                  try {
                    return check.call() ? "in" : "out";
                  } catch (RuntimeException e) {
                    return "refused";
                  }
                }
              }
              class Beans {
                static Object read(String attribute) throws Exception {
                  var server = java.lang.management.ManagementFactory.getPlatformMBeanServer();
                  var name = new javax.management.ObjectName("dev.weir:type=Weir");
                  return server.isRegistered(name) ? server.getAttribute(name, attribute) : "absent";
                }
              }
              """)
          .compile();

  final RunningProcess process;
  private int asked;

  SmallHost(Jvm jvm) {
    process = jvm.start();
    process.awaitOutput("ready");
  }

  static Jvm jvm() {
    return Jvm.mainClass("app.Host", CLASSES);
  }

  /** Three wrong logins lock. */
  static String config(String keys, String... moreBindings) {
    return "{ gateway: { auth: { rateLimit: { maxAttempts: 3 } } }, bindings: [%s, %s], %s }"
        .formatted(LOGIN, String.join(", ", moreBindings), keys);
  }

  String ask(String command) {
    process.stdin().println("#" + ++asked + " " + command);
    return process.awaitOutput(Pattern.compile("#" + asked + " (.*)\n")).group(1);
  }

  void awaitAnswer(String command, String answer) {
    Eventually.until(command + " gives " + answer, () -> ask(command).equals(answer));
  }

  /** Locks an address out, if anything does, and tells what a right password then gets. */
  String loginAfterGuessing(String address) {
    ask("lock " + address);
    return ask("login " + address + " right");
  }

  int metricsPort() {
    Pattern announced = Pattern.compile("metrics at http://127.0.0.1:(\\d+)/metrics");
    return Integer.parseInt(process.awaitOutput(announced).group(1));
  }

  Exit exit() {
    process.stdin().println("# exit");
    return process.awaitExit();
  }

  @Override
  public void close() {
    process.close();
  }
}
