package dev.weir.http;

import dev.weir.config.Hook.Step;
import dev.weir.config.LoginConfig;
import dev.weir.config.Term;
import dev.weir.expression.ExpressionException;
import dev.weir.limit.lockout.Verdict;
import dev.weir.policy.GateOptions;
import dev.weir.policy.LockoutLimit;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code logins} in force: it judges responses, and notices verdicts that look odd.
 */
final class LoginRoute {
  /** These say nothing of the credential. */
  private static final Set<Integer> OUTAGES = Set.of(429, 502, 503, 504);

  /** So many people in a row without one typo suggest that failures look like successes. */
  private static final int MANY = 20;

  private static final Pattern BASIC = Pattern.compile("(?im)^basic");

  /** A path without empty or dot segments, parameters, or escapes that no client needs. */
  private static final Pattern PLAIN_SPELLING =
      Pattern.compile(
          "(?:/(?![/.])(?:[^/\\\\;%]++|%(?!2[5d-fD-F]|[3-7]))*+)++(?:;jsessionid=[^/]*)?");

  final LoginConfig config;
  final LockoutLimit limit;
  final GateOptions options;
  final Set<Step> steps;
  final List<String> fields;
  private final Pattern writtenPath;
  private final Condition right;
  private final @Nullable Condition wrong;
  private final LongAdder rights = new LongAdder();
  private final LongAdder wrongs = new LongAdder();
  private volatile String hint = "";

  LoginRoute(LoginConfig config, LockoutLimit limit) {
    this.config = config;
    this.limit = limit;
    options =
        new GateOptions(
            /* hasCredential= */ true,
            /* guessable= */ true,
            config.code(),
            /* mayWait= */ true,
            /* judges= */ true,
            /* endsLater= */ true);
    steps = Step.of(config);
    fields = Stream.of(config.account(), config.credential()).filter(Objects::nonNull).toList();
    String path = Pattern.quote(config.name().substring(config.name().indexOf('/')));
    writtenPath = Pattern.compile(path.replace("/**", "*").replace("*", "\\E.*\\Q"));
    right = Condition.of(config.right());
    wrong = config.wrong() == null ? null : Condition.of(config.wrong());
  }

  boolean readsFields() {
    return steps.contains(Step.READ);
  }

  boolean readsBody() {
    return right.readsBody() || (wrong != null && wrong.readsBody());
  }

  /** Whether a request that its path covers may be a login. Many handlers take any method. */
  boolean claims(HostCall call) {
    if (config.isBasic()) {
      String header = call.header("Authorization");
      return limit.isOn() && header != null && BASIC.matcher(header).find();
    }
    boolean showsCredential = config.credential() != null && !config.isForUser();
    return limit.isOn() && (showsCredential || hasMethod(call));
  }

  /** Of several that claim a request, the lowest is the likeliest. */
  int rank(HostCall call) {
    return config.isBasic() ? 2 : isPlain(call) ? 0 : hasMethod(call) ? 1 : 3;
  }

  boolean hasMethod(HostCall call) {
    String method = config.route().method();
    return method == null || method.equalsIgnoreCase(call.text(Term.METHOD));
  }

  /** Whether a request is surely for the login, and not for a page that answers every URL. */
  boolean isPlain(HostCall call) {
    // A server answers a preflight without looking at its credentials.
    return hasMethod(call)
        && !"OPTIONS".equalsIgnoreCase(call.text(Term.METHOD))
        && call.header("X-HTTP-Method-Override") == null
        && writtenPath.matcher(String.valueOf(call.text(Term.PATH))).matches()
        && PLAIN_SPELLING.matcher(String.valueOf(call.text(Term.SENT_PATH))).matches();
  }

  /**
   * @param doubt why a response that looks right proves nothing, or null
   */
  Verdict judge(Response response, @Nullable String doubt) {
    int status = response.status();
    boolean isOutage = OUTAGES.contains(status);
    if (wrong == null || !holds(wrong, response, true)) {
      if (!isOutage && holds(right, response, false)) {
        if (doubt == null && status < 500) {
          rights.increment();
          return Verdict.RIGHT;
        }
        hint = " One looked right, but had " + (doubt == null ? "status " + status : doubt) + ".";
        return Verdict.NEUTRAL;
      } else if (isOutage || wrong != null) {
        return Verdict.NEUTRAL;
      }
    }
    wrongs.increment();
    return Verdict.WRONG;
  }

  /** A failure is no fault of the config's, since json(body) fails on every page that is HTML. */
  private boolean holds(Condition condition, Response response, boolean ifFailed) {
    try {
      return condition.holdsFor(response);
    } catch (Throwable failure) {
      String cause =
          failure instanceof ExpressionException ? failure.getMessage() : "" + failure.getClass();
      hint = " For one, its expression failed: " + cause + ".";
      return ifFailed;
    }
  }

  /** What may be a mistake, or only a quiet server. A readiness probe must not fail for it. */
  @Nullable String warning() {
    if (!limit.isOn()) {
      return null;
    }
    String subject = "login \"" + config.name() + "\" has judged ";
    if (rights.sum() == 0) {
      return subject
          + "no attempt right so far, and "
          + wrongs.sum()
          + " wrong."
          + hint
          + " If someone has signed in, see docs/login-routes.md.";
    }
    return rights.sum() >= MANY && wrongs.sum() == 0
        ? subject
            + rights.sum()
            + " attempts right and none wrong. Try a wrong password: if this warning stays, \"right\" holds for it too."
        : null;
  }
}
