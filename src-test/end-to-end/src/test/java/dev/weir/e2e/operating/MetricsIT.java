package dev.weir.e2e.operating;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weir.e2e.demo.Repeat;
import dev.weir.harness.Eventually;
import dev.weir.harness.Http;
import dev.weir.harness.Ports;
import dev.weir.harness.Project;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class MetricsIT {
  private final Operator operator = new Operator().save(SmallHost.config("metrics: { port: 0 }"));

  @Test
  void jmxAndPrometheusShowTheCountsAndNoCaller() throws IOException {
    try (SmallHost host = new SmallHost(operator.protect(SmallHost.jvm()));
        Socket silent = new Socket(InetAddress.getLoopbackAddress(), host.metricsPort())) {
      host.loginAfterGuessing("203.0.113.7");

      String metrics = Http.at(silent.getPort()).get("/metrics").body();
      assertThat(metrics)
          .contains(
              "weir_calls_total{limit=\"auth\",outcome=\"admitted\",scope=\"shared-secret\"} 3.0",
              "weir_calls_total{limit=\"auth\",outcome=\"refused\",scope=\"shared-secret\"} 1.0",
              "weir_lockouts_total{limit=\"auth\",scope=\"shared-secret\"} 1.0",
              "weir_bindings{state=\"woven\"} 1.0")
          .doesNotContain("203.0.113");
      assertThat(
              Pattern.compile("# TYPE (\\S+)")
                  .matcher(metrics)
                  .results()
                  .map(type -> type.group(1)))
          .allMatch(Files.readString(Project.file("docs/metrics.md"))::contains);
      assertThat(Http.at(silent.getPort()).get("/other").status()).isEqualTo(404);

      host.awaitAnswer("bean Mode", "enforce");
      assertThat(host.ask("bean Limits")).contains("auth/shared-secret", "admitted=3", "refused=1");
      assertThat(host.ask("bean Reloads")).contains("applied=0");
    }
  }

  @Test
  void hostStartsWhileItsPortIsTakenAndServesOnceItIsFree() throws IOException {
    ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    String keys = "metrics: { port: " + taken.getLocalPort() + " }";
    operator.save(SmallHost.config(keys));
    try (taken;
        SmallHost host = new SmallHost(operator.protect(SmallHost.jvm()))) {
      assertThat(host.loginAfterGuessing("203.0.113.7")).isEqualTo("refused");
      operator.save(SmallHost.config(keys + ", mode: 'shadow'"), host.process, "reloaded");
      assertThat(operator.run("status", "--check").requireSuccess().out())
          .contains("Warning: metrics: cannot listen on 127.0.0.1 port " + taken.getLocalPort());

      taken.close();
      assertThat(Http.at(host.metricsPort()).get("/metrics").status()).isEqualTo(200);
      assertThat(operator.status().get("warnings")).isEmpty();
      assertThat(Operator.count(host.process.stderr(), "cannot listen")).isEqualTo(1);
    }
  }

  @Test
  void endpointAnswersAsHttpSays() throws IOException {
    try (SmallHost host = new SmallHost(operator.protect(SmallHost.jvm()))) {
      int port = host.metricsPort();
      assertThat(exchange(port, "HEAD /metrics"))
          .startsWith("HTTP/1.1 200")
          .containsPattern("Content-Length: [1-9]")
          .endsWith("\r\n\r\n");
      assertThat(exchange(port, "GET http://127.0.0.1:" + port + "/metrics?x=1"))
          .startsWith("HTTP/1.1 200")
          .contains("Content-Type: text/plain; version=0.0.4", "weir_calls_total");
      Http.Reply post = Http.at(port).post("/metrics", "x".repeat(100_000));
      assertThat(post.status()).isEqualTo(405);
      assertThat(post.header("Allow")).isEqualTo("GET, HEAD");
      assertThat(exchange(port, "GET /metricsx")).startsWith("HTTP/1.1 404");
      assertThat(exchange(port, "nonsense")).startsWith("HTTP/1.1 400");
    }
  }

  @Test
  void readinessFollowsTheCheckOnAPortFromTheEnvironment() {
    String keys = "metrics: { port: '${env:PORT}' }";
    operator.save(SmallHost.config(keys));
    try (SmallHost host = new SmallHost(operator.protect(SmallHost.jvm().env("PORT", "0")))) {
      Http port = Http.at(host.metricsPort());
      host.ask("lock 203.0.113.7");
      assertThat(port.get("/ready").status()).isEqualTo(200);

      operator.save(SmallHost.config(keys + ", presets: ['tomcat']"), host.process, "reloaded");
      Http.Reply gap = port.get("/ready");
      assertThat(gap.status()).isEqualTo(503);
      assertThat(gap.body()).contains("preset tomcat").doesNotContain("203.0.113");
    }
  }

  private static String exchange(int port, String start) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.getOutputStream().write((start + " HTTP/1.1\r\nHost: a\r\n\r\n").getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  @Test
  void everyAlertBecomesActiveAndEveryPanelHasDataInPrometheus() throws IOException {
    assumeTrue(
        Operator.isOnPath("prometheus") && Operator.isOnPath("promtool"),
        "Prometheus is not installed");
    String rules = Files.readString(Project.file("examples/monitoring/alerts.yml"));
    List<String> alerts =
        Pattern.compile("alert: (\\w+)")
            .matcher(rules)
            .results()
            .map(alert -> alert.group(1))
            .toList();
    String keys =
        "metrics: { port: 0 }, presets: ['tomcat'], cluster: { url: 'redis://127.0.0.1:%d' },"
            + " limits: { auth: { maxEntries: 100 }, roomy: { kind: 'lockout' } }";
    operator.save(
        SmallHost.config(
            keys.formatted(Ports.free()),
            SmallHost.FAULTY,
            SmallHost.SIGN_IN.replace("'auth'", "'roomy'")));
    int port = Ports.free();
    try (SmallHost host = new SmallHost(operator.protect(SmallHost.jvm()));
        RunningProcess prometheus = startPrometheus(port, rules, host.metricsPort())) {
      lint(Http.at(host.metricsPort()).get("/metrics").body());
      prometheus.awaitOutput("Server is ready");
      Http api = Http.at(port);
      Eventually.until(
          "a first scrape",
          () -> api.get("/api/v1/query?query=weir_bindings").body().contains("woven"));

      Repeat.times(6, () -> host.ask("flood 100"));
      host.ask("restart");
      List.of("alice wrong-1", "bob wrong-2", "carol right")
          .forEach(login -> host.ask("signIn 203.0.113.7 " + login));
      operator.save("{");

      String vanished = "WeirMetricsVanished";
      Eventually.until(
          alerts + " are active",
          () -> alerts.stream().allMatch((api.get("/api/v1/alerts").body() + vanished)::contains));
      assertThat(alerts).hasSize(10).contains(vanished);
      requireDataInEveryPanel(api);

      assertThat(api.get("/api/v1/alerts").body()).doesNotContain(vanished);
      host.exit();
      Eventually.until(vanished, () -> api.get("/api/v1/alerts").body().contains(vanished));
    }
  }

  private static void requireDataInEveryPanel(Http prometheus) throws IOException {
    String dashboard = Files.readString(Project.file("examples/monitoring/grafana-dashboard.json"));
    List<String> queries = Operator.parse(dashboard).findValuesAsText("expr");
    assertThat(queries).hasSizeGreaterThan(10);
    for (String query : queries) {
      String filled = query.replace("$job", "weir").replaceAll("\\$__(rate_interval|range)", "5m");
      String answer =
          prometheus.get("/api/v1/query?query=" + URLEncoder.encode(filled, UTF_8)).body();
      assertThat(Operator.parse(answer).at("/data/result"))
          .as("%s: %s", query, answer)
          .isNotEmpty();
    }
  }

  private static void lint(String metrics) {
    ProcessBuilder promtool = new ProcessBuilder("promtool", "check", "metrics");
    try (RunningProcess check =
        RunningProcess.start(promtool.redirectInput(Scratch.file("metrics", metrics).toFile()))) {
      check.awaitExit().requireSuccess();
    }
  }

  private static RunningProcess startPrometheus(int port, String rules, int target) {
    Path config =
        Scratch.file(
            "prometheus.yml",
            """
            global: { scrape_interval: 250ms, evaluation_interval: 250ms }
            rule_files: ['%s']
            scrape_configs: [{ job_name: weir, static_configs: [{ targets: ['127.0.0.1:%d'] }] }]
            """
                .formatted(Scratch.file("rules.yml", rules), target));
    return RunningProcess.start(
        new ProcessBuilder(
            "prometheus",
            "--config.file=" + config,
            "--storage.tsdb.path=" + Scratch.directory(),
            "--web.listen-address=127.0.0.1:" + port));
  }
}
