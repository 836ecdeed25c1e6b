package dev.weir.e2e.operating;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.harness.Eventually;
import dev.weir.harness.Exit;
import dev.weir.harness.Jvm;
import dev.weir.harness.Project;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class CommandLineIT {
  private final Operator operator = new Operator().save(SmallHost.config(""));

  @Test
  void pidIsNeededOnlyWhileSeveralJvmsRunWeir() throws IOException {
    try (SmallHost first = new SmallHost(operator.protect(SmallHost.jvm()));
        SmallHost second = new SmallHost(operator.protect(SmallHost.jvm()))) {
      Eventually.until("both mailboxes", () -> operator.controlFolder.toFile().list().length == 2);
      Exit ambiguous = operator.run("status");
      assertThat(ambiguous.code()).isEqualTo(3);
      assertThat(ambiguous.err()).contains("" + first.process.pid(), "" + second.process.pid());

      first.process.kill();
      first.process.awaitExit();
      assertThat(operator.status().get("pid").asLong()).isEqualTo(second.process.pid());
      File[] mailboxes = operator.controlFolder.toFile().listFiles();
      assertThat(mailboxes).hasSize(1);
      assertThat(Files.getPosixFilePermissions(mailboxes[0].toPath()))
          .isEqualTo(PosixFilePermissions.fromString("rwx------"));

      // As a cleaner of temporary files would.
      Files.delete(mailboxes[0].toPath());
      operator.run("status", second.process.pid()).requireSuccess();
    }
  }

  @Test
  void processThatIsNoJvmIsSentNothing() {
    try (RunningProcess cat = RunningProcess.start(new ProcessBuilder("cat"))) {
      Exit attach = operator.run("attach", cat.pid(), operator.config);
      assertThat(attach.code()).isEqualTo(3);
      assertThat(attach.err()).contains("is not a JVM");
      Exit status = operator.run("status", cat.pid());
      assertThat(status.code()).isEqualTo(3);
      assertThat(status.err()).contains("does not run Weir");
      assertThat(cat.isAlive()).isTrue();
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void jvmThatASigquitWouldEndIsSentNothing() {
    Jvm deaf = SmallHost.jvm().options("-Xrs", "-XX:+DisableAttachMechanism", "-XX:-UsePerfData");
    try (SmallHost host = new SmallHost(deaf)) {
      Exit attach = operator.run("attach", host.process.pid(), operator.config);
      assertThat(attach.code()).isEqualTo(3);
      assertThat(attach.err()).contains("does not handle SIGQUIT");
      assertThat(host.ask("restarts")).isEqualTo("0");
    }
  }

  @Test
  void commandThatInheritsTheAgentDoesNotRunIt() {
    try (SmallHost host = new SmallHost(operator.protect(SmallHost.jvm()))) {
      String agent = "-javaagent:" + Project.agentJar() + "=" + operator.config;
      Exit status = operator.command("status").env("JAVA_TOOL_OPTIONS", agent).run();
      assertThat(status.requireSuccess().out()).contains("JVM " + host.process.pid());
      assertThat(status.err()).doesNotContain("app.Host");
    }
  }

  @Test
  void statusExplainsALockoutOfUnreadableAddresses() {
    try (SmallHost host = new SmallHost(operator.protect(SmallHost.jvm()))) {
      host.ask("lock 203.0.113.7");
      assertThat(operator.run("status").requireSuccess().out()).doesNotContain("Warning");

      host.ask("lock no-address");
      assertThat(operator.run("status").out()).contains("whose address cannot be read");
    }
  }

  @Test
  void unlockTakesWhatStatusPrintsAndSaysHowItWent() {
    try (SmallHost host = new SmallHost(operator.protect(SmallHost.jvm()))) {
      host.ask("lock [2001:DB8:0::7]:443");
      String caller = operator.status().at("/locks/0/caller").asText();
      assertThat(caller).isEqualTo("2001:db8::7");

      assertThat(operator.run("unlock", host.process.pid(), caller).code()).isZero();
      assertThat(host.ask("login 2001:db8::7 right")).isEqualTo("in");
      assertThat(operator.run("unlock", caller).code()).isEqualTo(4);
      assertThat(operator.run("unlock", host.process.pid()).code()).isEqualTo(2);
      Exit nonsense = operator.run("unlock", "bob\033[2J");
      assertThat(nonsense.code()).isEqualTo(2);
      assertThat(nonsense.err()).contains("is no caller").doesNotContain("\033");
    }
  }

  @Test
  void fullTableIsSummedUpAndProblemsAreShown() {
    operator.save(SmallHost.config("presets: ['tomcat']", SmallHost.FAULTY));
    try (SmallHost host = new SmallHost(operator.protect(SmallHost.jvm()))) {
      host.ask("flood 65536");
      host.ask("restart");
      host.process.awaitOutput("\"device\" failed");

      assertThat(operator.run("status").out())
          .contains("10.0.255.255", "65,536 in all", "table of auth/shared-secret is full")
          .contains(
              "Error: app.Host#restart: \"device\" failed",
              "Warning: preset tomcat has no woven binding")
          .satisfies(text -> assertThat(text.lines()).hasSizeLessThan(35));
      JsonNode status = operator.status();
      assertThat(status.get("locked").asInt()).isEqualTo(65_536);
      assertThat(status.get("locks")).hasSize(1000);
    }
  }

  @Test
  void checkFailsOnAGapButNotOnARefusedReload() {
    try (SmallHost host = new SmallHost(operator.protect(SmallHost.jvm()))) {
      operator.save("{", host.process, "reload refused");
      assertThat(operator.run("status", "--check").code()).isZero();

      operator.save(SmallHost.config("presets: ['tomcat']"), host.process, "reloaded");
      Exit gap = operator.run("status", "--check", "--json");
      assertThat(gap.code()).isEqualTo(1);
      assertThat(gap.err()).contains("preset tomcat");
      assertThat(Operator.parse(gap.out()).get("gaps")).hasSize(1);
    }
  }

  @Test
  void checkFailsOnABindingThatFailedAsItsClassLoaded() throws IOException {
    Path classes = Scratch.directory();
    Path folder = Files.createDirectory(classes.resolve("app"));
    Files.copy(SmallHost.CLASSES.resolve("app/Host.class"), folder.resolve("Host.class"));
    operator.save(SmallHost.config("", SmallHost.LOGIN.replace("Host#login", "Beans#reed")));
    try (SmallHost host = new SmallHost(operator.protect(Jvm.mainClass("app.Host", classes)))) {
      Files.copy(SmallHost.CLASSES.resolve("app/Beans.class"), folder.resolve("Beans.class"));
      host.ask("bean Mode");

      Exit failed = operator.run("status", "--check");
      assertThat(failed.code()).isEqualTo(1);
      assertThat(failed.err()).contains("binding app.Beans#reed failed");
    }
  }

  @Test
  void lockedAddressThatIsAllowedIsServedAndNotListed() {
    try (SmallHost host = new SmallHost(operator.protect(SmallHost.jvm()))) {
      host.ask("lock 203.0.113.7");
      host.ask("lock 203.0.113.8");
      operator.save(SmallHost.config("allow: ['203.0.113.7']"), host.process, "reloaded");

      assertThat(host.ask("login 203.0.113.7 right")).isEqualTo("in");
      JsonNode status = operator.status();
      assertThat(status.get("locks").findValuesAsText("caller")).containsExactly("203.0.113.8");
      assertThat(status.get("locked").asInt()).isEqualTo(1);
    }
  }

  @Test
  void watchFollowsTheJvmUntilItEnds() {
    try (SmallHost host = new SmallHost(operator.protect(SmallHost.jvm()));
        RunningProcess watch = operator.command("status", "--watch").start()) {
      watch.awaitOutput("No one is locked out");
      host.ask("lock 203.0.113.7");
      watch.awaitOutput("203.0.113.7");
      host.exit();
      assertThat(watch.awaitExit().code()).isEqualTo(3);
    }
  }

  @Test
  void versionIsThatOfTheJar() {
    assertThat(operator.run("--version").requireSuccess().out())
        .matches("Weir \\d+\\.\\d+\\.\\d+\\S*\n");
  }
}
