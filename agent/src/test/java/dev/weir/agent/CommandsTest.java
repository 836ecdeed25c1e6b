package dev.weir.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.agent.cluster.Logins;
import dev.weir.agent.control.Reply;
import dev.weir.agent.control.Request;
import dev.weir.agent.control.Request.Verb;
import dev.weir.agent.status.Reloads;
import dev.weir.agent.status.Status;
import dev.weir.caller.Caller;
import dev.weir.caller.HeaderReader;
import dev.weir.config.ConfigReader;
import dev.weir.config.Mode;
import dev.weir.limit.lockout.Login;
import dev.weir.limit.lockout.Verdict;
import dev.weir.policy.BudgetLimit;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.helpers.NOPLogger;

/** What the commands answer and do, on real limits whose clock stands still. */
class CommandsTest {
  private static final String CONFIG =
      """
      { allow: ['192.0.2.5', '192.0.2.0/25'],
        limits: { api: { kind: 'budget', per: ['user'], maxCalls: 1, windowMs: 60000,
                         overrides: { barred: 0 } } },
        bindings: [
          { method: 'a.Host#login', limit: 'auth', address: '$0', wrong: '!result' },
          { method: 'a.Host#call', limit: 'api', user: '$0' },
        ] }
      """;

  private static final Status QUIET =
      new Status(
          1,
          0,
          "",
          Mode.ENFORCE,
          null,
          new Reloads(0, 0, null),
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          Map.of(),
          null,
          null,
          0,
          0,
          0);

  private final Limits limits = new Limits(() -> 0, () -> 42, NOPLogger.NOP_LOGGER);
  private LockoutLimit auth;

  @BeforeEach
  void configure(@TempDir Path folder) throws IOException {
    limits.configure(ConfigReader.read(Files.writeString(folder.resolve("weir.json"), CONFIG)));
    auth = limits.all(LockoutLimit.class).get(0);
  }

  @Test
  void trustInsideABlockFailsAndNamesTheBlock() {
    done(Verb.BLOCK, "203.0.113.0/25\n3600");

    Reply reply = run(Verb.TRUST, "203.0.113.7\nalice");

    assertThat(reply.code()).isEqualTo(Reply.FAILED);
    assertThat(reply.text()).contains("a block wins", "weir unlock 203.0.113.0/25");
    assertThat(done(Verb.STATUS, "10")).doesNotContain("TRUSTED");
    assertThat(done(Verb.TRUST, "203.0.113.200\nalice")).contains("is now familiar");
  }

  @Test
  void trustDoubtsANameThatHasNoPlaceAsItIsSpelt() {
    assertThat(done(Verb.TRUST, "203.0.113.7\nalice")).contains("Check its spelling");

    assertThat(done(Verb.TRUST, "198.51.100.7\nalice")).doesNotContain("spelling");
    assertThat(done(Verb.TRUST, "198.51.100.7\nAlice")).contains("Check its spelling");
  }

  @Test
  void blockOfWhatIsAllowedFailsAndOfMoreNamesTheException() {
    for (String allowed : List.of("192.0.2.7", "192.0.2.0/26")) {
      assertThat(run(Verb.BLOCK, allowed + "\n60"))
          .isEqualTo(
              new Reply(Reply.FAILED, "allow wins over a block. Take 192.0.2.0/25 out of it."));
    }
    assertThat(limits.watchlist().blocks()).isEmpty();

    assertThat(done(Verb.BLOCK, "192.0.2.0/24\n60"))
        .contains("192.0.2.0/24 is blocked for 1m 0s.", "allow wins for 192.0.2.0/25");
    assertThat(signIn("192.0.2.200")).isPositive();
    assertThat(signIn("192.0.2.7")).isZero();
    done(Verb.TRUST, "192.0.2.7\nalice");
  }

  @Test
  void whyOfAKeyGivesItsUseOrSaysThatNothingIsKnown() {
    assertThat(done(Verb.WHY, "s3cret")).startsWith("Nothing is known").doesNotContain("s3cret");
    spend("s3cret");
    assertThat(done(Verb.WHY, "s3cret")).endsWith("has used 1 of 1, and resets in 1m 0s.");
    assertThat(run(Verb.WHY, "s3cret\nalice").code()).isEqualTo(Reply.USAGE);
  }

  @Test
  void whyOfAKeyThatMayMakeNoCallGivesItsRefusals() {
    assertThat(spend("barred")).isPositive();
    spend("barred");

    assertThat(done(Verb.WHY, "barred")).matches("api: has refused 2 calls of key:\\w+\\.");
    assertThat(done(Verb.WHY, "other")).startsWith("Nothing is known");
  }

