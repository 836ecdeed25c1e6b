package dev.weir.routes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Eventually;
import dev.weir.harness.Exit;
import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import dev.weir.harness.Jvm;
import dev.weir.harness.Scratch;
import dev.weir.harness.WeirCommand;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What an operator sees of limits with routes. */
class OperatingIT {
  private static final String LIMITS =
      """
      { mode: "%s", gateway: { trustedProxies: ["127.0.0.1"] }, allow: ["192.0.2.7"],
        limits: {
          few: { kind: "budget", routes: ["/few/**"], maxCalls: 2, windowMs: 3600000 },
          users: { kind: "budget", routes: ["/user/**"], per: ["user"], maxCalls: 2, windowMs: 3600000 },
          slots: { kind: "concurrency", routes: ["/slots/**"], maxConcurrent: 1 } } }
      """;

  private final Path config = Scratch.file("weir.json", LIMITS.formatted("enforce"));

  /** A host with no HTTP server. */
  static final class Idle {
    public static void main(String[] args) throws IOException {
      System.out.println("listening on 0");
      System.in.read();
    }
  }

  @Test
  void countsAndPlacesOutliveReloadsAndShadowModeRefusesNothing() throws IOException {
    try (Site site = new Site(Jvm.jar(Site.jar("jdk")).agentConfig(config), "")) {
      Http client = site.newClient();
      assertThat(check(site).requireSuccess().out()).contains("no request has been counted");
      assertThat(statuses(client, "/few/x")).containsExactly(200, 200, 429);
      assertThat(check(site).out()).doesNotContain("no request has been counted");
      assertThat(statuses(site.local().forwardedFor("192.0.2.7"), "/few/x")).containsOnly(200);
      CompletableFuture<Reply> held = client.sendAsync("GET", "/slots/x?hold", "");
      Eventually.until("a request is held", () -> site.probe("held") == 1);
      assertThat(status(site).out()).containsPattern("FULL .*\\Raddress=203.0.113.1 +slots +key:");

      switchTo("shadow");
      Eventually.until("shadow mode", () -> client.get("/few/x").status() == 200);
      assertThat(client.get("/few/x").header("X-RateLimit-Remaining")).isNull();
      switchTo("enforce");
      Eventually.until("enforcing", () -> client.get("/few/x").status() == 429);
      assertThat(client.get("/slots/x").status()).isEqualTo(429);

      site.probe("release");
      assertThat(held.join().status()).isEqualTo(200);
      Eventually.until("the place is free", () -> client.get("/slots/x").status() == 200);
      assertThat(status(site).out()).doesNotContain("FULL");
      assertThat(check(site).code()).isZero();
      assertThat(site.process.stderr()).doesNotContain("pending", "catalina");
    }
  }

  @Test
  void routesThatMeetNoStackAreAGap() throws URISyntaxException {
    Path classes = Path.of(Idle.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (Site site =
        new Site(Jvm.mainClass(Idle.class.getName(), classes).agentConfig(config), "")) {
      Exit status = check(site);
      assertThat(status.code()).isOne();
      assertThat(status.out()).contains("routes limit nothing so far");
    }
  }

  @Test
  void aServerThatShowsNoUserIsAGapForLimitsPerUserOnly() {
    Jvm core = Jvm.mainClass("com.example.routes.jetty.CoreApp", Site.jar("jetty"));
    try (Site site = new Site(core.agentConfig(config), "")) {
      assertThat(statuses(site.newClient(), "/few/x")).containsExactly(200, 200, 429);
      assertThat(check(site).code()).isZero();

      assertThat(statuses(site.newClient(), "/user/x")).containsOnly(200);
      assertThat(check(site).out()).contains("limits per user count nothing so far");
    }
  }

  @Test
  void checkSaysWhetherRoutesWouldMeetAServer() {
    assertThat(inspect(Site.jar("tomcat")).requireSuccess().out())
        .contains("routes may apply: tomcat-embed-core");
    assertThat(inspect(Site.jar("jdk")).requireSuccess().out())
        .containsPattern("routes may apply: com.example.routes.jdk.\\w+ has an HTTP server");
    Exit none = inspect(Scratch.directory());
    assertThat(none.code()).isOne();
    assertThat(none.out()).contains("no HTTP server");
  }

  private Exit inspect(Path classPath) {
    return WeirCommand.run("check", config.toString(), "--classpath", classPath.toString());
  }

  private static Stream<Integer> statuses(Http client, String path) {
    return Stream.generate(() -> client.get(path).status()).limit(3);
  }

  private static Exit status(Site site) {
    return WeirCommand.run("status", Long.toString(site.process.pid()));
  }

  private static Exit check(Site site) {
    return WeirCommand.run("status", "--check", Long.toString(site.process.pid()));
  }

  private void switchTo(String mode) throws IOException {
    Path draft = Scratch.file("weir.json", LIMITS.formatted(mode));
    Files.move(draft, config, StandardCopyOption.ATOMIC_MOVE);
  }
}
