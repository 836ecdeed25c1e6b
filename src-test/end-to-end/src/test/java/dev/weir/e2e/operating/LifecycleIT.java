package dev.weir.e2e.operating;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weir.e2e.demo.Repeat;
import dev.weir.harness.Eventually;
import dev.weir.harness.Exit;
import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import dev.weir.harness.Ports;
import dev.weir.harness.Project;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class LifecycleIT {
  private final Operator operator = new Operator().save(SmallHost.config(""));

  @Test
  void secondAgentWithTheSameFileIsIgnored() throws IOException {
    String again = "-javaagent:" + copyOfJar() + "=" + operator.config;
    try (SmallHost host = new SmallHost(operator.protect(SmallHost.jvm()).options(again))) {
      assertThat(host.loginAfterGuessing("203.0.113.7")).isEqualTo("refused");
      String log = host.exit().err();
      assertThat(Operator.count(log, "woven")).isEqualTo(1);
      assertThat(Operator.count(log, "loaded twice")).isEqualTo(1);
      assertThat(operator.controlFolder).isEmptyDirectory();
    }
  }

  @Test
  void secondAgentWithAnotherFileStopsTheJvm() {
    Path other = Scratch.file("other.json", SmallHost.config(""));
    Exit exit =
        operator
            .protect(SmallHost.jvm())
            .options("-javaagent:" + Project.agentJar() + "=" + other)
            .run();
    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.out()).isEmpty();
    assertThat(exit.err())
        .contains("already runs", "detach first", operator.config.toString(), other.toString());
  }

  @Test
  void failedStartPrintsOnlyItsMessage() {
    operator.save(SmallHost.config("metrics: { port: 0 }, log: { file: '.' }"));
    Exit exit = operator.protect(SmallHost.jvm()).run();
    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.output()).startsWith("weir: log.file: cannot write").hasLineCount(1);
  }

  @Test
  void badAttachLeavesTheHostAloneAndAnotherCopyOfTheJarAttaches() throws IOException {
    try (SmallHost host = new SmallHost(operator.own(SmallHost.jvm()))) {
      operator.save(SmallHost.config("", "{ method: 'app.Host#restar', limit: 'restart' }"));
      Exit failed = operator.run("attach", host.process.pid(), operator.config);
      assertThat(failed.code()).isEqualTo(1);
      assertThat(failed.err()).contains("weir.json:1", "app.Host#restar").hasLineCount(1);
      assertThat(host.loginAfterGuessing("203.0.113.7")).isEqualTo("in");
      assertThat(host.ask("threads")).isEqualTo("[]");
      assertThat(host.process.stderr().lines()).allMatch(line -> line.startsWith("WARNING"));

      operator.save(SmallHost.config(""));
      Jvm copy = operator.own(Jvm.jar(copyOfJar())).directory(operator.config.getParent());
      assertThat(
              copy.args("attach", "" + host.process.pid(), "weir.json")
                  .run()
                  .requireSuccess()
                  .out())
          .contains("Attached", "woven");
      assertThat(host.loginAfterGuessing("203.0.113.7")).isEqualTo("refused");
    }
  }

  @Test
  void detachLetsWaitingWorkFinishAndLeavesNothingRunning() {
    operator.save(
        SmallHost.config(
            "metrics: { port: 0 }", "{ method: 'app.Host#restart', limit: 'restart' }"));
    try (SmallHost host = new SmallHost(operator.protect(SmallHost.jvm()))) {
      host.awaitAnswer("bean Mode", "enforce");
      assertThat(host.ask("threads")).contains("weir-sweep", "weir-metrics").doesNotContain("!");
      assertThat(Repeat.times(2, () -> host.ask("restart"))).containsExactly("1", "1");
      assertThat(Repeat.times(5, () -> host.ask("hold 203.0.113.7"))).containsOnly("true");

      operator.run("detach", host.process.pid()).requireSuccess();

      assertThat(host.ask("release")).isEqualTo("[in, in, in, in, in]");
      Eventually.until(
          "the deferred restart", Duration.ofSeconds(15), () -> host.ask("restarts").equals("2"));
      host.awaitAnswer("threads", "[]");
      assertThat(host.ask("bean Mode")).isEqualTo("absent");
      assertThat(Ports.isListening(host.metricsPort())).isFalse();
      assertThat(operator.controlFolder).isEmptyDirectory();
      assertThat(host.loginAfterGuessing("203.0.113.7")).isEqualTo("in");
    }
  }

  @Test
  void blockedLogHoldsUpNoRefusalNoCommandAndNoExit() {
    Path pipe = operator.config.resolveSibling("unread");
    try (RunningProcess mkfifo =
        RunningProcess.start(new ProcessBuilder("mkfifo", pipe.toString()))) {
      mkfifo.awaitExit().requireSuccess();
    }
    operator.save(SmallHost.config("log: { file: 'unread' }"));
    try (SmallHost host = new SmallHost(operator.protect(SmallHost.jvm()))) {
      host.ask("flood 10000");
      assertThat(host.loginAfterGuessing("203.0.113.7")).isEqualTo("refused");
      assertThat(operator.status().get("droppedLogLines").asLong()).isGreaterThan(1000);
      assertThat(host.exit().code()).isZero();
    }
  }

  @Test
  void whatIsUnusedOrTheHostsToSetUpIsNotLoaded() throws IOException {
    assumeTrue(Jvm.testJavaVersion() > 8, "Java 8 has no -Xlog");
    Path loaded = Scratch.directory().resolve("classes.txt");
    try (SmallHost host =
        new SmallHost(
            operator.protect(SmallHost.jvm()).options("-Xlog:class+load:file=" + loaded))) {
      assertThat(operator.status().get("uptimeMs").asLong()).isPositive();
      operator.save(SmallHost.config("mode: 'shadow'"), host.process, "reloaded");
      host.exit();
    }
    assertThat(Files.readAllLines(loaded))
        .anyMatch(line -> line.contains("dev.weir.agent.Weir "))
        .filteredOn(
            Pattern.compile(
                    " (io.prometheus|picocli|java.util.logging.LogManager|sun.security.jca.Providers"
                        + "|java.lang.management.ManagementFactory|java.time.format.DateTimeFormatter)\\b")
                .asPredicate())
        .isEmpty();
  }

  @Test
  void runsWithOnlyTheBaseAndInstrumentModules() {
    assumeTrue(Jvm.testJavaVersion() > 8, "Java 8 has no modules");
    operator.save(SmallHost.config("metrics: { port: 0 }"));
    Jvm jvm =
        operator.protect(SmallHost.jvm()).options("--limit-modules", "java.base,java.instrument");
    try (SmallHost host = new SmallHost(jvm)) {
      assertThat(host.loginAfterGuessing("203.0.113.7")).isEqualTo("refused");
      assertThat(Http.at(host.metricsPort()).get("/metrics").body()).contains("weir_calls_total");
      assertThat(operator.status().get("locked").asInt()).isEqualTo(1);
      operator.run("detach").requireSuccess();
      assertThat(host.exit().err()).doesNotContain("ERROR");
    }
  }

  private static Path copyOfJar() throws IOException {
    return Files.copy(Project.agentJar(), Scratch.directory().resolve("another name.jar"));
  }
}
