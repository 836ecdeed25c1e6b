package dev.weir.http;

import dev.weir.caller.HeaderReader;
import dev.weir.caller.HeaderText;
import dev.weir.config.Hook;
import dev.weir.config.Hook.Step;
import dev.weir.config.Term;
import dev.weir.policy.Attempt;
import dev.weir.policy.LockoutLimit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One call of a hook's method, through which a request is read and answered. Nothing throws: what
 * cannot be read is null. Terms know it as {@code call}.
 */
public abstract class HostCall implements HeaderReader {
  protected final Hook hook;

  /** Null unless something covers the request. */
  volatile @Nullable Exchange exchange;

  /** Whether the request's exchange was opened at this call. */
  boolean hasOpened;

  private @Nullable CompletableFuture<?> turn;

  protected HostCall(Hook hook) {
    this.hook = hook;
  }

  /** A term's value: null if the hook lacks it, and {@link #FAILED} if it throws. */
  protected abstract @Nullable Object evaluate(
      Term term, @Nullable String name, @Nullable Object value);

  /** Has the method return or throw this, in place of running. */
  protected abstract void skip(@Nullable Object result, @Nullable Throwable thrown);

  protected abstract boolean isSkipped();

  /** Whether a term has named something that this version of the host lacks. */
  protected abstract boolean isBroken();

  /** Makes the gates that the method meets on this thread part of the attempt. */
  protected abstract void runInside(LockoutLimit limit, Attempt attempt);

  /** That of the hook's class. */
  protected abstract @Nullable ClassLoader loader();

  final boolean has(Term term) {
    return hook.has(term);
  }

  final boolean isAt(Step step) {
    return hook.steps().contains(step);
  }

  final @Nullable Object get(Term term) {
    return evaluate(term, null, null);
  }

  final boolean holds(Term term) {
    return Boolean.TRUE.equals(get(term));
  }

  final @Nullable String text(Term term) {
    Object value = get(term);
    return value == null || value == FAILED ? null : value.toString();
  }

  /** Null if it cannot be read, or else all such requests would be taken for one. */
  final @Nullable Object id() {
    Object id = get(Term.ID);
    return id == FAILED ? null : id;
  }

  /** All lines of one of the request's headers, with line feeds between them. */
  final @Nullable String header(String name) {
    return HeaderText.joined(read(null, name));
  }

  @Override
  public final @Nullable Object read(@Nullable Object request, String name) {
    return evaluate(Term.HEADERS, name, null);
  }

  final List<String> headerNames() {
    return HeaderText.listOf(get(Term.HEADER_NAMES));
  }

  /** Zero if it cannot be read. */
  final int status() {
    return get(Term.STATUS) instanceof Integer status ? status : 0;
  }

  final @Nullable String responseHeader(String name) {
    return HeaderText.joined(evaluate(Term.RESPONSE_HEADERS, name, null));
  }

  /** Of the response's body, or null. */
  final @Nullable String declaredLength() {
    return has(Term.LENGTH) ? text(Term.LENGTH) : responseHeader("Content-Length");
  }

  final void setHeader(String name, Object value) {
    evaluate(Term.SET_HEADER, name, value.toString());
  }

  /** Follows {@link LockoutLimit#identify}. */
  final void identifyBrowser(Attempt attempt) {
    requireExchange().traffic.visit(id(), get(Term.SECURE)).identify(attempt, this, null);
  }

  /** Skips the method with what a term gives. False if the hook lacks it, or it has failed. */
  final boolean answerBy(Term term, @Nullable Object value) {
    Object result = has(term) ? evaluate(term, null, value) : FAILED;
    if (result != FAILED) {
      skip(result, null);
    }
    return result != FAILED;
  }

  /** Puts the call off until the future is done, where the stack can. */
  final boolean putOff(CompletableFuture<?> until) {
    // The stack may cancel its future, which must not cancel what Weir does in its turn.
    turn = until.thenApply(done -> true);
    return answerBy(Term.AWAIT_TURN, null);
  }

  // The rest is for the stacks' terms.

  public final BodyStart body() {
    return requireExchange().body;
  }

  /** For a response whose body comes as a stream. Returns whether more of it is wanted. */
  public final boolean addContent(@Nullable Object data, boolean isLast) {
    return requireExchange().addContent(data, isLast, this);
  }

  public final @Nullable CompletableFuture<?> turn() {
    return turn;
  }

  public final boolean readsSession() {
    return requireExchange().readsSession;
  }

  public final void signIn(@Nullable String user, @Nullable Object principal) {
    requireExchange().signIn = new Exchange.SignIn(user, principal);
  }

  public final @Nullable Object principal() {
    Exchange.SignIn known = requireExchange().signIn;
    return known == null ? null : known.principal();
  }

  /** What one hook of a stack has left for another. */
  public final @Nullable Object note() {
    return requireExchange().note;
  }

  public final void note(@Nullable Object value) {
    requireExchange().note = value;
  }

  /** A callback for the end of the request, or of the work that this call has begun. */
  public final Consumer<@Nullable Object> done() {
    if (isAt(Step.CARRY)) {
      // The request gets an exchange only if it comes to check a password.
      return outcome -> Optional.ofNullable(exchange).ifPresent(own -> own.end(id(), this));
    }
    Exchange own = requireExchange();
    if (hook.opens() || isAt(Step.SERVE)) {
      Object id = id();
      return outcome -> own.end(id, this);
    }
    own.progress.beginWork();
    return outcome -> own.progress.endWork();
  }

  private Exchange requireExchange() {
    return Objects.requireNonNull(exchange);
  }
}
