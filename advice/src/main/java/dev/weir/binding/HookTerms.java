package dev.weir.binding;

import dev.weir.config.Hook;
import dev.weir.config.Term;
import dev.weir.config.Text;
import dev.weir.expression.Expression;
import dev.weir.expression.ExpressionException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The terms of one hook. Each is linked at its first use, since most servers never need most. */
final class HookTerms {
  /** They come before {@code this, $0...}. */
  static final List<String> VARIABLES = List.of("$request", "$response", "call", "name", "value");

  /**
   * @param handle takes the variables and the call as one array, and throws what the term does
   */
  record Linked(MethodHandle handle, boolean readsRequest, boolean readsResponse) {}

  volatile boolean hasReadPath;

  private final JoinPoint point;
  private final Hook hook;
  private final Map<String, Linked> linked = new ConcurrentHashMap<>();

  HookTerms(JoinPoint point, Hook hook) {
    this.point = point;
    this.hook = hook;
  }

  /** Null if the hook lacks the term. */
  @Nullable Linked get(String key) {
    Linked term = linked.get(key);
    Expression expression = term == null ? parse(key) : null;
    if (expression != null) {
      MethodHandle handle = link(expression);
      MethodType generic = handle.type().generic();
      term =
          new Linked(
              handle.asType(generic).asSpreader(Object[].class, generic.parameterCount()),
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
    Expression expression = parse(term.key());
    if (expression == null) {
      return Handles.constant(null, point.entry);
    }
    MethodHandle ofRequest =
        MethodHandles.insertArguments(link(expression), 1, null, null, null, null);
    return expression.names().contains("$request")
        ? MethodHandles.foldArguments(ofRequest, overCall(Term.REQUEST))
        : ofRequest.bindTo(null);
  }

  private @Nullable Expression parse(String key) {
    Text text = hook.terms().get(key);
    return text == null ? null : Expression.parseStatements(List.of(text.value()));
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
