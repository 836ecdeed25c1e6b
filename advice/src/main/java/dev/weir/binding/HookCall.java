package dev.weir.binding;

import dev.weir.config.Hook;
import dev.weir.config.Term;
import dev.weir.expression.ExpressionException;
import dev.weir.expression.Thrown;
import dev.weir.http.HostCall;
import dev.weir.limit.lockout.Verdict;
import dev.weir.policy.Attempt;
import dev.weir.policy.LockoutLimit;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A {@link HostCall} that evaluates its hook's terms over the arguments of a woven method. */
final class HookCall extends HostCall {
  /** What the method is to return or throw. */
  @Nullable Object result;

  @Nullable Throwable thrown;

  private final JoinPoint point;
  private final HookTerms terms;
  private final @Nullable Object[] arguments;
  private final @Nullable Object[] fixed = new Object[Term.FIXED];
  private boolean isSkipped;
  private boolean isBroken;

  /** Open while the method runs inside a login's attempt. */
  private @Nullable Frame frame;

  HookCall(Hook hook, JoinPoint point, HookTerms terms, @Nullable Object[] arguments) {
    super(hook);
    this.point = point;
    this.terms = terms;
    this.arguments = arguments;
  }

  @Override
  protected @Nullable Object evaluate(Term term, @Nullable String name, @Nullable Object value) {
    try {
      Object found = valueOf(term, name, value);
      if (term == Term.ROUTED && !terms.hasReadPath) {
        terms.hasReadPath = true;
      }
      return found;
    } catch (Throwable failure) {
      // Some hosts throw on a malformed path. That is the client's fault, if other paths were read.
      if (!(failure instanceof IllegalArgumentException && terms.hasReadPath && term.isPath())) {
        noteFault(term.key(), failure);
      }
      return FAILED;
    }
  }

  @SuppressWarnings("EnumOrdinal") // A map would cost each call more than it saves.
  private @Nullable Object valueOf(Term term, @Nullable String name, @Nullable Object value)
      throws Throwable {
    int index = term.ordinal();
    if (index < Term.FIXED && fixed[index] == null) {
      fixed[index] = run(terms.get(term), null, null);
    }
    return index < Term.FIXED ? fixed[index] : run(terms.get(term), name, value);
  }

  private @Nullable Object run(
      HookTerms.@Nullable Linked term, @Nullable String name, @Nullable Object value)
      throws Throwable {
    if (term == null) {
      return null;
    }
    Object request = term.readsRequest() ? valueOf(Term.REQUEST, null, null) : null;
    Object response = term.readsResponse() ? valueOf(Term.RESPONSE, null, null) : null;
    return (Object)
        term.handle()
            .invokeExact(request, response, (Object) this, (Object) name, value, arguments);
  }

  /** A client may cause an exception of the host's, but no misfit between a term and the host. */
  private void noteFault(String key, Throwable failure) {
    isBroken |= failure instanceof ExpressionException || failure instanceof LinkageError;
    point.binding.faults.addOfHook(key, failure, isBroken);
  }

  /** Runs another of the hook's terms. */
  public @Nullable Object run(String key) throws Throwable {
    return run(terms.get(key), null, null);
  }

  /** Runs a term that calls the hook's method again, so what that throws is the method's answer. */
  public @Nullable Object again(String key) {
    try {
      return run(key);
    } catch (ExpressionException misfit) {
      throw misfit;
    } catch (Throwable failure) {
      return new Thrown(failure);
    }
  }

  /**
   * A term as a callback of the host's, whose {@code value} is the argument, or all of them. It may
   * call the host's own method again, so what it throws is the host's to handle.
   */
  public Object as(Class<?> type, String key) {
    return proxy(
        type,
        (proxy, method, values) -> {
          try {
            Object value = values != null && values.length == 1 ? values[0] : values;
            return run(terms.get(key), null, value);
          } catch (ExpressionException misfit) {
            noteFault(key, misfit);
            throw misfit;
          }
        });
  }

  /** {@link #done} as a callback of the host's own type. */
  public Object done(Class<?> type) {
    Consumer<@Nullable Object> done = done();
    return proxy(
        type,
        (proxy, method, values) -> {
          done.accept(null);
          return null;
        });
  }

  private Object proxy(Class<?> type, InvocationHandler handler) {
    return Proxy.newProxyInstance(
        type.getClassLoader(),
        new Class<?>[] {type},
        (proxy, method, values) ->
            method.getDeclaringClass() == Object.class
                ? method.invoke(this, values)
                : handler.invoke(proxy, method, values));
  }

  @Override
  protected void skip(@Nullable Object answer, @Nullable Throwable failure) {
    isSkipped = true;
    thrown = answer instanceof Thrown statement ? statement.exception() : failure;
    result = thrown == null ? point.returnType.fit(answer) : null;
  }

  @Override
  protected boolean isSkipped() {
    return isSkipped;
  }

  @Override
  protected boolean isBroken() {
    return isBroken;
  }

  @Override
  protected void runInside(LockoutLimit limit, Attempt attempt) {
    attempt.setOrigin(Attempt.Origin.ROUTE);
    frame = Frame.open();
    frame.join(attempt);
    frame.point = point.id;
    frame.limit = limit.id();
  }

  @Override
  protected @Nullable ClassLoader loader() {
    return point.method.host().getClassLoader();
  }

  /** Takes the outcome of the method, unless that was skipped. */
  void ended(@Nullable Object returned, @Nullable Throwable failure) {
    if (!isSkipped) {
      result = returned;
      thrown = failure;
    }
    if (frame != null) {
      Attempt attempt = frame.attempt();
      boolean wasRefused = Judge.wasRefused(point, frame, returned, failure);
      frame.close();
      // A server may drop the connection of a handler that throws, and a guesser can see that.
      if (failure != null) {
        attempt.end(attempt.claimed(), wasRefused ? Verdict.NEUTRAL : Verdict.WRONG);
      }
    }
  }
}
