package dev.weir.http;

import dev.weir.config.Hook.Step;
import dev.weir.config.LoginConfig;
import dev.weir.config.Term;
import dev.weir.expression.ExpressionException;
import dev.weir.http.fields.UnreadableException;
import dev.weir.limit.RecentKeys;
import dev.weir.limit.lockout.Verdict;
import dev.weir.policy.GateOptions;
import dev.weir.policy.LockoutLimit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code logins} in force: it judges responses, and notices verdicts that look odd.
 */
final class LoginRoute {
  /** These say nothing of the credential. */
  private static final Set<Integer> OUTAGES = Set.of(429, 502, 503, 504);

  /** So many people in a row without one typo suggest that failures look like successes. */
  private static final int MANY = 20;

  /** Bounds the memory of the pages that are remembered. */
  private static final int LONGEST_PAGE = 256;

  private static final Pattern BASIC = Pattern.compile("(?im)^basic");

  /** A path without empty or dot segments, parameters, or escapes that no client needs. */
  private static final Pattern PLAIN_SPELLING =
      Pattern.compile(
          "(?:/(?![/.])(?:[^/\\\\;%]++|%(?!2[5d-fD-F]|[3-7]))*+)++(?:;jsessionid=[^/]*)?");

  record Page(@Nullable String method, String path) {
    int length() {
      return String.valueOf(method).length() + path.length();
    }
  }

  final LoginConfig config;
  final LockoutLimit limit;
  final boolean isLate;
  final Set<Step> steps;
  final List<String> fields;
  private final Pattern writtenPath;
  private final @Nullable RequestExpression when;
  private final RequestExpression right;
  private final @Nullable RequestExpression wrong;
  private final LongAdder rights = new LongAdder();
  private final LongAdder wrongs = new LongAdder();
  private volatile String hint = "";

  /** The pages that have asked for a password. Null where the route names its one page. */
  private final @Nullable Map<Page, Boolean> challenging;

  private record Spelling(String path, String sent) {}

  /** The last that was plain. The next is nearly always the same, and is spared two patterns. */
  private volatile @Nullable Spelling lastPlain;

  private volatile boolean hasMetHandler;
  private volatile boolean hasHadAccount;
  private volatile boolean lacksAccount;

  LoginRoute(LoginConfig config, LockoutLimit limit) {
    this.config = config;
    this.limit = limit;
    isLate = config.isLate();
    steps = Step.of(config);
    fields = config.fields();
    String path =
        Pattern.quote(
            config.name().substring(config.name().indexOf('/')).replaceAll("\\{\\w+}", "*"));
    writtenPath = Pattern.compile(path.replace("/**", "*").replace("*", "\\E.*\\Q"));
    challenging = config.isBasic() && path.contains("*") ? RecentKeys.create() : null;
    when = config.when() == null ? null : RequestExpression.condition(config.when());
    right = RequestExpression.condition(config.right());
    wrong = config.wrong() == null ? null : RequestExpression.condition(config.wrong());
  }

  /** Unreadable requests are counted as an account's codes are: one allowance for everybody. */
  GateOptions options(boolean isUnreadable) {
    return new GateOptions(
        /* hasCredential= */ true,
        /* guessable= */ true,
        /* code= */ config.code() || isUnreadable,
        /* mayWait= */ true,
        /* judges= */ true,
        /* endsLater= */ true);
  }

  boolean readsBody() {
    return right.readsBody() || (wrong != null && wrong.readsBody());
  }

  /** Whether a request that its path covers may be a login. Many handlers take any method. */
  boolean claims(HostCall call) {
    if (config.isBasic()) {
      return limit.isOn() && (challenging != null || isBasic(call.header("Authorization")));
    }
    return limit.isOn() && (config.credential() != null || hasMethod(call));
  }

  static boolean isBasic(@Nullable String authorization) {
    return authorization != null && BASIC.matcher(authorization).find();
  }

  /** A {@code when} that fails holds, so that it lets no request past. */
  boolean applies(Values request) throws UnreadableException {
    try {
      return when == null || when.holdsFor(request, null);
    } catch (UnreadableException e) {
      throw e;
    } catch (Throwable failure) {
      return true;
    }
  }

  /**
   * Whether it is decided before authentication. A filter may check a password where Weir never
   * learns the user, so that is counted by its address until a request has come to a handler.
   */
  boolean isDueEarly() {
    return !isLate || (config.isForUser() && config.credential() != null && !hasMetHandler);
  }

  void noteHandler() {
    hasMetHandler = true;
  }

  void notePage(Page page, Response response) {
    if (challenging != null && page.length() < LONGEST_PAGE && isChallenge(response)) {
      challenging.put(page, true);
    }
  }

  /** Some servers turn a wrong password away with 403, and their entry then says so. */
  private boolean isChallenge(Response response) {
    int status = response.status();
    return status == 401 || (status == 403 && wrong != null && holds(wrong, response, false));
  }

  /** A wildcard also covers public pages, which answer any password alike. */
  @Nullable String doubtOf(Page page) {
    boolean isBelieved = challenging == null || challenging.get(page) != null;
    return isBelieved ? null : "a page that has never answered 401";
  }

  /** Any client can send no session, so only a right login shows that the entry misses it. */
  void noteAccount(boolean hasAccount, Verdict verdict) {
    if (hasAccount) {
      hasHadAccount = true;
    } else if (verdict == Verdict.RIGHT || (config.isForUser() && hasMetHandler)) {
      lacksAccount = true;
    }
  }

  @Nullable String gap() {
    return lacksAccount && !hasHadAccount && limit.isOn()
        ? "login \"%s\" has found no account so far, so it counts by address alone. Say where the account is, as in account: \"session:pendingUser\"."
            .formatted(config.name())
        : null;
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
        && isPlain(String.valueOf(call.text(Term.PATH)), String.valueOf(call.text(Term.SENT_PATH)));
  }

  private boolean isPlain(String path, String sent) {
    Spelling last = lastPlain;
    if (last != null && last.path.equals(path) && last.sent.equals(sent)) {
      return true;
    }
    boolean isPlain = writtenPath.matcher(path).matches() && PLAIN_SPELLING.matcher(sent).matches();
    lastPlain = isPlain && sent.length() < LONGEST_PAGE ? new Spelling(path, sent) : last;
    return isPlain;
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
  private boolean holds(RequestExpression condition, Response response, boolean ifFailed) {
    try {
      return condition.holdsFor(null, response);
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
