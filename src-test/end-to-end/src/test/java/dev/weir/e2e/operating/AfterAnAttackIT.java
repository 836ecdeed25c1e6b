package dev.weir.e2e.operating;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.e2e.demo.Repeat;
import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import dev.weir.harness.Scratch;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * The steps of the manual's page of this name. Four failures start a wait, so that a thief gets a
 * third try.
 */
class AfterAnAttackIT {
  private static final String CODE =
      "{ method: 'app.Host#code', limit: 'auth', scope: 'users', address: '$0', account: '$1',"
          + " code: true, wrong: '!result', right: 'result' }";
  private static final String UNUSED =
      "{ method: 'app.Host#call', limit: 'auth', scope: 'unused', address: '$0', wrong: '!result' }";
  private static final String HOME = "192.0.2.10";
  private static final String THIEF = "203.0.113.7";

  private final Operator operator = new Operator();
  private final Jvm jvm = SmallHost.jvm().env("WEIR_STATE_DIR", Scratch.directory().toString());

  @Test
  void theAccountThatAListOpenedIsNamedAndItsPlacesAreForgottenForGood() throws IOException {
    try (SmallHost host = start("")) {
      host.ask("signIn " + HOME + " carol s3cret");
      stuff(host, "carol");

      assertThat(operator.run("status").out())
          .containsPattern("SUSPECT LOGIN.*\ncarol +" + THIEF + " +auth/users +\\d+s\n1 in all")
          .contains("weir forget --account NAME");
      JsonNode status = operator.status();
      assertThat(status.get("suspectLoginCount").asInt()).isOne();
      assertThat(status.at("/suspectLogins/0/account").asText()).isEqualTo("carol");
      assertThat(status.at("/suspectLogins/0/caller").asText()).isEqualTo(THIEF);
      assertThat(status.at("/limits/1/strangersVerdicts/wrong").asInt()).isEqualTo(2);
      host.ask("signIn " + HOME + " carol s3cret");
      assertThat(Http.at(host.metricsPort()).get("/metrics").body())
          .contains(
              "weir_suspect_logins_total{limit=\"auth\",scope=\"users\"} 1.0",
              verdicts("stranger", "wrong") + " 2.0",
              verdicts("stranger", "right") + " 2.0",
              verdicts("familiar", "right") + " 1.0")
          .doesNotContain("carol");

      String log = host.exit().err();
      assertThat(log).contains("event=suspect-login caller=" + THIEF + " account=carol");
      assertThat(Fail2ban.bans(log)).isEmpty();
    }
    try (SmallHost host = start("")) {
      host.ask("signIn " + HOME + " dave s3cret");
      assertThat(why(HOME)).contains("auth/users: ").doesNotContain("unused");
      assertThat(operator.run("forget").code()).isEqualTo(2);
      assertThat(operator.run("forget", "--account", "Carol").requireSuccess().out())
          .contains("Familiar places ended: 2.");
      // The command has answered, so not even a crash may bring the places back.
      host.process.kill();
    }
    try (SmallHost host = start("")) {
      operator.run("forget", host.process.pid(), "--account", "dave").requireSuccess();
      assertThat(operator.run("forget", host.process.pid(), "--account", "carol").code())
          .isEqualTo(4);
    }
  }

  @Test
  void aSprayAndGuessedCodesAreShownAndExplainedByTheNameAlone() {
    try (SmallHost host = start("log: { format: 'json' }")) {
      List<String> accounts = List.of("ann", "bob", "cy", "di", "dee");
      accounts.forEach(name -> host.ask("signIn " + HOME + " " + name + " s3cret"));
      for (int i = 0; i < accounts.size(); i++) {
        host.ask("signIn 198.51.100." + i + " " + accounts.get(i) + " wrong-s3cret");
      }
      assertThat(operator.run("status").out())
          .contains("Being sprayed: 1 password.", "refused 1 by password.")
          .containsPattern("\npassword +auth/users .* sprayed at many accounts")
          .doesNotContain("No account is under attack", "LOCKED OUT");
      assertThat(why("--account", "Dee"))
          .containsPattern("Refused 198.51.100.4 \\d+s ago, by password.")
          .contains("auth/users: the account has no wait now.", "give the account a new password")
          .doesNotContain("shared-secret");
      assertThat(why("--account", "ann")).isEqualTo("No limit has refused this account lately.\n");

      Repeat.times(5, () -> host.ask("code 198.18.0.1 ann"));
      assertThat(why("--account", "ann"))
          .contains(
              "has 1 wait now.", "ann (code, ", "unlock --account NAME", "Refused 198.18.0.1 ");
      assertThat(why(HOME, "--account", "ann")).contains("too many wrong one-time codes");
      assertThat(operator.run("why").code()).isEqualTo(2);
      JsonNode status = operator.status();
      assertThat(status.get("accounts").findValuesAsText("rule"))
          .containsExactly("code", "password");
      assertThat(status.at("/accounts/1/key").asText()).isEqualTo("password");

      stuff(host, "eve\033[2J");
      String text = operator.run("status").out();
      String log = host.exit().err();
      assertThat(text + status + log).doesNotContain("s3cret", "\033");
      assertThat(log.lines().map(Operator::parse))
          .filteredOn(line -> line.path("event").asText().equals("suspect-login"))
          .map(line -> line.get("caller").asText() + " " + line.get("account").asText())
          .containsExactly(THIEF + " eve\\u001b[2J");
    }
  }

  private static void stuff(SmallHost host, String victim) {
    host.ask("signIn " + THIEF + " alice wrong-1");
    host.ask("signIn " + THIEF + " bert wrong-2");
    assertThat(host.ask("signIn " + THIEF + " " + victim + " s3cret")).isEqualTo("in");
  }

  private SmallHost start(String keys) {
    operator.save(
        SmallHost.config("metrics: { port: 0 }, " + keys, SmallHost.SIGN_IN, CODE, UNUSED)
            .replace("maxAttempts: 3", "maxAttempts: 4"));
    return new SmallHost(operator.protect(jvm));
  }

  private String why(String... words) {
    return operator.command("why").args(words).run().requireSuccess().out();
  }

  private static String verdicts(String from, String verdict) {
    return "weir_verdicts_total{from=\"%s\",limit=\"auth\",scope=\"users\",verdict=\"%s\"}"
        .formatted(from, verdict);
  }
}
