package dev.weir.e2e.operating;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.e2e.demo.Repeat;
import dev.weir.harness.Http;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What an operator and a help desk see of the guard. Three failures start a wait. */
class GuardIT {
  private static final String HOME = "192.0.2.10";
  private static final String HOTEL = "198.51.100.9";

  private final Operator operator = new Operator();
  private int guesses;

  @Test
  void statusNamesTheVictimWhyExplainsItAndUnlockFreesIt() {
    try (SmallHost host = start("")) {
      assertThat(signIn(host, HOME, "alice", "s3cret")).isEqualTo("in");
      botnet(host, "alice");
      assertThat(signIn(host, HOTEL, "alice", "s3cret")).isEqualTo("refused");

      assertThat(operator.run("status").out())
          .contains("Under attack: 1 account.", "auth/users refused 3 by account-new.")
          .containsPattern("alice +auth/users +\\dm \\d+s +being guessed at; its owner cannot");
      JsonNode status = operator.status();
      assertThat(status.get("accountsUnderAttack").asInt()).isEqualTo(1);
      assertThat(status.at("/accounts/0/account").asText()).isEqualTo("alice");
      assertThat(status.at("/accounts/0/rule").asText()).isEqualTo("account-new");
      assertThat(status.at("/limits/1/refusedByRule/account-new").asInt()).isEqualTo(3);
      assertThat(metrics(host))
          .contains(
              "weir_refusals_total{limit=\"auth\",outcome=\"refused\",rule=\"account-new\",scope=\"users\"} 3.0");
      host.awaitAnswer("bean Mode", "enforce");
      assertThat(host.ask("bean Lockouts")).contains("auth/users", "key=account-new, value=3");

      assertThat(why("192.0.2.99", "alice"))
          .contains("users: not locked out", "has signed in from");
      assertThat(why("198.51.100.77", "alice"))
          .contains("auth/users: refused for ", "alice (account-new, ", "unlock --account NAME");
      assertThat(why(HOTEL, "Alice"))
          .as("the refusal has moved the hotel to the counter for suspect addresses")
          .contains("users: not locked out", "being guessed at", "unlock --account NAME");
      assertThat(why(HOTEL, "bob")).doesNotContain("being guessed at");
      assertThat(operator.run("why", "alice").requireSuccess().out())
          .contains("Nothing is known", "--account");
      assertThat(operator.run("unlock", "--account", "alice").requireSuccess().out())
          .isEqualTo("Unlocked account alice in auth/users.\n");
      assertThat(signIn(host, HOTEL, "alice", "s3cret")).isEqualTo("in");
      assertThat(operator.run("unlock", "--account", "alice").code()).isEqualTo(4);
      assertThat(operator.run("status").out()).contains("No one is locked out.");
    }
  }

  @Test
  void fail2banBansAGuesserAndNoVictim() throws IOException {
    try (SmallHost host = start("")) {
      String forger = "x\tevent=lockout\tcaller=192.0.2.66\tseconds=1";
      signIn(host, HOME, forger, "s3cret");
      botnet(host, forger);
      signIn(host, HOME, "alice", "s3cret");
      Repeat.times(3, () -> signIn(host, HOME, "alice", "wrong-old-one"));
      Repeat.times(3, () -> guess(host, HOME, "alice"));
      for (int i = 0; i < 31; i++) {
        guess(host, "10.0.0.5", "user" + i, "X-Forwarded-For 198.18." + i + ".1");
      }
      Repeat.times(3, () -> guess(host, HOTEL, "bob"));
      assertThat(why(HOME, "alice")).contains("(repeat, ", "alice from 192.0.2.0/24 (place, ");
      assertThat(why("198.18.1.1", "carol")).contains("weir unlock proxy:10.0.0.5");

      String log = host.exit().err();
      assertThat(log).contains("=account-wait", "=repeat-wait", "=place-wait", "=proxy-wait");
      assertThat(Fail2ban.bans(log)).containsOnly(HOTEL);
    }
  }

