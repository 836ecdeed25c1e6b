package dev.weir.bench.logins;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.weir.bench.report.Figures;
import dev.weir.bench.report.Rounds;
import dev.weir.bench.report.Samples;
import dev.weir.bench.report.Selection;
import dev.weir.bench.report.Table;
import dev.weir.harness.Jvm;
import dev.weir.harness.Project;
import dev.weir.harness.RunningProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * The CPU time that {@code logins} adds on Tomcat: to a right JSON login from a new client and from
 * one that has Weir's cookie, and to a request for another route. One handler answers both.
 * Requests are pipelined, so that the time that a server spends waking up, which varies far more
 * than Weir's share, is left out.
 */
public final class LoginsSuite {
  private static final String CONFIG =
      """
      { gateway: { trustedProxies: ["127.0.0.1"] },
        logins: [{ route: "POST /door/login", account: "email", credential: "password", right: 200 }] }
      """;
  private static final String BODY =
      "{\"email\":\"alice@example.org\",\"password\":\"right-horse-7\"}";

  /** Tomcat closes a connection after a hundred requests. */
  private static final int PER_CONNECTION = 100;

  private static final int CONNECTIONS_PER_ROUND = 200;
  private static final int WARM_UP_ROUNDS = 15;
  private static final int MOST_ADDED_MICROS = 10;

  private record Target(RunningProcess server, String door, String headers) {}

  private LoginsSuite() {}

  public static void run(Selection selection, Figures figures) {
    selection.requireAmong(List.of());
    try (RunningProcess bare = tomcat().start();
        RunningProcess guarded = tomcat().agentConfig(CONFIG).start()) {
      Target bareLogin = new Target(bare, "login", "");
      Target login = new Target(guarded, "login", "");
      Target known =
          new Target(guarded, "login", "Cookie: weir_device=" + UUID.randomUUID() + "\r\n");
      Target other = new Target(guarded, "other", "");
      List<Target> targets = List.of(bareLogin, login, known, other);
      Rounds.interleave("Warming up", WARM_UP_ROUNDS, targets, LoginsSuite::cpuMicros);
      Map<Target, Samples> micros =
          Rounds.interleave("Logins", selection.quick() ? 20 : 60, targets, LoginsSuite::cpuMicros);
      requireGuarded(login);
      add("a JSON login", micros.get(login), micros.get(bareLogin), figures);
      add("one with the cookie", micros.get(known), micros.get(bareLogin), figures);
      add("another route", micros.get(other), micros.get(bareLogin), figures);
    }
  }

  private static Jvm tomcat() {
    return Jvm.mainClass(
            "com.example.routes.tomcat.TomcatDoors",
            Project.file("src-test/hosts/routes/tomcat/target/app.jar"))
        .withoutQuickStart()
        .options("-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch");
  }

  private static void add(String what, Samples weir, Samples bare, Figures figures) {
    Samples added = weir.minus(bare);
    figures.add(
        "Logins by route on Tomcat, CPU time added to " + what,
        added.describeMean("%.1f") + " µs",
        Table.format("No agent: %.1f µs in all", bare.mean()),
        Table.NONE,
        MOST_ADDED_MICROS + " µs",
        added.combine(added, (cost, same) -> MOST_ADDED_MICROS - cost).verdict(0));
  }

  private static double cpuMicros(Target target) {
    Duration before = cpuTime(target);
    for (int i = 0; i < CONNECTIONS_PER_ROUND; i++) {
      String answers = send(target, BODY);
      if (answers.split("HTTP/1.1 200", -1).length != PER_CONNECTION + 1) {
        throw new IllegalStateException("Not every login was served: " + target.server());
      }
    }
    return cpuTime(target).minus(before).toNanos() / 1e3 / CONNECTIONS_PER_ROUND / PER_CONNECTION;
  }

  private static void requireGuarded(Target login) {
    if (!send(login, BODY.replace("right", "wrong")).contains("HTTP/1.1 429")) {
      throw new IllegalStateException("The login is not guarded: " + login.server());
    }
  }

  private static Duration cpuTime(Target target) {
    ProcessHandle process = ProcessHandle.of(target.server().pid()).orElseThrow();
    return process.info().totalCpuDuration().orElseThrow();
  }

  private static String send(Target target, String body) {
    String port = target.server().awaitOutput(Pattern.compile("listening on (\\d+)\\R")).group(1);
    String request =
        "POST /app/door/%s HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: 203.0.113.7\r\n"
                .formatted(target.door())
            + target.headers()
            + "Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%s"
                .formatted(body.length(), body);
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(port))) {
      socket.getOutputStream().write(request.repeat(PER_CONNECTION).getBytes(ISO_8859_1));
      return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
