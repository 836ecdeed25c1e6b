package dev.weir.login;

import static dev.weir.login.UnreadableException.require;

import dev.weir.config.LoginConfig;
import dev.weir.expression.BasicHeader;
import dev.weir.http.CrossOrigin;
import dev.weir.limit.lockout.Login;
import dev.weir.limit.lockout.Verdict;
import dev.weir.policy.Attempt;
import dev.weir.policy.OpenAttempts;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A request on a login's route, from its arrival to its end. Hooks know it as {@code login}. */
public final class LoginRequest implements OpenAttempts.Holder {
  /** A server may cut a name off at one of these. */
  private static final Pattern CONTROL = Pattern.compile("\\p{Cntrl}");

  public final BodyStart body;
  public final BodyStart responseBody;

  /** What its gate reads. */
  public @Nullable Object account;

  public @Nullable Object credential;

  /** What one hook of a stack has left for another. */
  public @Nullable Object note;

  private final LoginRoute route;
  private final boolean hasMethod;
  private final String query;
  private final @Nullable String type;
  private final @Nullable String basic;
  private final CrossOrigin.@Nullable Source source;

  /** Whether the server may take it for another login, whose failures this one's rule may miss. */
  private final boolean isDisguised;

  /** Why a response that looks right would prove nothing, or null. */
  private @Nullable String doubt;

  /** Null unless its gate has admitted it. */
  private @Nullable Attempt attempt;

  private @Nullable Exception readFailure;
  private boolean awaitsUser;
  private boolean hasMetGate;
  private boolean awaitsVerdict;
  private boolean isCommitted;
  private boolean isClosed;

  /**
   * @param routes those that it may be for, the likeliest first
   */
  LoginRequest(List<LoginRoute> routes, HookCall call) {
    route = routes.get(0);
    hasMethod = route.hasMethod(call.text("httpMethod"));
    query = call.text("query");
    type = call.header("Content-Type");
    basic =
        routes.stream().anyMatch(it -> it.config.isBasic()) ? call.header("Authorization") : null;
    source = CrossOrigin.sourceOf(call::header);
    doubt = route.isPlain(call) ? null : "another method or spelling than the route's";
    isDisguised = doubt != null && routes.size() > 1;
    awaitsUser = route.config.isForUser();
    String encoding = Objects.requireNonNullElse(call.header("Content-Encoding"), "identity");
    body =
        new BodyStart(
            route.config.hasFields() && !awaitsUser && encoding.equalsIgnoreCase("identity"));
    responseBody = new BodyStart(route.readsBody());
  }

  public void note(@Nullable Object value) {
    note = value;
  }

  /** Holds the body of a server whose thread may block. */
  public void read(InputStream in) {
    try {
      body.read(in);
    } catch (Exception e) {
      readFailure = e;
    }
  }

  /** A body that broke off is no login. The server gets the failure, as the application would. */
  public @Nullable Exception takeReadFailure() {
    Exception failure = readFailure;
    readFailure = null;
    return failure;
  }

  public boolean awaitsUser() {
    return awaitsUser;
  }

  public void signIn(@Nullable String user) {
    awaitsUser = false;
    account = user == null ? Login.UNREADABLE : user;
    doubt = user == null ? "no user whom the server had authenticated" : doubt;
  }

  /** Whether this call of a gate is the one to admit the request. */
  public boolean isDueAt(String gate) {
    if (hasMetGate || awaitsUser || !gate.equals(route.gate)) {
      return false;
    }
    hasMetGate = true;
    try {
      awaitsVerdict = route.config.isForUser() || identify(route.config);
    } catch (UnreadableException e) {
      awaitsVerdict = true;
      account = Login.UNREADABLE;
      credential = null;
      doubt = "a request that Weir cannot read: " + e.getMessage();
    }
    return awaitsVerdict;
  }

  @Override
  public synchronized void hold(Attempt admitted) {
    attempt = admitted;
  }

  /** Finds the account and the credential, and tells whether the request is a login at all. */
  private boolean identify(LoginConfig config) throws UnreadableException {
    if (basic != null) {
      require(config.isBasic() && !basic.contains("\n"), "a Basic header beside another login");
      account = BasicHeader.user(basic);
      credential = BasicHeader.password(basic);
      require(account != null && !account.equals(":"), "a malformed Basic header");
      return true;
    }
    require(body.isWhole(), "a body that is compressed, or larger than 64 KiB");
    Map<String, String> found =
        Fields.read(route.fields, query, type == null ? "" : type, body.toArray());
    account = found.get(config.account());
    credential = found.get(config.credential());
    // Many handlers take any method, but most such requests only ask for the login's page.
    if (!hasMethod && credential == null) {
      return false;
    }
    require(found.size() == route.fields.size(), "a field is missing");
    require(
        !(account instanceof String name && CONTROL.matcher(name).find()),
        "a control character in the account");
    return true;
  }

  /** The request's origin, if the application has allowed it in an earlier answer. */
  public @Nullable String allowedOrigin() {
    return source == null || route.crossOrigin.allowance(source) == null ? null : source.origin();
  }

  public boolean allowsCredentials() {
    return Boolean.TRUE.equals(route.crossOrigin.allowance(source));
  }

  /** The response's status and headers are final. */
  public void commit() {
    isCommitted = true;
  }

  /** The server is done with the request. */
  public void close() {
    isClosed = true;
  }

  boolean isClosed() {
    return isClosed;
  }

  /** Ends the attempt as soon as enough of the response is known. */
  synchronized void settle(HookCall call) {
    if (!awaitsVerdict || !(isClosed || (isCommitted && !responseBody.isOpen()))) {
      return;
    }
    awaitsVerdict = false;
    if (isCommitted) {
      Response response = new Response(call, responseBody);
      if (source != null) {
        route.crossOrigin.learn(source, false, response::header);
      }
      // A framework that notices a hang-up may stop, and leave the status at 200.
      boolean hasGone = Boolean.TRUE.equals(call.get("hasGone", null));
      Verdict verdict = route.judge(response, hasGone ? "a client that had gone" : doubt);
      if (attempt != null) {
        attempt.end(attempt.claimed(), isDisguised ? Verdict.WRONG : verdict);
      }
    } else if (attempt != null) {
      attempt.cancel();
    }
  }
}
