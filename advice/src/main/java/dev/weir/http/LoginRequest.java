package dev.weir.http;

import static dev.weir.http.fields.UnreadableException.require;

import dev.weir.config.Hook.Step;
import dev.weir.config.LoginConfig;
import dev.weir.config.Term;
import dev.weir.expression.BasicHeader;
import dev.weir.http.fields.Fields;
import dev.weir.http.fields.UnreadableException;
import dev.weir.limit.lockout.Lockout;
import dev.weir.limit.lockout.Login;
import dev.weir.limit.lockout.Verdict;
import dev.weir.policy.Attempt;
import dev.weir.policy.LockoutLimit;
import dev.weir.policy.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Puts a request on a login's route to the guard, and takes the verdict from its response. */
final class LoginRequest implements Feature {
  private enum Stage {
    NEW,
    /** It waits for a permit, with its call put off. */
    QUEUED,
    /** Its wait is over, and its call is about to be made again. */
    DECIDED,
    /** The application has it. */
    CHECKING,
    OVER
  }

  private final LoginRoute route;
  private final LockoutLimit limit;
  private final Attempt attempt;
  private final BodyStart body;
  private final Executor background;

  /** Whether it has a Basic header that one of the logins on its path would read. */
  private final boolean hasBasic;

  /** Whether the server may take it for another login, whose failures this one's rule may miss. */
  private final boolean isDisguised;

  /** Why a response that looks right would prove nothing, or null. */
  private @Nullable String doubt;

  private @Nullable Object account;
  private @Nullable Object credential;
  private volatile Stage stage = Stage.NEW;

  /** Zero if the guard has admitted it. */
  private long waitNanos;

  /**
   * @param routes those that it may be for, the likeliest first
   */
  LoginRequest(List<LoginRoute> routes, Exchange exchange, HostCall call, Executor background) {
    this.background = background;
    route = routes.get(0);
    limit = route.limit;
    body = exchange.body;
    attempt = limit.newAttempt();
    limit.identify(attempt, route.options, call.get(Term.PEER), call, null);
    hasBasic =
        routes.stream().anyMatch(each -> each.config.isBasic())
            && call.header("Authorization") != null;
    doubt = route.isPlain(call) ? null : "another method or spelling than the route's";
    isDisguised = doubt != null && routes.size() > 1;
    String encoding = Objects.requireNonNullElse(call.header("Content-Encoding"), "identity");
    if (route.readsFields() && encoding.equalsIgnoreCase("identity")) {
      body.want();
    }
    if (route.readsBody()) {
      exchange.content.want();
    }
  }

  @Override
  public @Nullable Refusal admit(HostCall call) {
    if (stage == Stage.DECIDED) {
      return proceed(call);
    } else if (stage != Stage.NEW || route.config.isForUser()) {
      return null;
    }
    stage = Stage.OVER;
    try {
      if (!read(route.config, call)) {
        return null;
      }
    } catch (UnreadableException e) {
      account = Login.UNREADABLE;
      credential = null;
      doubt = "a request that Weir cannot read: " + e.getMessage();
    }
    return call.isBroken() ? null : begin(call);
  }

  /** Finds the account and the credential, and tells whether the request is a login at all. */
  private boolean read(LoginConfig config, HostCall call) throws UnreadableException {
    if (hasBasic) {
      String basic = String.valueOf(call.header("Authorization"));
      require(config.isBasic() && !basic.contains("\n"), "a Basic header beside another login");
      account = BasicHeader.user(basic);
      credential = BasicHeader.password(basic);
      require(account != null && !account.equals(":"), "a malformed Basic header");
      return true;
    }
    require(body.isWhole(), "a body that is compressed, or larger than 64 KiB");
    String query = Objects.requireNonNullElse(call.text(Term.QUERY), "");
    String type = Objects.requireNonNullElse(call.header("Content-Type"), "");
    Map<String, String> found = Fields.read(route.fields, query, type, body.toArray());
    String name = found.get(config.account());
    account = name;
    credential = found.get(config.credential());
    // Many handlers take any method, but most such requests only ask for the login's page.
    if (credential == null && !route.hasMethod(call)) {
      return false;
    }
    require(found.size() == route.fields.size(), "a field is missing");
    // A server may cut a name off at a control character.
    require(
        name == null || name.chars().noneMatch(c -> c < ' ' || c == 0x7f),
        "a control character in the account");
    return true;
  }

  @Override
  public boolean awaitsUser() {
    return stage == Stage.NEW && route.config.isForUser();
  }

  @Override
  public @Nullable Refusal admitUser(@Nullable String user, HostCall call) {
    stage = Stage.OVER;
    account = user == null ? Login.UNREADABLE : user;
    doubt = user == null ? "no user whom the server had authenticated" : doubt;
    return begin(call);
  }

  private @Nullable Refusal begin(HostCall call) {
    boolean isAttempt = limit.describe(attempt, account, credential);
    credential = null;
    if (!isAttempt) {
      return null;
    }
    waitNanos = limit.begin(attempt, /* mayWait= */ true);
    if (waitNanos == Lockout.BUSY) {
      if (call.isAt(Step.BODY) && call.has(Term.AWAIT_TURN)) {
        return queue(call);
      }
      waitNanos = call.holds(Term.MAY_BLOCK) ? limit.await(attempt) : limit.refuseBusy(attempt);
    }
    return proceed(call);
  }

  private @Nullable Refusal queue(HostCall call) {
    stage = Stage.QUEUED;
    if (call.putOff(limit.whenDecided(attempt, background).thenAccept(this::decided))) {
      return null;
    }
    end();
    return limit.refusal(Lockout.BUSY_WAIT_NANOS);
  }

  private synchronized void decided(long wait) {
    boolean hasEnded = stage == Stage.OVER;
    waitNanos = wait;
    stage = Stage.DECIDED;
    if (hasEnded) {
      end();
    }
  }

  private synchronized @Nullable Refusal proceed(HostCall call) {
    if (waitNanos != 0) {
      stage = Stage.OVER;
      return limit.refusal(waitNanos);
    }
    stage = Stage.CHECKING;
    call.runInside(limit, attempt);
    return null;
  }

  @Override
  public synchronized void judge(Response response) {
    if (stage == Stage.CHECKING) {
      stage = Stage.OVER;
      // A framework that notices a hang-up may stop, and leave the status at 200.
      Verdict verdict =
          route.judge(response, response.hasGone() ? "a client that had gone" : doubt);
      verdict = isDisguised ? Verdict.WRONG : verdict;
      attempt.end(attempt.claimed(), response.call().isBroken() ? Verdict.NEUTRAL : verdict);
    }
  }

  @Override
  public synchronized void end() {
    if (stage == Stage.CHECKING) {
      attempt.cancel();
    } else if (stage == Stage.DECIDED) {
      // The application has never seen it, so a client that left the queue has guessed nothing.
      attempt.end(attempt.claimed(), Verdict.NEUTRAL);
    }
    stage = Stage.OVER;
  }
}
