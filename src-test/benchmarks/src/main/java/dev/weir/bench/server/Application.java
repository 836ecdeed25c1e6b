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
  BOOT("Spring Boot", "GET", "/basic/page", "");

  /** How long a failure counts in the demo gateway: short, so that a run sees a table pruned. */
  public static final int DEMO_WINDOW_SECONDS = 6;

  /** Requests name their client as a local proxy would, so that none is exempt. */
  private static final String BEHIND_PROXY = "trustedProxies: ['127.0.0.1']";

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
  public String credential(boolean right) {
    if (this == DEMO) {
      return "Bearer " + (right ? "demo-token-0123456789" : "guess");
    }
    String pair = "alice:" + (right ? "alice-password" : "guess");
    return "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8));
  }

  Jvm jvm() {
    Jvm jvm =
        this == DEMO
            ? Jvm.jar(Project.demoGatewayJar())
                .args("--config", Project.file("demo-gateway/openclaw.json").toString())
                .args("--port", "0")
            : Jvm.jar(Project.file("src-test/hosts/spring/servlet-boot4/target/app.jar"));
    return jvm.withoutQuickStart().options("-Xms512m", "-Xmx512m");
  }

  /** A new file. The demo gateway's is its worked example, beside other gateway settings. */
  Path weirConfig() {
    if (this == BOOT) {
      return Scratch.file(
          "weir.json", "{ presets: ['spring-security'], gateway: { " + BEHIND_PROXY + " } }");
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
