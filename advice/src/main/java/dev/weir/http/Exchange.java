package dev.weir.http;

import dev.weir.config.Hook.Step;
import dev.weir.config.Term;
import dev.weir.http.RouteCoverage.Seen;
import dev.weir.policy.Refusal;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One request that something covers, from its arrival to its end. It keeps nothing of the host's
 * between hooks, or {@link RequestMap} could not notice a request that the host has dropped.
 */
final class Exchange {
  /** The start of the request's body, which is held until the features have decided. */
  final BodyStart body = new BodyStart();

  /** The start of the response's body. */
  final BodyStart content = new BodyStart();

  final Progress progress;

  /** Null unless the request has an {@code Origin}. */
  final CrossOrigin.@Nullable Source source;

  /** Whether it is a preflight that spends nothing. */
  boolean isFreePreflight;

  /** Whether a feature will read the session, which a stack may have to load first. */
  boolean readsSession;

  @Nullable Object note;

  /** Of a stack that learns the user only after a wait. */
  record SignIn(@Nullable String user, @Nullable Object principal) {}

  @Nullable SignIn signIn;

  final Traffic traffic;
  private final List<Feature> features = new CopyOnWriteArrayList<>();
  private @Nullable Refusal refusal;
  private boolean isCommitted;
  private boolean isJudged;

  Exchange(Traffic traffic, HostCall call) {
    this.traffic = traffic;
    source = CrossOrigin.sourceOf(call);
    boolean isHead = "HEAD".equals(call.text(Term.METHOD));
    progress = new Progress(isHead, () -> features.forEach(Feature::freeSlots));
  }

  void add(Feature feature) {
    features.add(feature);
  }

  <F extends Feature> @Nullable F find(Class<F> type) {
    for (Feature feature : features) {
      if (type.isInstance(feature)) {
        return type.cast(feature);
      }
    }
    return null;
  }

  /** The feature of this type, which is added if it is new. */
  <F extends Feature> F require(Class<F> type, Function<Exchange, F> maker) {
    F feature = find(type);
    if (feature == null) {
      feature = maker.apply(this);
      add(feature);
    }
    return feature;
  }

  /** Has the request's body held, unless it is compressed. */
  void wantBody(HostCall call) {
    String encoding = call.header("Content-Encoding");
    if (encoding == null || encoding.equalsIgnoreCase("identity")) {
      body.want();
    }
  }

  /** Takes one step. {@link Traffic} has taken the first, in which the features were chosen. */
  void take(Step step, HostCall call) {
    switch (step) {
      case START, ARRIVAL, REROUTE, WORK, CARRY, SERVE -> {}
      case BODY -> admit(call);
      case READ -> moveBody(call);
      case HANDLER -> admitUser(call);
      case HEADERS -> writeHeaders(call);
      case COMMIT -> {
        isCommitted = true;
        addContent(null, /* isLast= */ false, call);
        judgeIfKnown(call);
      }
      case CONTENT -> {
        if (content.isOpen()) {
          addContent(call.get(Term.DATA), call.holds(Term.LAST), call);
        }
      }
      case WRITE -> progress.write(call);
      case HANG_UP -> progress.abandon();
      case END -> end(call.id(), call);
    }
  }

  private void admit(HostCall call) {
    if (body.isOpen()) {
      holdBody(call);
    }
    for (Feature feature : features) {
      if (!call.isSkipped()) {
        answer(feature, feature.admit(call), call);
      }
    }
  }

  private void holdBody(HostCall call) {
    boolean mayHaveMore = true;
    while (body.isOpen() && mayHaveMore) {
      mayHaveMore = call.holds(Term.READ_BODY);
    }
    if (body.failure() != null) {
      // A body that broke off is no request. The server gets the failure, as the application would.
      call.skip(null, body.failure());
    } else if (body.isOpen() && (call.isBroken() || !call.answerBy(Term.AWAIT_BODY, null))) {
      body.giveUp();
    }
  }

  /** How a body is taken and given back differs so much that the stack has to say it all. */
  private static void moveBody(HostCall call) {
    call.get(Term.BEFORE);
    if (!call.has(Term.SKIPS) || call.holds(Term.SKIPS)) {
      call.answerBy(Term.INSTEAD, null);
    }
  }

  private void admitUser(HostCall call) {
    if (!awaitsUser() || (signIn == null && call.answerBy(Term.AWAIT_USER, null))) {
      return;
    }
    String name = signIn != null ? signIn.user() : call.text(Term.USER);
    traffic.coverage.note(Seen.HANDLER);
    if (name != null) {
      traffic.coverage.note(Seen.USER);
    }
    for (Feature feature : features) {
      if (!call.isSkipped() && !call.isBroken() && feature.awaitsUser()) {
        answer(feature, feature.admitUser(name, call), call);
      }
    }
  }

  private boolean awaitsUser() {
    for (Feature feature : features) {
      if (feature.awaitsUser()) {
        return refusal == null;
      }
    }
    return false;
  }

  /** Answers the request, if a feature has refused it. */
  void answer(Feature feature, @Nullable Refusal decision, HostCall call) {
    if (decision == null) {
      return;
    }
    refusal = decision;
    // Some refusals go out without passing the step of the headers.
    features.forEach(each -> each.writeHeaders(call));
    Answer answer =
        Answer.wantsPage(call.header("Accept"))
            ? Answer.page(traffic.page, decision)
            : feature.answerTo(decision);
    call.setHeader("Retry-After", decision.retryAfterSeconds());
    call.setHeader("Content-Type", answer.type());
    if (source != null) {
      traffic.crossOrigin.share(source, call);
    }
    if (!call.answerBy(Term.ANSWER, answer)) {
      call.skip(null, decision.exception());
    }
  }

  private void writeHeaders(HostCall call) {
    features.forEach(feature -> feature.writeHeaders(call));
    if (refusal != null) {
      Answer.insist(refusal.retryAfterSeconds(), call);
    }
  }

  /** Returns whether more is wanted. */
  boolean addContent(@Nullable Object data, boolean isLast, HostCall call) {
    if (content.isOpen()) {
      content.sample(data);
      // A client that has the whole body may be back before the host calls it complete.
      if (isLast || Integer.toString(content.size()).equals(call.declaredLength())) {
        content.end();
      }
      judgeIfKnown(call);
    }
    return content.isOpen();
  }

  private synchronized void judgeIfKnown(HostCall call) {
    if (isCommitted && !content.isOpen() && !isJudged) {
      isJudged = true;
      Response response = new Response(call, content);
      features.forEach(feature -> feature.judge(response));
    }
  }

  void end(@Nullable Object id, HostCall call) {
    if (!traffic.open.remove(id, this)) {
      return;
    }
    content.end();
    judgeIfKnown(call);
    if (awaitsUser() && !traffic.coverage.has(Seen.HANDLER) && call.status() / 100 == 2) {
      traffic.coverage.note(Seen.PAGE_WITHOUT_HANDLER);
    }
    if (source != null && refusal == null) {
      traffic.crossOrigin.learn(source, isFreePreflight, call);
    }
    drop();
  }

  /** Nothing more will be heard of the request, though a thread may still work for it. */
  void drop() {
    features.forEach(Feature::end);
    progress.abandon();
  }
}
