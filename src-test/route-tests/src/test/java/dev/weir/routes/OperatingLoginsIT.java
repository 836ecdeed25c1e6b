package dev.weir.routes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weir.harness.Eventually;
import dev.weir.harness.Exit;
import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import dev.weir.harness.RedisServer;
import dev.weir.harness.Scratch;
import dev.weir.harness.WeirCommand;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What an operator sees of {@code logins}. */
class OperatingLoginsIT {
  private static final String CONFIG =
      """
      { %s, gateway: { trustedProxies: ["127.0.0.1"], auth: { rateLimit: { maxAttempts: 3 } } },
        logins: [{ route: "POST /door/%s", account: "%s", credential: "pass", right: 200 }] }
      """;
  private static final String ENFORCE = "mode: 'enforce'";

  private final Path config = Scratch.file("weir.json", CONFIG.formatted(ENFORCE, "a", "user"));

  @Test
  void statusShowsMistakesAndAReloadMendsThem() throws IOException {
    write(CONFIG.formatted(ENFORCE, "rpc", "name"));
    try (Site site = start()) {
      Http client = site.newClient();
      login(client, "rpc", "right");
      assertThat(status(site)).contains("has judged no attempt right", "a field is missing");

      // This door answers 200 to everyone.
      reload(site, CONFIG.formatted(ENFORCE, "rpc", "user"));
      for (int i = 0; i < 20; i++) {
        login(client, "rpc", "guess" + i);
      }
      assertThat(status(site)).contains("20 attempts right and none wrong");

      reload(site, CONFIG.formatted("mode: 'shadow'", "a", "user"));
      assertThat(login(client, "a", "right")).isEqualTo(200);
      for (int i = 0; i < 5; i++) {
        assertThat(login(client, "a", "guess" + i)).isEqualTo(401);
      }
      reload(site, CONFIG.formatted(ENFORCE, "a", "user"));
      assertThat(login(client, "a", "right")).isEqualTo(429);
      assertThat(status(site)).doesNotContain("has judged");

      reload(site, "{ mode: 'off' }");
      assertThat(login(client, "a", "right")).isEqualTo(200);
    }
  }

  @Test
  void theCookieAndThePageFollowTheFile() throws IOException {
    write(CONFIG.formatted("mode: 'shadow'", "a", "user"));
    try (Site site = start()) {
      Http browser = site.newClient().header("Accept", "text/html");
      String body = DoorFixture.json("bob", "right");
      assertThat(browser.post("/door/a", body).deviceCookie()).isNotNull();
      assertThat(browser.header("Cookie", "weir_device=1").post("/door/a", body).deviceCookie())
          .isNotNull();
      assertThat(browser.bearer("token").post("/door/a", body).deviceCookie()).isNull();
      assertThat(browser.post("/door/other", body).deviceCookie()).isNull();

      Path page = Files.writeString(config.resolveSibling("wait.html"), "<p>{wait}, {seconds} s");
      reload(site, CONFIG.formatted("deviceCookie: false, refusalPage: 'wait.html'", "a", "user"));
      assertThat(browser.post("/door/a", body).deviceCookie()).isNull();
      Eventually.until("a refusal", () -> login(browser, "a", "guess" + System.nanoTime()) == 429);
      String refused = DoorFixture.json("carol", "right");
      assertThat(browser.post("/door/a", refused).body()).matches("<p>5 minutes, \\d{3} s");
      Files.writeString(page, "<p>Later");
      Eventually.until(
          "the new page", () -> browser.post("/door/a", refused).body().equals("<p>Later"));
    }
  }

  @Test
  void loginsThatMeetNoServerAreAGap() throws URISyntaxException {
    Path classes = Path.of(getClass().getProtectionDomain().getCodeSource().getLocation().toURI());
    Jvm idle = Jvm.mainClass(OperatingIT.Idle.class.getName(), classes).agentConfig(config);
    try (Site site = new Site(idle, "")) {
      Exit status = WeirCommand.run("status", "--check", Long.toString(site.process.pid()));
      assertThat(status.code()).isOne();
      assertThat(status.out()).contains("\"logins\" guards nothing so far");
    }
    String tomcat = Site.jar("tomcat").toString();
    assertThat(WeirCommand.run("check", config.toString(), "-cp", tomcat).requireSuccess().out())
        .contains("logins may apply: tomcat-embed-core");
  }

  @Test
  @Tag("long")
  void replicasShareWhatTheyCount() throws IOException {
    assumeTrue(RedisServer.isInstalled());
    try (RedisServer redis = RedisServer.start()) {
      write(CONFIG.formatted("cluster: { url: '" + redis.url() + "' }", "a", "user"));
      try (Site first = start();
          Site second = start()) {
        String address = first.newAddress();
        for (int i = 0; i < 3; i++) {
          assertThat(login(first.local().forwardedFor(address), "a", "guess" + i)).isEqualTo(401);
        }
        Http elsewhere = second.local().forwardedFor(address);
        Eventually.until("the other replica refuses", () -> login(elsewhere, "a", "outage") == 429);
      }
    }
  }

  private Site start() {
    Jvm jvm = Jvm.mainClass("com.example.routes.jdk.JdkDoors", Site.jar("jdk"));
    return new Site(jvm.agentConfig(config), "");
  }

  private static int login(Http client, String door, String password) {
    return client.post("/door/" + door, DoorFixture.json("alice", password)).status();
  }

  /** None of the warnings may fail a readiness probe. */
  private static String status(Site site) {
    return WeirCommand.run("status", "--check", "" + site.process.pid()).requireSuccess().out();
  }

  private void reload(Site site, String text) throws IOException {
    int logged = site.process.stderr().length();
    write(text);
    Eventually.until("the reload", () -> site.process.stderr().indexOf("reloaded", logged) >= 0);
  }

  private void write(String text) throws IOException {
    Files.move(Scratch.file("weir.json", text), config, StandardCopyOption.ATOMIC_MOVE);
  }
}
