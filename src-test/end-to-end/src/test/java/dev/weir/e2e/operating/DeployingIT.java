package dev.weir.e2e.operating;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weir.harness.Exit;
import dev.weir.harness.Jvm;
import dev.weir.harness.Project;
import dev.weir.harness.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

/** The manual's recipes for other programs. */
class DeployingIT {
  private final Operator operator = new Operator().save(SmallHost.config(""));

  @Test
  void jailBansAtTheFirstLockoutInAFileSyslogOrTheJournal() throws IOException {
    String log;
    try (SmallHost host = new SmallHost(operator.protect(SmallHost.jvm()))) {
      List.of("203.0.113.7", "2001:db8::7", "no-address").forEach(host::loginAfterGuessing);
      log = host.exit().err();
    }
    for (String prefix :
        List.of(
            "",
            "Jan  2 10:40:41 web1 java[4242]: ",
            "2027-01-02T10:40:41.492817+00:00 web1 server.sh[4242]: ",
            "2027-01-02T10:40:41+0000 web1 java: ")) {
      String echoed = log.replaceAll("(?m)^", prefix + "2027-01-02 10:40:41 INFO no such user: ");
      assertThat(Fail2ban.bans(log.replaceAll("(?m)^", prefix) + echoed))
          .as(prefix)
          .containsExactly("203.0.113.7", "2001:db8::7");
    }
    assertThat(Fail2ban.jail())
        .contains("['set', 'weir', 'maxretry', 1]", "event=lockout", "['start', 'weir']")
        .contains("['add', 'weir', 'auto']", "'addlogpath'", "['type', 'allports']");
  }

  @Test
  void errorsAfterTheReaderShowNoVariablesValue() {
    Path blocked = Scratch.file("hunter2", "").resolve("weir.log");
    for (String keys : List.of("allow: ['${env:V}']", "log: { file: '${env:V}' }")) {
      operator.save(SmallHost.config(keys));
      Exit start = operator.protect(SmallHost.jvm()).env("V", blocked.toString()).run();
      assertThat(start.err()).contains("${env:V}").doesNotContain("hunter2");
    }
  }

  @Test
  void aotCacheThatIsTrainedAsTheManualSaysIsUsed() throws IOException {
    Path cache = Scratch.directory().resolve("server.aot");
    assumeTrue(
        Jvm.launching("-XX:+PrintFlagsFinal", "-version").run().out().contains("AOTCacheOutput"),
        "this needs JDK 25: set WEIR_TEST_JDK");
    Matcher training =
        Pattern.compile("`java (.*) -XX:AOTCacheOutput")
            .matcher(Files.readString(Project.file("docs/rollout.md")));
    assertThat(training.find()).isTrue();
    Path jar = cache.resolveSibling("server.jar");
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(
            System.out, System.err, "cfe", "" + jar, "app.Host", "-C", "" + SmallHost.CLASSES, ".");
    Jvm trainee = Jvm.jar(jar).options(training.group(1).split(" "));
    try (SmallHost host = new SmallHost(trainee.options("-XX:AOTCacheOutput=" + cache))) {
      host.ask("lock 203.0.113.7");
      host.exit().requireSuccess();
    }

    // In this mode a JVM that cannot use the cache does not start.
    Jvm cached = Jvm.jar(jar).options("-XX:AOTMode=on", "-XX:AOTCache=" + cache);
    try (SmallHost host = new SmallHost(operator.protect(cached))) {
      assertThat(host.loginAfterGuessing("203.0.113.7")).isEqualTo("refused");
    }
  }
}
