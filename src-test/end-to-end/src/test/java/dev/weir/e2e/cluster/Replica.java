package dev.weir.e2e.cluster;

import dev.weir.harness.Eventually;
import dev.weir.harness.Jvm;
import dev.weir.harness.Project;
import dev.weir.harness.RunningProcess;
import java.util.regex.Pattern;

/** A {@link LoginHost} under the packaged agent. */
final class Replica implements AutoCloseable {
  static final String CONNECTED = "connected and caught up";
  static final String AUTH_STREAM = "weir:{default}:lockout:auth:shared-secret";
  static final String BUDGET_STREAM = "weir:{default}:budget:calls:";
  static final String METRICS = "metrics: { port: 0 },";

  final RunningProcess process;
  private int asked;

  Replica(Jvm jvm) {
    process = jvm.start();
  }

  /** Starts without waiting for the connection. */
  static Replica of(String url) {
    return new Replica(jvm().agentConfig(config("url: '" + url + "'")));
  }

  static Jvm jvm() {
    return Jvm.mainClass(
        LoginHost.class.getName(), Project.file("src-test/end-to-end/target/test-classes"));
  }

  /** A config with these keys in its {@code cluster} block, or with no block for none. */
  static String config(String cluster) {
    return """
        {
          %s
          %s
          limits: {
            auth: { maxEntries: 1000 },
            calls: { kind: "budget", maxCalls: 30, windowMs: 600000, per: ["device"] },
          },
          bindings: [
            {
              method: "dev.weir.e2e.cluster.LoginHost#login", limit: "auth",
              address: "$0", account: "$1",
              wrong: "$2 == 'wrong'", right: "$2 == 'right'", refuse: "return",
            },
            {
              method: "dev.weir.e2e.cluster.LoginHost#guarded", limit: "auth",
              address: "$0", account: "$1", credential: "$2",
              wrong: "!result", right: "result", refuse: "return false",
            },
            {
              method: "dev.weir.e2e.cluster.LoginHost#call", limit: "calls",
              device: "$0", refuse: "return",
            },
          ],
        }
        """
        .formatted(cluster.isEmpty() ? "" : "cluster: { " + cluster + " },", METRICS);
  }

  Replica connected() {
    process.awaitOutput(CONNECTED);
    return this;
  }

  /** How many of the calls were admitted. */
  int ask(String action, String caller, int times) {
    process.stdin().println(++asked + " " + action + " " + caller + " " + times);
    Pattern answer = Pattern.compile("answer " + asked + ": (\\d+)\\.");
    return Integer.parseInt(process.awaitOutput(answer).group(1));
  }

  void lock(String caller) {
    ask("wrong", caller, 10);
  }

  boolean refuses(String caller) {
    return ask("absent", caller, 1) == 0;
  }

  void awaitRefusal(String caller) {
    Eventually.until(caller + " is refused", () -> refuses(caller));
  }

  /** Events arrive in order, so once a fresh lockout has, so have all before it. */
  void awaitEventsFrom(Replica sender) {
    String marker = "2001:db8:%x:%x::1".formatted(sender.process.pid() & 0xffff, sender.asked);
    sender.lock(marker);
    awaitRefusal(marker);
  }

  @Override
  public void close() {
    process.close();
  }
}
