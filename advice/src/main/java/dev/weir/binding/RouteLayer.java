package dev.weir.binding;

import dev.weir.config.RouteHook;
import dev.weir.config.RouteHook.Step;
import dev.weir.config.RouteHook.Term;
import dev.weir.http.HostCall;
import dev.weir.http.OpenRequest;
import dev.weir.http.Traffic;
import dev.weir.policy.Refusal;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A hook of an HTTP stack: it hands the calls of its method to {@link Traffic}. */
final class RouteLayer {
  private final Traffic traffic;
  private final Step step;
  private final Map<Term, CompiledExpression> options = new EnumMap<>(Term.class);
  private final CompiledExpression refuse;

  RouteLayer(JoinPoint point, RouteHook hook) {
    step = hook.step();
    traffic = point.binding.environment.traffic();
    for (Term term : hook.terms().keySet()) {
      options.put(term, new CompiledExpression(point.value(term.key(), null)));
    }
    refuse = new CompiledExpression(Refuser.statements(point));
  }

  boolean isNeeded() {
    return traffic.needs(step);
  }

  /**
   * Returns the request, in an {@code Optional} if it is refused; or the call of a lazy handler.
   */
  @Nullable Object enter(@Nullable Object[] arguments) {
    Call call = new Call(arguments);
    OpenRequest request = null;
    if (step.admits()) {
      request = traffic.arrive(step, call);
    } else if (step != Step.HANDLER) {
      return traffic.proceed(step, call);
    } else if (traffic.awaitsUser(call)) {
      if (call.has(Term.WATCH)) {
        return call;
      }
      request = traffic.admitUser(call, null);
    }
    return request == null || request.refusal() == null ? request : Optional.of(request);
  }

  @Nullable Object exit(
      Object state, @Nullable Object result, @Nullable Object thrown, @Nullable Object[] arguments)
      throws Throwable {
    if (state instanceof Optional<?> refused) {
      return answerOr(null, (OpenRequest) refused.orElseThrow(), arguments);
    }
    Call call = new Call(arguments);
    Object watched = result;
    if (thrown == null && call.has(Term.WATCH)) {
      Object report =
          state instanceof OpenRequest request
              ? traffic.reportOf(step, request, call)
              : proceeding(call, result);
      watched = call.get(Term.WATCH, result, report);
    }
    if (state instanceof OpenRequest request) {
      // After an exception a host may drop the connection without a word, and a watch that has
      // failed reports nothing.
      if (thrown != null || watched == JoinPoint.FAILED) {
        request.abandon();
      }
      request.endWork();
    }
    return Layer.pass(watched == JoinPoint.FAILED ? result : watched, thrown);
  }

  /** The {@code report} of a lazy handler: from what it awaited to its result, or to a refusal. */
  private Function<Object, @Nullable Object> proceeding(Call call, @Nullable Object result) {
    return awaited -> {
      OpenRequest request = traffic.admitUser(call, awaited);
      return request == null ? result : answerOr(result, request, call.arguments);
    };
  }

  /** Ends the hook's work, and answers the request if it is refused. */
  private @Nullable Object answerOr(
      @Nullable Object result, OpenRequest request, @Nullable Object[] arguments) {
    request.endWork();
    Refusal refusal = request.refusal();
    if (refusal == null) {
      return result;
    }
    Object answer = refuse.of(arguments, refusal);
    if (answer == JoinPoint.FAILED) {
      throw refusal.exception();
    }
    return answer;
  }

  private final class Call implements HostCall {
    private final @Nullable Object[] arguments;

    Call(@Nullable Object[] arguments) {
      this.arguments = arguments;
    }

    @Override
    public boolean has(Term term) {
      return options.containsKey(term);
    }

    @Override
    public @Nullable Object get(Term term, @Nullable Object... variables) {
      return Objects.requireNonNull(options.get(term)).of(arguments, variables);
    }

    @Override
    public @Nullable String text(Term term, @Nullable Object... variables) {
      Object value = get(term, variables);
      return value == null || value == JoinPoint.FAILED ? null : value.toString();
    }
  }
}
