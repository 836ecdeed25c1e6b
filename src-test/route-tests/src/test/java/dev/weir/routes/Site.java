package dev.weir.routes;

import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import dev.weir.harness.Project;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** One application of {@code src-test/hosts/routes}, running under Weir. */
final class Site implements AutoCloseable {
  static final String CONFIG =
      """
      {
        gateway: { trustedProxies: ["127.0.0.1"] },
        limits: {
          few: { kind: "budget", routes: ["GET /few/x"], maxCalls: 3, windowMs: 3600000 },
          many: { kind: "budget", routes: ["/many/**"], maxCalls: 50, windowMs: 3600000 },
          logins: { kind: "budget", routes: ["/user/**"], maxCalls: 10, windowMs: 3600000 },
          users: { kind: "budget", routes: ["/user/**", "/anyone/**"], per: ["user"], maxCalls: 3, windowMs: 3600000 },
          keys: { kind: "budget", routes: ["/open/keyed"], per: ["header:X-Api-Key"], maxCalls: 1, windowMs: 3600000 },
          tokens: { kind: "budget", routes: ["/open/token*"], per: ["header:Authorization"], maxCalls: 1, windowMs: 3600000 },
          deletes: { kind: "budget", routes: ["DELETE /open/order"], maxCalls: 1, windowMs: 3600000 },
          orders: { kind: "budget", routes: ["/open/order"], maxCalls: 3, windowMs: 3600000 },
          resets: { kind: "budget", routes: ["/reset"], maxCalls: 1, windowMs: 3600000 },
          alone: { kind: "concurrency", routes: ["/open/alone"], maxConcurrent: 1 },
          slots: { kind: "concurrency", routes: ["/slots/**"], per: ["user"], maxConcurrent: 2 },
          tenants: { kind: "budget", routes: ["/open/t/{tenant}/**", "/open/v2/t/{tenant}", "/user/t/{tenant}"], per: ["path:tenant"], window: "month",
            maxCalls: 1, plan: "cookie:plan", plans: { pro: 3 }, overrides: { acme: 2 } },
          mail: { kind: "budget", routes: ["POST /open/forgot"], per: ["field:email"], maxCalls: 2, windowMs: 3600000 },
          work: { kind: "budget", routes: ["/open/work"], maxCalls: 10, windowMs: 3600000,
            cost: "status >= 500 ? 0 : method == 'GET' && body == 'open' ? cookie('n') : 1" },
          nets: { kind: "budget", routes: ["/open/net"], per: ["network"], maxCalls: 1, windowMs: 3600000 },
          bound: { kind: "budget", maxCalls: 1, windowMs: 3600000 },
        },
        define: { isBound: "http.method == 'GET' && http.path == '/open/bound'" },
        bindings: [
          { method: "com.example.routes.servlet.PageServlet#serve", optional: true, limit: "bound",
            stack: "servlet", when: "isBound", refuse: "http.refuse; return" },
          { method: "com.example.routes.servlet.PageServlet#accepts", optional: true, limit: "bound",
            stack: "servlet", refuse: "http.refuse; return false" },
          { method: "com.example.routes.servlet.PageServlet#check", optional: true, limit: "bound",
            stack: "servlet", refuse: "http.markRefused; throw new SecurityException()" },
          { method: "com.example.routes.vertx.VertxApp#serve", optional: true, limit: "bound",
            stack: "vertx", request: "$1", when: "isBound", refuse: "http.refuse; return" },
          { method: "com.example.routes.jdk.JdkApp#serve", optional: true, limit: "bound",
            stack: "jdk", request: "$1", when: "isBound", refuse: "http.refuse; return" },
          { method: "com.example.routes.helidon.HelidonApp#serve", optional: true, limit: "bound",
            stack: "helidon", request: "$1", when: "isBound", refuse: "http.refuse; return" },
          { method: "com.example.routes.micronaut.MicronautApp#serve", optional: true, limit: "bound",
            stack: "micronaut", request: "$2", when: "isBound", refuse: "http.refuse" },
          { method: "org.springframework.web.reactive.DispatcherHandler#handle", optional: true,
            limit: "bound", stack: "webflux", request: "$0", when: "isBound", refuse: "http.refuse" },
        ],
      }
      """;

  final RunningProcess process;
  final int port;
  private final String base;
  private int addressesUsed;

  Site(String module, String base, String... options) {
    this(Jvm.jar(jar(module)).agentConfig(CONFIG).options(options), base);
  }

  Site(Jvm jvm, String base) {
    this.base = base;
    process = jvm.directory(Scratch.directory()).options("-Xmx256m").start();
    port =
        Integer.parseInt(process.awaitOutput(Pattern.compile("listening on (\\d+)\\R")).group(1));
  }

  static Path jar(String module) {
    return Project.file("src-test/hosts/routes/" + module + "/target/app.jar");
  }

  Http local() {
    return Http.at(port);
  }

  /** A client that no other test has used, as a proxy on this machine presents it. */
  Http newClient() {
    return local().forwardedFor(newAddress());
  }

  /** Header text, never dialled. */
  String newAddress() {
    return "203.0.113." + ++addressesUsed;
  }

  int probe(String question) {
    return Integer.parseInt(local().get(base + "/probe/x?" + question).body());
  }

  @Override
  public void close() {
    process.kill();
    process.close();
  }
}