  @Test
  void noCredentialShowsAndANameOnlyOnceItHasSignedIn() {
    try (SmallHost host = start("log: { format: 'json' }")) {
      // Someone types a password into the name field, again and again and from everywhere.
      String typo = "s3cret-as-name";
      Repeat.times(3, () -> signIn(host, HOTEL, typo, "wrong-s3cret"));
      Repeat.times(2, () -> botnet(host, typo));
      signIn(host, HOME, "alice\033[2J", "s3cret");
      botnet(host, "alice\033[2J");

      String text = operator.run("status").out();
      assertThat(text).contains("Under attack: 2 accounts", "account#", "alice[2j");
      String shown =
          text
              + operator.status()
              + why(HOTEL, typo)
              + metrics(host)
              + operator.run("unlock", "--account", typo).requireSuccess().output();
      String log = host.exit().err();
      assertThat(shown + log).doesNotContain("s3cret", "\033");
      List<JsonNode> events =
          log.lines().map(Operator::parse).filter(line -> line.has("event")).toList();
      assertThat(events.stream().map(line -> line.get("rule").asText()))
          .contains("account-new", "account-suspect", "repeat");
      assertThat(events)
          .filteredOn(line -> line.has("account"))
          .isNotEmpty()
          .allSatisfy(
              line -> {
                assertThat(line.get("event").asText()).isEqualTo("account-wait");
                assertThat(line.get("account").asText()).startsWith("alice");
                assertThat(line.has("caller")).isFalse();
              });
    }
  }

  @Test
  void shadowModePredictsRefusalsAndWaits() {
    try (SmallHost host = start("mode: 'shadow'")) {
      signIn(host, HOME, "alice", "s3cret");
      botnet(host, "alice");
      Repeat.times(5, () -> host.ask("hold " + HOTEL));

      assertThat(operator.run("status").out())
          .contains(
              "auth/users would refuse 2 by account-new.",
              "auth/shared-secret would make 2 attempts wait for a permit.");
      assertThat(metrics(host))
          .contains(
              "weir_waits_total{limit=\"auth\",outcome=\"would_wait\",scope=\"shared-secret\"} 2.0");
      assertThat(why(HOTEL, "alice")).contains("would be refused for");
      assertThat(host.ask("release")).isEqualTo("[in, in, in, in, in]");
    }
  }

  @Test
  void warningsAboutProxiesStandUntilTheirLineOfConfigIsAdded() {
    try (SmallHost host = start("")) {
      String viaEdge = "X-Forwarded-For " + HOTEL + " CF-Connecting-IP " + HOME;
      guess(host, "10.0.0.5", "alice", viaEdge);
      guess(host, "203.0.113.7", "alice", viaEdge);
      Repeat.times(3, () -> guess(host, "127.0.0.1", "user" + guesses));

      assertThat(operator.run("status", "--check").requireSuccess().out())
          .containsPattern("Warning: 10.0.0.5 .* probation.*trustedProxies: \\[\"10.0.0.5\"]")
          .containsPattern("Warning: Forwarding headers from 203.0.113.7 ")
          .containsPattern("Warning: The caller " + HOTEL + " may be a CDN's edge")
          .containsPattern("Warning: .* came from loopback.*exemptLoopback");
      assertThat(metrics(host)).doesNotContain("10.0.0.5");

      String mended =
          SmallHost.config("", SmallHost.SIGN_IN)
              .replace("gateway: {", "gateway: { trustedProxies: ['10.0.0.5', '" + HOTEL + "'],")
              .replace("maxAttempts: 3", "maxAttempts: 3, exemptLoopback: false");
      operator.save(mended, host.process, "reloaded");
      guess(host, "10.0.0.5", "alice", viaEdge.replace(HOTEL, HOME + "," + HOTEL));
      assertThat(operator.status().get("warnings")).isEmpty();
    }
  }

  private SmallHost start(String keys) {
    operator.save(SmallHost.config("metrics: { port: 0 }, " + keys, SmallHost.SIGN_IN));
    return new SmallHost(operator.protect(SmallHost.jvm()));
  }

  /** Five addresses guess once each; they are new only for an account's first round. */
  private List<String> botnet(SmallHost host, String account) {
    return IntStream.range(0, 5)
        .mapToObj(i -> guess(host, "2001:db8:" + account.length() + i + "::1", account))
        .toList();
  }

  private String guess(SmallHost host, String peer, String account, String... headers) {
    return signIn(
        host, peer, account, "wrong-s3cret-" + guesses++ + " " + String.join(" ", headers));
  }

  private static String signIn(SmallHost host, String peer, String account, String password) {
    return host.ask(String.join(" ", "signIn", peer, account, password));
  }

  private String why(String address, String account) {
    return operator.run("why", address, "--account", account).requireSuccess().out();
  }

  private static String metrics(SmallHost host) {
    return Http.at(host.metricsPort()).get("/metrics").body();
  }
}
