package dev.weir.http;

import dev.weir.caller.HeaderReader;
import dev.weir.config.Hook.Step;
import dev.weir.config.Term;
import dev.weir.http.fields.Fields;
import dev.weir.limit.lockout.Lockout;
import dev.weir.limit.lockout.Verdict;
import dev.weir.policy.Attempt;
import dev.weir.policy.LockoutLimit;
import dev.weir.policy.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts a request on a login's route to the guard, and takes the verdict from its response. It is an
 * attempt at each account that it may name, and only the first of those counts for its caller.
 */
final class LoginRequest implements Feature {
  private enum Stage {
    NEW,
    /** It waits for a permit, with its call put off. */
    QUEUED,
    /** Its wait is over, and its call is about to be made again. */
    DECIDED,
    /** The application has it. */
    CHECKING,
    /** It has no attempt open. */
    OVER
  }

  private final List<LoginRoute> routes;
  private final Exchange exchange;
  private final LoginRoute.Page page;

  /** Whether its method and spelling are the routes' own. */
  private final boolean isPlain;

  /** One for each route, once the body has been held. */
  private final List<Fields> fields = new ArrayList<>(1);

  private final List<SentLogin> sent = new ArrayList<>(1);
  private final List<Attempt> attempts = new ArrayList<>(1);
  private volatile Stage stage = Stage.NEW;
  private volatile boolean awaitsUser;

  /** Why a response that looks right would prove nothing, or null. */
  private @Nullable String doubt;

  /** Zero if the guard has admitted it. */
  private long waitNanos;

  /**
   * @param claiming the logins that it may be for
   */
  LoginRequest(List<LoginRoute> claiming, Exchange exchange, HostCall call) {
    this.exchange = exchange;
    List<LoginRoute> plain = new ArrayList<>(claiming);
    plain.removeIf(route -> !route.isPlain(call));
    isPlain = !plain.isEmpty();
    routes = isPlain ? plain : claiming;
    page = new LoginRoute.Page(call.text(Term.METHOD), String.valueOf(call.text(Term.PATH)));
    for (LoginRoute route : routes) {
      awaitsUser = awaitsUser || route.isLate;
      exchange.readsSession |= route.isLate && !route.config.isForUser();
      if (!route.fields.isEmpty()) {
        exchange.wantBody(call);
      }
      if (route.readsBody()) {
        exchange.content.want();
      }
    }
  }

  @Override
  public @Nullable Refusal admit(HostCall call) {
    if (stage != Stage.NEW) {
      return stage == Stage.DECIDED ? proceed(call) : null;
    }
    stage = Stage.OVER;
    routes.forEach(route -> fields.add(Values.fieldsOf(route.fields, exchange.body, call)));
    return begin(/* isLate= */ false, null, call);
  }

  @Override
  public boolean awaitsUser() {
    return awaitsUser && stage != Stage.NEW;
  }

  @Override
  public @Nullable Refusal admitUser(@Nullable String user, HostCall call) {
    awaitsUser = false;
    endAll(Verdict.NEUTRAL);
    routes.forEach(LoginRoute::noteHandler);
    return begin(/* isLate= */ true, user, call);
  }

  private @Nullable Refusal begin(boolean isLate, @Nullable String user, HostCall call) {
    sent.clear();
    for (int i = 0; i < routes.size(); i++) {
      LoginRoute route = routes.get(i);
      Values values = new Values(call, route.config.route(), fields.get(i));
      SentLogin login =
          isLate || route.isDueEarly() ? SentLogin.read(route, values, user, call) : null;
      if (login != null) {
        sent.add(login);
      }
    }
    if (call.isBroken() || !describe(call)) {
      return null;
    }
    for (int i = 1; i < attempts.size(); i++) {
      waitNanos = attempts.get(i).limit().begin(attempts.get(i), /* mayWait= */ false);
      if (waitNanos != 0) {
        return proceed(call);
      }
    }
    Attempt first = attempts.get(0);
    LockoutLimit limit = first.limit();
    waitNanos = limit.begin(first, /* mayWait= */ true);
    if (waitNanos == Lockout.BUSY && call.isAt(Step.BODY) && call.has(Term.AWAIT_TURN)) {
      stage = Stage.QUEUED;
      if (call.putOff(
          limit.whenDecided(first, exchange.traffic.background).thenAccept(this::decided))) {
        return null;
      }
      waitNanos = Lockout.BUSY_WAIT_NANOS;
    } else if (waitNanos == Lockout.BUSY) {
      waitNanos = call.holds(Term.MAY_BLOCK) ? limit.await(first) : limit.refuseBusy(first);
    }
    return proceed(call);
  }

