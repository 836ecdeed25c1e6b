package dev.weir.binding;

import static java.util.Objects.requireNonNull;

import dev.weir.config.Hook;
import dev.weir.config.Term;
import dev.weir.expression.Expression;
import dev.weir.expression.ExpressionException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The terms of one hook. Each is linked at its first use, since most servers never need most. */
final class HookTerms {
  /** They come before {@code this, $0...}. */
  static final List<String> VARIABLES = List.of("$request", "$response", "call", "name", "value");

  /**
   * @param handle takes the variables and an array of the call, and throws what the term does
   */
  record Linked(MethodHandle handle, boolean readsRequest, boolean readsResponse) {}

  volatile boolean hasReadPath;

  private final JoinPoint point;
  private final Hook hook;
  private final Map<String, Linked> linked = new ConcurrentHashMap<>();

  /** A request evaluates dozens of terms, and an index finds one much sooner than its name does. */
  private final @Nullable Linked[] byOrdinal = new Linked[Term.values().length];

  HookTerms(JoinPoint point, Hook hook) {
    this.point = point;
    this.hook = hook;
  }

  /** Null if the hook lacks the term. */
  @SuppressWarnings("EnumOrdinal") // No EnumMap may be shared between threads.
  @Nullable Linked get(Term term) {
    if (byOrdinal[term.ordinal()] == null && hook.has(term)) {
      byOrdinal[term.ordinal()] = get(term.key());
    }
    return byOrdinal[term.ordinal()];
  }

  Linked get(String key) {
    Linked term = linked.get(key);
    if (term == null) {
      Expression expression = parse(key);
      MethodHandle handle = link(expression);
      term =
          new Linked(
              handle
                  .asType(handle.type().generic())
                  .asSpreader(Object[].class, point.entry.parameterCount()),
              expression.names().contains("$request"),
              expression.names().contains("$response"));
      linked.put(key, term);
    }
    return term;
  }

  /**
   * {@code (this, $0...)} to a term that reads no variable but the request. A failure gives {@link
   * JoinPoint#FAILED}, and is left for the {@link HookCall} that follows to report.
   */
  MethodHandle onStack(Term term) {
    MethodHandle failed = Handles.after(1, MethodHandles.constant(Object.class, JoinPoint.FAILED));
    return MethodHandles.catchException(
        overCall(term),
        Throwable.class,
        failed.asType(failed.type().changeParameterType(0, Throwable.class)));
  }

  private MethodHandle overCall(Term term) {
    if (!hook.has(term)) {
      return Handles.constant(null, point.entry);
    }
    Expression expression = parse(term.key());
    MethodHandle ofRequest =
        MethodHandles.insertArguments(link(expression), 1, null, null, null, null);
    return expression.names().contains("$request")
        ? MethodHandles.foldArguments(ofRequest, overCall(Term.REQUEST))
        : ofRequest.bindTo(null);
  }

  private Expression parse(String key) {
    return Expression.parseStatements(List.of(requireNonNull(hook.terms().get(key)).value()));
  }

  /** A term that names a class which this version of the host lacks fails only if it is used. */
  private MethodHandle link(Expression expression) {
    try {
      return point.linkUnguarded(expression, VARIABLES);
    } catch (ExpressionException e) {
      MethodHandle thrower = MethodHandles.throwException(Object.class, Throwable.class).bindTo(e);
      return Handles.after(VARIABLES.size(), Handles.leading(thrower, point.entry));
    }
  }
}
