package dev.weir.bench.contender;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToLongFunction;

/**
 * Shows that a contender does its jobs, so that no figure is that of an unguarded call. Run it
 * after the measurement: refusals would change what the JIT compiler makes of the admitted path.
 */
public final class Proof {
  /** A caller that no measurement uses. */
  private static final int WITNESS = (1 << 28) - 8;

  /** Has the same device, so that only the address tells the two apart. */
  private static final int NEIGHBOUR = WITNESS - Callers.DEVICE_COUNT;

  /** That of Weir's {@code controlPlane}. */
  private static final int CONTROL_PLANE_CALLS = 30;

  /** A window that is not the caller's own may end in mid-proof, and admit its calls again. */
  private static final int SLACK = 3;

  /** More calls than any limit here admits, and too few failures to lock an IPv6 family. */
  private static final int PERSISTENCE = 64;

  private final Contender contender;
  private final Guard guard;
  private final Form form;

  private Proof(Contender contender, Guard guard, Form form) {
    this.contender = contender;
    this.guard = guard;
    this.form = form;
  }

  public static void check(Contender contender, Guard guard, Form form, Rules rules) {
    Proof proof = new Proof(contender, guard, form);
    switch (contender) {
      case WEIR_OFF, BARE -> proof.refusesNothing();
      case LIBRARIES -> proof.guardsAccounts();
      case BULKHEAD -> proof.capsConcurrency();
      case SENTINEL -> proof.spendsBudgets(rules);
      case BUCKET4J, RESILIENCE4J, FLOOR -> {
        proof.locksOut();
        proof.spendsBudgets(rules);
      }
      case WEIR -> {
        proof.locksOut();
        proof.guardsAccounts();
        proof.spendsBudgets(rules);
        proof.capsConcurrency();
        proof.coversOnlyWrites((Host) guard);
        proof.followsPlans((Host) guard);
      }
    }
  }

  private void refusesNothing() {
    admitsAll("wrong logins", callers -> guard.login(callers.wrongLogin(WITNESS)));
    admitsAll("keyed calls", callers -> guard.call(callers.write(WITNESS)));
  }

  private void locksOut() {
    admitsAll(
        "wrong logins between right ones",
        callers ->
            Math.max(
                guard.login(callers.wrongLogin(WITNESS)),
                guard.login(callers.rightLogin(WITNESS))));
    refusesAfter(
        Rules.MAX_ATTEMPTS, "wrong logins", callers -> guard.login(callers.wrongLogin(WITNESS)));
    refusesAfter(0, "locked logins", callers -> guard.login(callers.rightLogin(WITNESS)));
    admitsAll("a neighbour's logins", callers -> guard.login(callers.rightLogin(NEIGHBOUR)));
  }

  /** A botnet is stopped, a repeat is no guess, and the owner's place stays open. */
  private void guardsAccounts() {
    Request owner = new Callers(form, 0).rightSignIn(WITNESS);
    admitsAll("an owner's logins", callers -> guard.signIn(owner));
    Request stale = new Callers(form, 0).wrongSignIn(NEIGHBOUR).guessing(owner.account(), "old");
    guard.signIn(stale);
    guard.signIn(stale);
    AtomicInteger bot = new AtomicInteger(NEIGHBOUR);
    int left = Rules.MAX_ATTEMPTS - 1;
    ToLongFunction<Callers> guess =
        callers ->
            guard.signIn(
                callers.wrongSignIn(bot.decrementAndGet()).guessing(owner.account(), "guess"));
    require("a botnet's guesses", admitted(guess), left, left);
    admitsAll("an attacked owner's logins", callers -> guard.signIn(owner));
  }

  private void capsConcurrency() {
    Request request = new Callers(form, 0).rightLogin(WITNESS);
    int atOnce = Overlap.admitted(PERSISTENCE, number -> request, guard::export);
    require("calls at once", atOnce, Rules.MAX_CONCURRENT, Rules.MAX_CONCURRENT);
    admitsAll("calls in turn", callers -> guard.export(request));
  }

  private void spendsBudgets(Rules rules) {
    if (!rules.canBeSpent()) {
      return;
    }
    int maxCalls = rules.maxCalls();
    refusesAfter(maxCalls, "keyed calls", callers -> guard.call(callers.write(WITNESS)));
    refusesAfter(maxCalls, "calls next door", callers -> guard.call(callers.write(NEIGHBOUR)));
    refusesAfter(maxCalls, "shared calls", callers -> guard.shared(callers.write(WITNESS)));
  }

  private void coversOnlyWrites(Host host) {
    admitsAll("uncovered RPCs", callers -> host.dispatch(callers.read(WITNESS)));
    refusesAfter(CONTROL_PLANE_CALLS, "RPCs", callers -> host.dispatch(callers.write(WITNESS)));
  }

  private void followsPlans(Host host) {
    refusesAfter(1, "calls on trial", callers -> host.quota(callers.trialUser(WITNESS)));
  }

  private void admitsAll(String what, ToLongFunction<Callers> call) {
    require(what, admitted(call), PERSISTENCE, PERSISTENCE);
  }

  private void refusesAfter(int allowed, String what, ToLongFunction<Callers> call) {
    require(what, admitted(call), allowed, contender.isWoven() ? allowed : SLACK * allowed);
  }

  /** Each call comes from another port, which must not make it another caller. */
  private int admitted(ToLongFunction<Callers> call) {
    int count = 0;
    while (count < PERSISTENCE && call.applyAsLong(new Callers(form, 0, 1024 + count)) <= 0) {
      count++;
    }
    return count;
  }

  private void require(String what, int admitted, int least, int most) {
    if (admitted < least || admitted > most) {
      throw new IllegalStateException(
          "%s admitted %d %s from %s, not %d"
              .formatted(contender.title(), admitted, what, form, least));
    }
  }
}