  /** Makes the attempts, and tells whether there are any. */
  private boolean describe(HostCall call) {
    attempts.clear();
    doubt = null;
    List<List<?>> named = new ArrayList<>();
    for (SentLogin login : sent) {
      doubt = doubt != null ? doubt : login.doubt();
      for (int i = 0; i < Math.max(1, login.accounts().size()); i++) {
        String account = login.accounts().isEmpty() ? null : login.accounts().get(i);
        List<?> key = Arrays.asList(login.route().limit, login.route().config.code(), account);
        if (!named.contains(key)) {
          named.add(key);
          describe(login, account, call);
        }
      }
    }
    doubt = doubt == null && attempts.size() > 1 ? "several logins at once" : doubt;
    if (doubt != null) {
      attempts.forEach(Attempt::markAmbiguous);
    }
    doubt = doubt == null && !isPlain ? "another method or spelling than the route's" : doubt;
    return !attempts.isEmpty();
  }

  private void describe(SentLogin login, @Nullable String account, HostCall call) {
    LockoutLimit limit = login.route().limit;
    Attempt attempt = limit.newAttempt();
    boolean hasCaller = attempts.isEmpty() || account == null;
    limit.identify(
        attempt,
        login.route().options(login.isUnreadable()),
        hasCaller ? call.get(Term.PEER) : null,
        hasCaller ? call : HeaderReader.NONE,
        null);
    if (limit.describe(attempt, account, login.credential())) {
      call.identifyBrowser(attempt);
      attempts.add(attempt);
    }
  }

  private synchronized void decided(long wait) {
    if (stage == Stage.QUEUED) {
      waitNanos = wait;
      stage = Stage.DECIDED;
    } else {
      endAll(Verdict.NEUTRAL);
    }
  }

  private synchronized @Nullable Refusal proceed(HostCall call) {
    Attempt first = attempts.get(0);
    if (waitNanos != 0) {
      endAll(Verdict.NEUTRAL);
      return first.limit().refusal(waitNanos);
    }
    stage = Stage.CHECKING;
    call.runInside(first.limit(), first);
    return null;
  }

  /** Null unless the application has the login. */
  @Nullable Attempt attempt() {
    return stage == Stage.CHECKING ? attempts.get(0) : null;
  }

  /** Of several entries that it may be for, any that finds it wrong is believed. */
  @Override
  public synchronized void judge(Response response) {
    routes.forEach(route -> route.notePage(page, response));
    if (stage != Stage.CHECKING) {
      return;
    }
    // A framework that notices a hang-up may stop, and leave the status at 200.
    String reason = response.hasGone() ? "a client that had gone" : doubt;
    Verdict verdict = Verdict.NEUTRAL;
    for (SentLogin login : sent) {
      LoginRoute route = login.route();
      Verdict own = route.judge(response, reason != null ? reason : route.doubtOf(page));
      route.noteAccount(!login.accounts().isEmpty(), own);
      verdict = verdict == Verdict.WRONG || own == Verdict.NEUTRAL ? verdict : own;
    }
    endAll(response.call().isBroken() ? Verdict.NEUTRAL : verdict);
  }

  @Override
  public synchronized void end() {
    if (stage == Stage.CHECKING) {
      attempts.forEach(Attempt::cancel);
      stage = Stage.OVER;
    } else if (stage != Stage.OVER) {
      // The application has never seen it, so a client that left the queue has guessed nothing.
      endAll(Verdict.NEUTRAL);
    }
  }

  private synchronized void endAll(Verdict verdict) {
    stage = Stage.OVER;
    attempts.forEach(attempt -> attempt.end(attempt.claimed(), verdict));
  }
}
