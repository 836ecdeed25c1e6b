package dev.weir.binding;

import dev.weir.caller.HeaderReader;
import dev.weir.config.ExpressionKey;
import dev.weir.expression.Expression;
import dev.weir.expression.ExpressionException;
import dev.weir.expression.Scope;
import dev.weir.expression.Variable;
import dev.weir.http.DeviceCookies;
import dev.weir.http.Traffic;
import dev.weir.limit.lockout.Browser;
import dev.weir.policy.LockoutLimit;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One binding on one method: links its expressions to that method's parameters.
 *
 * <p>A handle from here takes the key's own variables, then {@code this, $0...}. It never throws: a
 * failure is counted and gives the value that keeps the gate shut.
 */
final class JoinPoint {
  /** The value of an expression that failed. */
  static final Object FAILED = HeaderReader.FAILED;

  private static final MethodHandle RECOVER = Handles.find(JoinPoint.class, "recover");
  private static final MethodHandle TO_TEXT = Handles.find(JoinPoint.class, "toText");

  /** Tells it from others in a frame, which must not keep the host's class alive. */
  final int id = System.identityHashCode(this);

  final Binding binding;
  final WovenMethod method;
  final ReturnType returnType;

  /** The type of {@link Layer#enter}. */
  final MethodType entry;

  /** The type of {@link Layer#exit}. */
  final MethodType exit;

  JoinPoint(Binding binding, WovenMethod method, MethodType entry) {
    this.binding = binding;
    this.method = method;
    this.entry = entry;
    exit = Layer.exitType(entry);
    returnType = new ReturnType(method.returnType());
  }

  boolean has(ExpressionKey key) {
    return binding.parsed.has(key);
  }

  boolean endsLater() {
    return binding.parsed.endsLater(returnType.type());
  }

  boolean isLockout() {
    return binding.limit instanceof LockoutLimit;
  }

  /** The receiver's {@code exit}, which takes the call as an array. */
  MethodHandle exitOf(Object receiver) {
    return Handles.collecting(Handles.bound(receiver, "exit"), exit);
  }

  /**
   * Enters only if the limit is on and {@code when} is not false.
   *
   * @param enter takes the value of {@code when}, which is true or {@link #FAILED}, and the call
   */
  MethodHandle ifApplicable(MethodHandle isOn, MethodHandle enter) {
    MethodHandle holds = condition(ExpressionKey.WHEN, Object.class, true, FAILED);
    return Handles.onlyIf(
        isOn, Handles.let(holds, Handles.find(JoinPoint.class, "applies"), enter));
  }

  static boolean applies(Object when) {
    return !(when instanceof Boolean holds) || holds;
  }

  /** {@code (when, this, $0...)} to this layer's frame, or to null if the call has passed it. */
  MethodHandle frame(boolean kept) {
    MethodHandle open =
        MethodHandles.insertArguments(Handles.find(CallStack.class, "openFor"), 0, method, kept);
    return Handles.leading(open, entry.insertParameterTypes(0, Object.class));
  }

  /**
   * Whether a value that another layer's refusal returned is a refusal here too. One from another
   * lockout is not: a host that is told "no" about one credential goes on to check the next, and
   * may then give the very same answer.
   */
  boolean acceptsAnswerOf(JoinPoint refuser) {
    return (refuser.binding.limit != null && !refuser.isLockout())
        || refuser.binding.limit == binding.limit
        || refuser.method.isSameMethod(method);
  }

  MethodHandle test(ExpressionKey key, boolean ifAbsent, boolean ifFailed) {
    return condition(key, boolean.class, ifAbsent, ifFailed);
  }

  private MethodHandle condition(
      ExpressionKey key, Class<?> result, boolean ifAbsent, Object ifFailed) {
    ParsedBinding.Use use = binding.parsed.use(key.key());
    MethodType type = typeOf(result, parameters(binding.parsed.variablesOf(key)));
    if (use == null) {
      return Handles.constant(ifAbsent, type);
    }
    Scope scope = scope(parameters(use.variables()));
    return guarded(key.key(), ifFailed, type, () -> use.expression().linkCondition(scope));
  }