  @Test
  void whyOfALockedAddressAlsoGivesTheWaitThatItsUnlockWouldLeave() {
    guessFromManyNetworks("bob");
    lockOut("203.0.113.7");

    assertThat(done(Verb.WHY, "203.0.113.7\nbob"))
        .contains("203.0.113.7 (burst, ", "bob (account-new, ", "weir trust --account");

    done(Verb.TRUST, "203.0.113.7\nbob");
    assertThat(done(Verb.WHY, "203.0.113.7\nbob")).doesNotContain("account-new");
  }

  @Test
  void whyOfAnAddressAloneNamesTheWaitingAccountThatRefusedIt() {
    guessFromManyNetworks("bob");
    assertThat(signIn("203.0.113.7")).isPositive();

    assertThat(done(Verb.WHY, "203.0.113.7"))
        .contains("not locked out", "bob (account-new, ", "weir trust --account");
    assertThat(done(Verb.WHY, "203.0.113.8")).doesNotContain("bob");
  }

  @Test
  void whyOfARangeListsTheWaitsInIt() {
    List.of("203.0.113.7", "203.0.112.9", "198.51.100.1").forEach(this::lockOut);

    assertThat(done(Verb.WHY, "203.0.112.0/22"))
        .contains(
            "the range has 2 waits now.",
            "  203.0.113.7 (burst, 5m 0s): too many failures",
            "  203.0.112.9 (burst, 5m 0s): too many failures",
            "weir unlock 203.0.112.0/22")
        .doesNotContain("198.51.100.1");
    assertThat(done(Verb.WHY, "203.0.116.0/22"))
        .isEqualTo("No limit has refused this range lately.");
  }

  @Test
  void unlockAllRefillsBudgetsOnlyIfAsked() {
    spend("alice");
    lockOut("203.0.113.7");

    assertThat(done(Verb.UNLOCK_ALL, ""))
        .isEqualTo("Cleared every count but the budgets. Lockouts ended: 1.");
    assertThat(signIn("203.0.113.7")).isZero();
    assertThat(spend("alice")).isPositive();

    assertThat(done(Verb.UNLOCK_ALL, "budgets")).startsWith("Cleared every count.");
    assertThat(spend("alice")).isZero();
  }

  @Test
  void unreadableLoginsAreShownAndUnlockedAsSuch() {
    for (int i = 0; i < 10; i++) {
      Logins.wrongCode(auth, "198.18." + i + ".1", Login.UNREADABLE);
    }
    assertThat(Logins.wrongCode(auth, "198.19.0.1", Login.UNREADABLE)).isPositive();

    assertThat(done(Verb.STATUS, "10"))
        .containsPattern("\nunreadable-logins .* logins that Weir could not read")
        .doesNotContain("one-time", "account#");
    done(Verb.TRUST, "203.0.113.7\nalice");
    assertThat(done(Verb.WHY, "203.0.113.7\nalice"))
        .contains("logins that Weir could not read", "weir unlock unreadable-logins")
        .contains("this spelling of its name alone");
    done(Verb.UNLOCK, "unreadable-logins");
    assertThat(Logins.wrongCode(auth, "198.19.0.1", Login.UNREADABLE)).isZero();
  }

  private void guessFromManyNetworks(String account) {
    Logins.attempt(auth, "198.51.100.200", account, "right", Verdict.RIGHT);
    for (int i = 0; i < 10; i++) {
      Logins.attempt(auth, "198.18." + i + ".1", account, "guess" + i, Verdict.WRONG);
    }
  }

  private void lockOut(String address) {
    for (int i = 0; i < 10; i++) {
      Logins.attempt(auth, address, null, null, Verdict.WRONG);
    }
  }

  private long signIn(String address) {
    return Logins.attempt(auth, address, "bob", "right", Verdict.RIGHT);
  }

  private long spend(String user) {
    BudgetLimit api = limits.all(BudgetLimit.class).get(0);
    Caller caller = new Caller();
    long key = api.keys().key(caller, null, null, null, user, HeaderReader.NONE, null);
    long wait = api.spend(key, user);
    return wait > 0 && api.refuses(key, caller, null, null, user, HeaderReader.NONE, null)
        ? wait
        : 0;
  }

  private Reply run(Verb verb, String subject) {
    return new Commands(limits, () -> QUIET, () -> {}, () -> {}, NOPLogger.NOP_LOGGER)
        .run(new Request(verb, subject));
  }

  private String done(Verb verb, String subject) {
    Reply reply = run(verb, subject);
    assertThat(reply.code()).as(reply.text()).isEqualTo(Reply.DONE);
    return reply.text();
  }
}
