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
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The CPU time that Weir adds to right logins on Tomcat. One handler answers them all.
 *
 * <p>Waking a thread takes about as long as serving a request, and whether it is needed depends on
 * the timing. So requests are pipelined, and the client polls for the answers, and is never woken.
 */
public final class LoginsSuite {
  private static final String CONFIG = "{ gateway: { trustedProxies: ['127.0.0.1'] }, %s }";
  private static final String LOGINS =
      "logins: [{ route: 'POST /door/login', account: 'email', credential: 'password', right: 200 }]";
  private static final String CHECKS =
      """
      bindings: [{ method: "com.example.routes.common.Keys#matches", limit: "auth",
        credential: "$0", hash: "$1", wrong: "!result", refuse: "return false" }]
      """;
  private static final String BODY =
      "{\"email\":\"alice@example.org\",\"password\":\"right-horse-7\"}";

  /** Tomcat closes a connection after a hundred requests. */
  private static final int PER_CONNECTION = 100;

  private static final int CONNECTIONS_PER_ROUND = 100;
  private static final int WARM_UP_ROUNDS = 30;
  private static final int MOST_ADDED_MICROS = 10;

  private static final long POLL_NANOS = 400_000;

  private enum Part {
    LOGIN,
    COOKIES,
    DENY,
    CHECKS
  }

  /** What is sent, and the most µs that it may cost; zero where there is no target. */
  private record Case(String title, String door, String headers, int mostMicros) {}

  private record Target(RunningProcess server, Case sent) {}

  private LoginsSuite() {}

  public static void run(Selection selection, Figures figures) {
    selection.requireAmong(Selection.words(Part.values()));
    List<Part> parts =
        selection.filters().isEmpty() ? List.of(Part.LOGIN) : selection.pick(Part.values());
    for (Part part : parts) {
      measure(configOf(part), casesOf(part), selection.quick() ? 10 : 40, figures);
    }
  }

  private static String configOf(Part part) {
    return switch (part) {
      case LOGIN, COOKIES -> LOGINS;
      case DENY ->
          IntStream.range(0, 10_000)
              .mapToObj(i -> "'%d.%d.7.0/24'".formatted(180 + i % 40, i / 40))
              .collect(Collectors.joining(",", LOGINS + ", deny: [", "]"));
      case CHECKS -> CHECKS;
    };
  }

  private static List<Case> casesOf(Part part) {
    return switch (part) {
      case LOGIN ->
          List.of(
              new Case("a JSON login", "login", "", MOST_ADDED_MICROS),
              new Case("one with the cookie", "login", cookies(0), MOST_ADDED_MICROS),
              new Case("another route", "other", "", 0));
      case COOKIES ->
          List.of(
              new Case("a login with 5 other cookies", "login", cookies(5), 0),
              new Case("one with 50", "login", cookies(50), 0));
      case DENY -> List.of(new Case("a login beside 10,000 denied ranges", "login", cookies(0), 0));
      case CHECKS ->
          List.of(
              new Case("a password check", "keys1", cookies(0), 0),
              new Case("ten in one request", "keys10", cookies(0), 0));
    };
  }

  private static String cookies(int others) {
    return IntStream.range(0, others)
        .mapToObj(i -> "other" + i + "=" + UUID.randomUUID() + "; ")
        .collect(Collectors.joining("", "Cookie: ", "weir_device=" + UUID.randomUUID() + "\r\n"));
  }

  private static void measure(String config, List<Case> cases, int rounds, Figures figures) {
    try (RunningProcess bare = tomcat().start();
        RunningProcess guarded = tomcat().agentConfig(CONFIG.formatted(config)).start()) {
      List<Target> targets =
          cases.stream()
              .flatMap(sent -> Stream.of(new Target(bare, sent), new Target(guarded, sent)))
              .toList();
      Rounds.interleave("Warming up", WARM_UP_ROUNDS, targets, LoginsSuite::cpuMicros);
      Map<Target, Samples> micros =
          Rounds.interleave("Logins", rounds, targets, LoginsSuite::cpuMicros);
      requireGuarded(new Target(guarded, cases.get(0)));
      for (Case sent : cases) {
        add(
            sent,
            micros.get(new Target(guarded, sent)),
            micros.get(new Target(bare, sent)),
            figures);
      }
    }
  }

  private static Jvm tomcat() {
    return Jvm.mainClass(
            "com.example.routes.tomcat.TomcatDoors",
            Project.file("src-test/hosts/routes/tomcat/target/app.jar"))
        .withoutQuickStart()
        .options("-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch");
  }

  private static void add(Case sent, Samples weir, Samples bare, Figures figures) {
    Samples added = weir.minus(bare);
    int most = sent.mostMicros();
    figures.add(
        "On Tomcat, CPU time added to " + sent.title(),
        added.describeMean("%.1f") + " µs",
        Table.format("No agent: %.1f µs in all", bare.mean()),
        Table.NONE,
        most == 0 ? Table.NONE : most + " µs",
        most == 0 ? Table.NONE : added.combine(added, (cost, same) -> most - cost).verdict(0));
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
                .formatted(target.sent().door())
            + target.sent().headers()
            + "Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%s"
                .formatted(body.length(), body);
    var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(port));
    ByteBuffer requests = ByteBuffer.wrap(request.repeat(PER_CONNECTION).getBytes(ISO_8859_1));
    ByteBuffer answers = ByteBuffer.allocate(PER_CONNECTION * 1024);
    try (SocketChannel socket = SocketChannel.open(address)) {
      socket.configureBlocking(false);
      while (socket.read(answers) >= 0 && answers.hasRemaining()) {
        if (requests.hasRemaining()) {
          socket.write(requests);
        }
        LockSupport.parkNanos(POLL_NANOS);
      }
      return new String(answers.array(), 0, answers.position(), ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
