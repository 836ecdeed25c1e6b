package dev.weir.binding;

import dev.weir.config.LoginHook;
import dev.weir.config.LoginHook.Step;
import dev.weir.config.Text;
import dev.weir.login.HookCall;
import dev.weir.login.LoginRequest;
import dev.weir.login.Logins;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A hook of {@code logins}: it runs its terms for the calls that serve a login's request. */
final class LoginLayer {
  private final JoinPoint point;
  private final Step step;
  private final Logins logins;
  private final Map<String, Text> terms;

  /** Linked at first use, since most servers never need most terms. */
  private final Map<String, CompiledExpression> linked = new ConcurrentHashMap<>();

  LoginLayer(JoinPoint point, LoginHook hook) {
    this.point = point;
    step = hook.step();
    logins = point.binding.environment.logins();
    terms = hook.terms();
  }

  boolean isNeeded() {
    return step == Step.ARRIVAL || (step != Step.START && !logins.isIdle());
  }

  @Nullable Object enter(@Nullable Object[] arguments) {
    Call call = new Call(arguments);
    LoginRequest login =
        step == Step.ARRIVAL ? logins.arrive(call) : logins.find(call.get("id", null));
    call.login = login;
    if (login == null || (step != Step.ARRIVAL && !call.holds("when"))) {
      return null;
    }
    call.run("before", null);
    call.answer = call.run("instead", null);
    boolean skips = terms.containsKey("instead") && call.answer != JoinPoint.FAILED;
    call.failure = login.takeReadFailure();
    return skips || call.failure != null ? Optional.of(call) : call;
  }

  @Nullable Object exit(
      Object state, @Nullable Object result, @Nullable Object thrown, @Nullable Object[] arguments)
      throws Throwable {
    if (state instanceof Optional<?> skipped) {
      Call call = (Call) skipped.orElseThrow();
      return Layer.pass(call.answer, call.failure);
    }
    Object replaced = ((Call) state).run("after", result);
    return Layer.pass(replaced == null || replaced == JoinPoint.FAILED ? result : replaced, thrown);
  }

  private CompiledExpression linkTerm(String term) {
    boolean isReturned = term.equals("instead");
    return new CompiledExpression(
        point.value(term, isReturned ? point.returnType.fitting() : null));
  }

  /** Terms know it as {@code call}. */
  private final class Call implements HookCall {
    private final @Nullable Object[] arguments;
    private @Nullable LoginRequest login;
    private @Nullable Object answer;
    private @Nullable Exception failure;

    Call(@Nullable Object[] arguments) {
      this.arguments = arguments;
    }

    @Override
    public @Nullable Object get(String term, @Nullable Object value) {
      CompiledExpression known = linked.get(term);
      if (known == null && !terms.containsKey(term)) {
        return null;
      }
      return (known != null ? known : linked.computeIfAbsent(term, LoginLayer.this::linkTerm))
          .of(arguments, login, this, value);
    }

    /** Evaluates a term that acts, if the hook has it. */
    @Nullable Object run(String term, @Nullable Object value) {
      if (!terms.containsKey(term)) {
        return null;
      }
      Object result = get(term, value);
      if (step == Step.RESPONSE && login != null) {
        logins.settle(login, this);
      }
      return result;
    }

    /** A term as a callback of the host's. Its {@code value} is the argument, or all of them. */
    @SuppressWarnings("UnusedMethod") // Terms call it.
    Object as(Class<?> type, String term) {
      return Proxy.newProxyInstance(
          type.getClassLoader(),
          new Class<?>[] {type},
          (proxy, method, values) ->
              method.getDeclaringClass() == Object.class
                  ? method.invoke(this, values)
                  : run(term, values != null && values.length == 1 ? values[0] : values));
    }
  }
}
