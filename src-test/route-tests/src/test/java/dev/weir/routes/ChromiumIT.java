package dev.weir.routes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.weir.harness.Eventually;
import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import dev.weir.harness.Jvm;
import dev.weir.harness.RedisServer;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * The device cookie in a real browser, which is started anew for each login. A proxy presents each
 * login from a new network, so that only the cookie can make it familiar.
 */
@Tag("long")
class ChromiumIT {
  private static final String CONFIG =
      """
      { %s gateway: { trustedProxies: ["127.0.0.1"], auth: { rateLimit: { maxAttempts: 3 } } },
        logins: [{ route: "POST /door/form", account: "user", credential: "pass", right: 200 }] }
      """;
  private static final String FORM =
      """
      <form method=post action=/door/form><input name=user value=%s><input name=pass value=right></form>
      <script>document.forms[0].submit()</script>
      """;
  private static final String FETCH =
      """
      <script>
        const body = new URLSearchParams({ user: '%s', pass: 'right' });
        fetch('%s/door/form', { method: 'POST', body, credentials: 'include', mode: 'no-cors' });
      </script>
      """;

  private final Path profile = Scratch.directory();
  private final Path config = Scratch.file("weir.json", CONFIG.formatted(""));
  private final AtomicInteger networks = new AtomicInteger();
  private final List<Reply> replies = new CopyOnWriteArrayList<>();
  private volatile Site site;
  private volatile String page = "";

  @Test
  void aBrowserGetsInWhileItsAccountsAreLocked() throws IOException {
    assumeTrue(hasChromium() && RedisServer.isInstalled(), "chromium or redis-server is missing");
    HttpServer proxy = serve();
    HttpServer otherOrigin = serve();
    Path state = Scratch.directory();
    try (RedisServer redis = RedisServer.start()) {
      try (Site first = start(state)) {
        assertThat(open(proxy, FORM.formatted("alice")).header("Set-Cookie")).isNotNull();
        Reply second = open(otherOrigin, FETCH.formatted("bob", urlOf(proxy)));
        assertThat(second.header("Set-Cookie")).as("one cookie serves both accounts").isNull();
        first.process.close();
      }
      // The restarted server reads its state file, and hands that on to the other replica.
      Files.writeString(config, CONFIG.formatted("cluster: { url: '" + redis.url() + "' },"));
      try (Site restarted = start(state)) {
        lock(restarted, "alice");
        assertThat(open(otherOrigin, FETCH.formatted("alice", urlOf(proxy))).status())
            .isEqualTo(200);
        try (Site replica = start(Scratch.directory())) {
          lock(replica, "bob");
          assertThat(open(proxy, FORM.formatted("bob")).status()).isEqualTo(200);
        }
      }
    } finally {
      proxy.stop(0);
      otherOrigin.stop(0);
    }
  }

  private static boolean hasChromium() {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .anyMatch(directory -> Files.isExecutable(Path.of(directory, "chromium")));
  }

  private Site start(Path state) {
    Jvm jvm = Jvm.mainClass("com.example.routes.jdk.JdkDoors", Site.jar("jdk"));
    // A server finds its state file by its working folder too.
    jvm = jvm.env("WEIR_STATE_DIR", state.toString()).options("-Duser.dir=" + state);
    site = new Site(jvm.agentConfig(config), "");
    return site;
  }

  private void lock(Site at, String user) {
    Eventually.until(
        user + " is locked",
        () -> send(at, "user=" + user + "&pass=guess" + networks, "a=b").status() == 429);
    assertThat(send(at, "user=" + user + "&pass=right", "a=b").status()).isEqualTo(429);
  }

  /** The address is header text, never dialled. */
  private Reply send(Site to, String form, String cookies) {
    int network = networks.incrementAndGet();
    Http client = to.local().forwardedFor("198.18." + network % 256 + ".1");
    return client.header("Cookie", cookies).postForm("/door/form", form);
  }

  /** Returns the answer to the login that the page sends. */
  private Reply open(HttpServer origin, String html) {
    page = html;
    replies.clear();
    String flags =
        "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync"
            + " --disable-background-networking --disable-component-update --password-store=basic"
            + " --virtual-time-budget=5000 --dump-dom";
    List<String> command = new ArrayList<>(List.of(flags.split(" ")));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    command.addAll(List.of("--user-data-dir=" + profile, urlOf(origin)));
    try (RunningProcess chromium = RunningProcess.start(new ProcessBuilder(command))) {
      chromium.awaitExit().requireSuccess();
    }
    assertThat(replies).hasSize(1);
    return replies.get(0);
  }

  private HttpServer serve() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", exchange -> answer(exchange, 200, page));
    server.createContext("/door/form", this::forward);
    server.start();
    return server;
  }

  private void forward(HttpExchange exchange) throws IOException {
    String form = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    List<String> cookies = exchange.getRequestHeaders().getOrDefault("Cookie", List.of("a=b"));
    Reply reply = send(site, form, cookies.get(0));
    replies.add(reply);
    reply
        .headers()
        .allValues("Set-Cookie")
        .forEach(line -> exchange.getResponseHeaders().add("Set-Cookie", line));
    answer(exchange, reply.status(), reply.body());
  }

  private static void answer(HttpExchange exchange, int status, String html) throws IOException {
    exchange.getResponseHeaders().set("Content-Type", "text/html");
    exchange.sendResponseHeaders(status, 0);
    exchange.getResponseBody().write(html.getBytes(UTF_8));
    exchange.close();
  }

  private static String urlOf(HttpServer server) {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }
}