  /** The key's value in the form that its users need, or null if the binding lacks the key. */
  MethodHandle value(ExpressionKey key) {
    if (!has(key)) {
      return Handles.constant(
          null, typeOf(Object.class, parameters(binding.parsed.variablesOf(key))));
    }
    return value(
        key.key(),
        switch (key) {
          case ACCOUNT, USER, DEVICE, TENANT, OPERATION, PLAN, HASH, NEW_PASSWORD -> TO_TEXT;
          case CREDENTIAL -> Handles.find(JoinPoint.class, "toCredential");
          case BROWSER -> Handles.find(JoinPoint.class, "toBrowser");
          case WATCH, DEFER -> returnType.fitting();
          default -> null;
        });
  }

  /**
   * Links a key that the binding has, which may also be a remembered value or {@code refuse}.
   *
   * @param filter applied to the value; its failure is the expression's
   */
  MethodHandle value(String key, @Nullable MethodHandle filter) {
    return value(
        key, parameters(Objects.requireNonNull(binding.parsed.use(key)).variables()), filter);
  }

  MethodHandle value(String key, List<Variable> parameters, @Nullable MethodHandle filter) {
    Expression expression = Objects.requireNonNull(binding.parsed.use(key)).expression();
    Supplier<MethodHandle> linker =
        () -> {
          MethodHandle linked = expression.link(scope(parameters));
          return filter == null ? linked : MethodHandles.filterReturnValue(linked, filter);
        };
    return guarded(key, FAILED, typeOf(Object.class, parameters), linker);
  }

  /** Unlike the others, this handle throws what its expression does. */
  MethodHandle linkUnguarded(Expression expression, List<String> variables) {
    return expression.link(scope(parameters(variables)));
  }

  List<Variable> parameters(List<String> variables) {
    List<Variable> parameters = new ArrayList<>();
    for (String name : variables) {
      parameters.add(new Variable(name, Object.class));
    }
    for (int i = 0; i < entry.parameterCount(); i++) {
      parameters.add(new Variable(i == 0 ? "this" : "$" + (i - 1), entry.parameterType(i)));
    }
    return parameters;
  }

  void fault(ExpressionKey key, String cause) {
    binding.faults.add(key.key(), cause);
  }

  private MethodHandle guarded(
      String key, Object ifFailed, MethodType type, Supplier<MethodHandle> linker) {
    MethodHandle recover =
        MethodHandles.insertArguments(RECOVER, 0, binding, key, ifFailed)
            .asType(MethodType.methodType(type.returnType(), Throwable.class));
    try {
      return MethodHandles.catchException(linker.get().asType(type), Throwable.class, recover);
    } catch (RuntimeException | LinkageError e) {
      binding.faults.add(key, e);
      return Handles.leading(recover.bindTo(e), type);
    }
  }

  private Scope scope(List<Variable> parameters) {
    Map<String, Supplier<@Nullable Object>> ambient = new HashMap<>();
    for (String name : binding.remembered) {
      ambient.put(name, Remembered.named(name));
    }
    ambient.replace(Traffic.NAME, binding.environment::traffic);
    return new Scope(
        method.host(),
        binding.config().imports(),
        parameters,
        ambient,
        binding.parsed.spansVersions(),
        binding.environment.opener());
  }

  private static MethodType typeOf(Class<?> returnType, List<Variable> parameters) {
    return MethodType.methodType(
        returnType, parameters.stream().map(Variable::type).toArray(Class<?>[]::new));
  }

  static Object recover(Binding binding, String key, Object value, Throwable failure) {
    binding.faults.add(key, failure);
    return value;
  }

  static @Nullable Object toCredential(@Nullable Object value) {
    Object present = value instanceof Optional<?> optional ? optional.orElse(null) : value;
    if (present == null || present instanceof byte[] || present instanceof char[]) {
      return present;
    } else if (present instanceof CharSequence text) {
      return text.toString();
    }
    // Its text may well be "[hidden]", which would make every guess a repeat.
    throw new ExpressionException(
        "it gives a " + present.getClass().getName() + ", not text, char[] or byte[]");
  }

  static @Nullable Object toBrowser(@Nullable Object value) {
    if (value instanceof DeviceCookies.Visit) {
      return value;
    }
    return toText(value) instanceof String id ? new Browser(id, false) : null;
  }

  static @Nullable Object toText(@Nullable Object value) {
    Object present = value instanceof Optional<?> optional ? optional.orElse(null) : value;
    if (present instanceof byte[] bytes) {
      // An array's own toString is its identity, which would give every call a key of its own.
      return new String(bytes, StandardCharsets.ISO_8859_1);
    }
    if (present instanceof char[] chars) {
      return new String(chars);
    }
    return present == null ? null : present.toString();
  }
}
