package dev.weir.binding;

import dev.weir.config.RouteHook;
import dev.weir.config.RouteHook.Step;
import dev.weir.config.RouteHook.Term;
import dev.weir.expression.Expression;
import dev.weir.http.Ending;
import dev.weir.http.HostCall;
import dev.weir.http.Traffic;
import dev.weir.policy.Refusal;
import java.lang.invoke.MethodHandle;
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

  private RouteLayer(JoinPoint point, Step step) {
    this.step = step;
    traffic = point.binding.environment.traffic();
    for (Map.Entry<Term, Expression> entry : point.binding.parsed.terms().entrySet()) {
      Term term = entry.getKey();
      String[] variables = term.variables().toArray(new String[0]);
      MethodHandle value =
          point.value(term.key(), entry.getValue(), point.parameters(variables), null);
      options.put(term, new CompiledExpression(value));
    }
    refuse = new CompiledExpression(Refuser.statements(point));
  }

  static Layer link(JoinPoint point, RouteHook hook) {
    RouteLayer layer = new RouteLayer(point, hook.step());
    MethodHandle enter = Handles.collecting(Handles.bound(layer, "enter"), point.entry);
    return new Layer(
        Handles.onlyIf(Handles.bound(layer, "isNeeded"), enter),
        Handles.collecting(Handles.bound(layer, "exit"), point.exit));
  }

  boolean isNeeded() {
    return traffic.needs(step);
  }

  @Nullable Object enter(@Nullable Object[] arguments) {
    Call call = new Call(arguments);
    Object state = null;
    if (step == Step.ARRIVAL) {
      state = traffic.arrive(call);
    } else if (step == Step.COMMIT) {
      traffic.commit(call);
    } else if (step == Step.END) {
      traffic.end(call);
    } else if (traffic.awaitsUser(call)) {
      state = call.has(Term.WATCH) ? call : traffic.admitUser(call, null);
    }
    return state instanceof Refusal ? Optional.of(state) : state;
  }

  @Nullable Object exit(
      Object state, @Nullable Object result, @Nullable Object thrown, @Nullable Object[] arguments)
      throws Throwable {
    if (state instanceof Optional<?> refusal) {
      return answer((Refusal) refusal.orElseThrow(), arguments);
    }
    if (thrown != null && state instanceof Ending ending) {
      ending.fail();
    }
    if (thrown != null || !options.containsKey(Term.WATCH)) {
      return Layer.pass(result, thrown);
    }
    Call call = new Call(arguments);
    Object report = state instanceof Ending ? state : proceeding(call, result);
    Object watched = call.get(Term.WATCH, result, report);
    return watched == JoinPoint.FAILED ? result : watched;
  }

  /** The {@code report} of a lazy handler: from what it awaited to its result, or to a refusal. */
  private Function<Object, @Nullable Object> proceeding(Call call, @Nullable Object result) {
    return awaited -> {
      Refusal refusal = traffic.admitUser(call, awaited);
      return refusal == null ? result : answer(refusal, call.arguments);
    };
  }

  private @Nullable Object answer(Refusal refusal, @Nullable Object[] arguments) {
    Object answer = refuse.of(arguments, refusal);
    if (answer == JoinPoint.FAILED) {
      throw new RefusedException(refusal);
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
