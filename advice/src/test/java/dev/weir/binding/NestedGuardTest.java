package dev.weir.binding;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.weir.caller.CallerId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Guarded gates inside each other, at a lockout of three failures. */
class NestedGuardTest {
  private static final String GUARDED = Rig.GATE + ", credential: '$2'";
  private static final String ACCOUNTLESS =
      "limit: 'three', address: '$0', credential: '$2', wrong: 'result == false', right: 'result == true'";
  private static final String OTHER = "198.51.100.9";

  private final AtomicInteger checked = new AtomicInteger();

  private Object wrong() {
    checked.incrementAndGet();
    return false;
  }

  private Object pending(List<CompletableFuture<Object>> all) {
    checked.incrementAndGet();
    all.add(new CompletableFuture<>());
    return all.get(all.size() - 1);
  }

  @Test
  void aLoginOfOnesOwnBuysNoGuessesAtAnInnerGatesAccount() {
    Rig rig = new Rig("check " + GUARDED, "inner " + Rig.GATE);
    for (int i = 0; i < 100; i++) {
      String guess = "guess" + i;
      rig.call("check", Rig.PEER, "mallory", "own", () -> true);
      rig.call(
          "check",
          Rig.PEER,
          "mallory",
          "own",
          () -> rig.nested("inner", "bob", guess, this::wrong));
    }
    assertEquals(3, checked.get());
  }

  @Test
  void aRightPasswordInsideAWrongSecondFactorClearsNothing() {
    Rig rig = new Rig("check " + Rig.GATE, "inner " + GUARDED);
    Supplier<Object> passwordAndCode =
        () -> rig.nested("inner", "bob", "stolen", () -> true).equals(true) && (boolean) wrong();

    for (int i = 0; i < 100; i++) {
      rig.call("check", "bob", passwordAndCode);
    }

    assertEquals(3, checked.get());
    assertFalse(rig.lockout().admin().explain(CallerId.parse(Rig.PEER), "bob").familiar());
  }

  @Test
  void aTokenThatOnlyTheInnerGateSeesCountsOnceHoweverOftenItIsSent() {
    String token = Rig.GATE + ", guessable: false, credential: ";
    Rig rig = new Rig("check " + token + "'null'", "inner " + token + "'$2'");
    for (String sent : List.of("old", "old", "old", "other", "third", "fourth")) {
      rig.call("check", Rig.PEER, null, null, () -> rig.nested("inner", null, sent, this::wrong));
    }
    assertEquals(5, checked.get(), "only the fourth different token is refused");
  }

