package dev.weir.bench.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.harness.Jvm;
import dev.weir.harness.Project;
import dev.weir.harness.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;

/** A server that knows nothing of Weir, and a request of it that needs a credential. */
public enum Application {
  DEMO("Demo gateway", "POST", "/tools/invoke", "{\"args\":{}}"),
  BOOT("Spring Boot", "GET", "/basic/page", ""),
  /** A Spring Boot application in which a login takes 100 ms. */
  SHOP("Spring Boot", "GET", "/basic/page", "");

  /** How long a failure counts in the demo gateway: short, so that a run sees a table pruned. */
  public static final int DEMO_WINDOW_SECONDS = 6;

  /** Requests name their client as a local proxy would, so that none is exempt. */
  private static final String BEHIND_PROXY = "trustedProxies: ['127.0.0.1']";

  /** The twin of the shop's {@code application-bucket4j.properties}. */
  static final String ROUTES =
      """
      { gateway: { %s }, limits: {
        api: { kind: "budget", routes: ["/api/**"], maxCalls: 1000000000, windowMs: 3600000 },
        scarce: { kind: "budget", routes: ["/scarce/**"], maxCalls: 1, windowMs: 3600000 },
      } }
      """;

  /** The twin of its {@code application-bucket4j-quota.properties}. */
  static final String QUOTA =
      """
      { gateway: { %s }, limits: {
        quota: { kind: "budget", routes: ["/quota/**"], per: ["user"], maxCalls: 2, windowMs: 86400000,
                 plan: "claim:plan", plans: { pro: 1000000000 }, cost: "status >= 500 ? 0 : 1" },
      } }
      """;

  public final String title;
  public final String method;
  public final String path;
  public final String body;

  Application(String title, String method, String path, String body) {
    this.title = title;
    this.method = method;
    this.path = path;
    this.body = body;
  }

  /** The value of an {@code Authorization} header. */
  public String rightCredential() {
    return this == DEMO ? "Bearer demo-token-0123456789" : basicLogin("alice");
  }

  public String guess(int number) {
    return this == DEMO ? "Bearer guess" + number : basic("alice:guess" + number);
  }

  /** The right credential of a user of a Spring Boot application. */
  public static String basicLogin(String user) {
    return basic(user + ":" + user + "-password");
  }

  private static String basic(String pair) {
    return "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8));
  }

  Jvm jvm() {
    Jvm jvm =
        switch (this) {
          case DEMO ->
              Jvm.jar(Project.demoGatewayJar())
                  .args("--config", Project.file("demo-gateway/openclaw.json").toString())
                  .args("--port", "0");
          case BOOT -> Jvm.jar(Project.file("src-test/hosts/spring/servlet-boot4/target/app.jar"));
          case SHOP -> Jvm.jar(Project.file("src-test/benchmark-host/target/app.jar"));
        };
    return jvm.withoutQuickStart().options("-Xms512m", "-Xmx512m");
  }

  static Path config(String template) {
    return Scratch.file("weir.json", template.formatted(BEHIND_PROXY));
  }

  /** A new file. The demo gateway's is its worked example, beside other gateway settings. */
  Path loginsConfig() {
    if (this != DEMO) {
      return Scratch.file("weir.json", "{ presets: 'auto', gateway: { " + BEHIND_PROXY + " } }");
    }
    String settings =
        "{ gateway: { %s, auth: { rateLimit: { windowMs: %s } } } }"
            .formatted(BEHIND_PROXY, 1000 * DEMO_WINDOW_SECONDS);
    try {
      return Files.copy(
          Project.file("demo-gateway/weir.json"),
          Scratch.file("openclaw.json", settings).resolveSibling("weir.json"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
