package dev.weir.agent.inspect;

import dev.weir.agent.weave.ClassFile;
import dev.weir.agent.weave.HostMethod;
import dev.weir.agent.weave.Match;
import dev.weir.binding.ParsedBinding;
import dev.weir.config.BindingConfig;
import dev.weir.config.Location;
import dev.weir.expression.Expression;
import dev.weir.expression.StaticScope;
import dev.weir.policy.Refusal;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import net.bytebuddy.jar.asm.Type;

/** Holds bindings against an application: their classes, methods, and expressions' members. */
public final class Inspector {
  private static final Map<String, Class<?>> TYPES_OF_KEY_VARIABLES =
      Map.of(
          "thrown", Throwable.class,
          "error", Refusal.class,
          "name", String.class,
          "later", CompletableFuture.class);

  private final Application application;
  private final Map<String, Class<?>> remembered = new HashMap<>();

  private Inspector(Application application, List<ParsedBinding> bindings) {
    this.application = application;
    for (ParsedBinding binding : bindings) {
      binding.config().remember().keySet().forEach(name -> remembered.put(name, Object.class));
    }
  }

  /** The bindings are those of one config: they see each other's remembered names. */
  public static List<Finding> inspect(Application application, List<ParsedBinding> bindings) {
    return bindings.stream().map(new Inspector(application, bindings)::inspect).toList();
  }

  private Finding inspect(ParsedBinding binding) {
    BindingConfig config = binding.config();
    String className = config.method().className();
    Location at = config.method().source().at();
    ClassFile host = ClassFile.find(application, className);
    if (host == null) {
      return new Finding(config, null, "there is no class " + className, List.of(), List.of());
    }
    Match match = host.match(binding);
    if (match.problem() != null) {
      return new Finding(
          config, host.name(), null, List.of(at + ": " + match.problem()), List.of());
    }
    if (match.methods().isEmpty()) {
      return new Finding(config, host.name(), "its class has no such method", List.of(), List.of());
    }
    String missing = application.missingTypeOf(host, match.methods());
    if (missing != null) {
      String absence = className + " needs " + missing + ", which is absent";
      return new Finding(config, host.name(), absence, List.of(), List.of());
    }
    Set<String> faults = new LinkedHashSet<>();
    Set<String> doubts = new LinkedHashSet<>();
    try {
      Class<?> type = Class.forName(host.name(), false, application);
      for (HostMethod method : match.methods()) {
        checkExpressions(binding, type, method, faults, doubts);
      }
    } catch (UnsupportedClassVersionError e) {
      doubts.add(at + ": to check its expressions, run this on a Java as new as the application's");
    } catch (ClassNotFoundException | LinkageError | SecurityException e) {
      doubts.add(at + ": its expressions are not checked, since its class does not load: " + e);
    }
    return new Finding(config, host.name(), null, List.copyOf(faults), List.copyOf(doubts));
  }

  private void checkExpressions(
      ParsedBinding binding,
      Class<?> host,
      HostMethod method,
      Set<String> faults,
      Set<String> doubts) {
    Map<String, Class<?>> ofCall = new HashMap<>(remembered);
    if (!method.isStatic()) {
      ofCall.put("this", host);
    }
    Type[] parameters = Type.getArgumentTypes(method.descriptor());
    for (int i = 0; i < parameters.length; i++) {
      ofCall.put("$" + i, load(parameters[i]));
    }
    Class<?> returned = load(Type.getReturnType(method.descriptor()));
    for (ParsedBinding.Use use : binding.uses()) {
      Map<String, Class<?>> variables = new HashMap<>(ofCall);
      for (String name : use.variables()) {
        variables.put(name, TYPES_OF_KEY_VARIABLES.getOrDefault(name, Object.class));
      }
      // Beside `thrown`, an asynchronous method's `result` is its later value, of no known type.
      if (!use.variables().contains("thrown") || !binding.endsLater(returned)) {
        variables.replace("result", returned);
      }
      StaticScope scope =
          new StaticScope(host, binding.config().imports(), variables, binding.spansVersions());
      Expression checked = use.isCondition() ? use.expression().asCondition() : use.expression();
      for (String message : checked.check(scope)) {
        if (message.startsWith(Expression.NOTE)) {
          doubts.add(use.at() + ": " + message.substring(Expression.NOTE.length()));
        } else {
          faults.add(use.at() + ": " + message);
        }
      }
    }
  }

  /** {@code Object}, of which anything may be asked, for a type that is not here. */
  private Class<?> load(Type type) {
    try {
      return MethodType.fromMethodDescriptorString("()" + type.getDescriptor(), application)
          .returnType();
    } catch (TypeNotPresentException | LinkageError e) {
      return Object.class;
    }
  }
}