  @Test
  void parallelCodesBehindOnePasswordTakeAPermitEach() {
    Rig rig =
        new Rig("check " + GUARDED + ", wait: false", "later " + Rig.GATE + ", credential: 'null'");
    List<CompletableFuture<Object>> all = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      String code = "code" + i;
      Supplier<?> body = () -> rig.nested("later", "bob", code, () -> pending(all));
      rig.call("check", Rig.PEER, "bob", "stolen", body);
    }
    assertTrue(checked.get() <= 3, "checked " + checked);
  }

  @Test
  void parallelGuessesAtASecondAccountTakeAPermitEach() {
    Rig rig = new Rig("check " + GUARDED + ", wait: false", "later " + GUARDED);
    List<CompletableFuture<Object>> all = new ArrayList<>();
    rig.call("check", OTHER, "bob", "right", () -> true);
    for (int i = 0; i < 100; i++) {
      String guess = "guess" + i;
      Supplier<?> body = () -> rig.nested("later", "bob", guess, () -> pending(all));
      rig.call("check", Rig.PEER, "client", "secret", body);
    }
    assertTrue(checked.get() <= 3, "checked " + checked);
  }

  @Test
  void aPostponedInnerGateLeavesTheThreadsNextCallerAlone() {
    Rig rig =
        new Rig(
            "check limit: 'three', address: '$0', wrong: 'result == false'", "later " + GUARDED);
    List<CompletableFuture<Object>> all = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      String password = "p" + i;
      rig.call("check", null, () -> rig.nested("later", "bob", password, () -> pending(all)));
    }
    assertEquals(2, checked.get(), "the third is postponed");
    Supplier<?> whileItsTurnComes =
        () -> {
          all.get(0).complete(null);
          rig.pass(1);
          return true;
        };
    rig.call("check", OTHER, null, null, whileItsTurnComes);
    all.forEach(each -> each.complete(null));
    rig.pass(3_600_000);
    assertFalse(
        rig.lockout().admin().unlock(CallerId.parse(OTHER)), "a bystander's permit is still out");
  }

  @Test
  void anAccountThatOnlyTheOuterGateNamesIsGuarded() {
    Rig rig = new Rig("check " + Rig.GATE, "inner " + ACCOUNTLESS);
    rig.call("check", OTHER, "Bob", null, () -> rig.nested("inner", null, "right", () -> true));

    for (int i = 0; i < 100; i++) {
      String guess = "guess" + i;
      rig.call(
          "check",
          "198.18.0." + i,
          "Bob",
          null,
          () -> rig.nested("inner", null, guess, this::wrong));
    }

    assertEquals(3, checked.get());
    assertTrue(rig.lockout().admin().explain(CallerId.parse(OTHER), "Bob").familiar());
  }

  @Test
  void aRightCodeTakesBackItsTyposThoughOnlyTheOuterGateNamesTheAccount() {
    Rig rig = new Rig("check " + GUARDED, "inner code: true, " + ACCOUNTLESS);
    for (int i = 0; i < 20; i++) {
      for (boolean right : List.of(false, true)) {
        Supplier<?> code = () -> rig.nested("inner", null, "123456", () -> right);
        assertEquals(right, rig.call("check", Rig.PEER, "user" + i, "right", code));
      }
    }
  }

  @Test
  void parallelPasswordsBehindOneTokenTakeAPermitEach() {
    Rig rig =
        new Rig(
            "check limit: 'three', address: '$0', credential: '$2', guessable: false",
            "later " + Rig.GATE);
    List<CompletableFuture<Object>> all = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      String guess = "guess" + i;
      Supplier<?> body = () -> rig.nested("later", "bob", guess, () -> pending(all));
      rig.call("check", Rig.PEER, null, "token", body);
    }
    assertEquals(3, checked.get());
  }

  @Test
  void aPasswordThatOnlyAReportSeesMakesItsOwnAccountsPlaceFamiliar() {
    Rig rig =
        new Rig(
            "check " + Rig.GATE,
            "tell limit: 'three', gate: false, credential: '$2', right: 'true'");

    rig.call("check", "bob", () -> rig.nested("tell", null, "right", () -> true));

    assertTrue(rig.lockout().admin().explain(CallerId.parse(Rig.PEER), "bob").familiar());
  }

  @ParameterizedTest
  @CsvSource({"bob, same", "bob, other", "Bob, same", "carol, other"})
  void aWrongPasswordThatTwoGatesSeeCountsOnce(String account, String password) {
    Rig rig = new Rig("check " + GUARDED, "inner " + GUARDED);

    rig.call(
        "check",
        Rig.PEER,
        "bob",
        "same",
        () -> rig.nested("inner", account, password, this::wrong));

    assertEquals(1, rig.lockout().figures().strangersVerdicts().get("wrong"));
    assertEquals(
        account.equals("bob") && password.equals("same") ? 1 : 2,
        rig.lockout().status().admitted());
  }

  @Test
  void theStoresOwnNameBecomesFamiliarWithTheTypedOne() {
    Rig rig = new Rig("check " + GUARDED, "inner " + GUARDED);

    rig.call(
        "check",
        Rig.PEER,
        "bob@example.org",
        "right",
        () -> rig.nested("inner", "bob", "right", () -> true));

    for (String name : List.of("bob", "bob@example.org")) {
      assertTrue(rig.lockout().admin().explain(CallerId.parse(Rig.PEER), name).familiar());
    }
    assertEquals(1, rig.lockout().figures().strangersVerdicts().get("right"));
  }

  @Test
  void aGateWithNoVerdictOfItsOwnHoldsNoPermitWhileTheRequestIsServed() {
    Rig rig = new Rig("check limit: 'three', address: '$0'", "inner " + GUARDED);
    Supplier<?> request =
        () -> {
          rig.nested("inner", "bob", "right", () -> true);
          return rig.lockout().admin().explain(CallerId.parse(Rig.PEER), "bob").familiar();
        };

    assertEquals(true, rig.call("check", null, request));
  }

  @Test
  void theLastPermitServesAGateAndTheChecksInsideItUntilOneFails() {
    Rig rig = new Rig("check " + Rig.GATE, "inner wait: false, " + GUARDED);
    List.of(1, 2).forEach(i -> rig.call("check", null, () -> false));

    rig.call(
        "check",
        null,
        () -> {
          rig.nested("inner", "bob", "outage", () -> null);
          rig.nested("inner", "bob", "first", this::wrong);
          return rig.nested("inner", "bob", "second", this::wrong);
        });

    assertEquals(1, checked.get());
  }
}
