package dev.weir.agent.weave;

import dev.weir.binding.ParsedBinding;
import dev.weir.config.BindingConfig;
import dev.weir.config.Location;
import dev.weir.expression.Expression;
import dev.weir.expression.StaticScope;
import dev.weir.http.Traffic;
import dev.weir.policy.Refusal;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import net.bytebuddy.jar.asm.Type;

/** Holds a binding's expressions against the declared types of its methods. Nothing runs. */
public final class TypeRules {
  private static final Map<String, Class<?>> TYPES_OF_KEY_VARIABLES =
      Map.of(
          "thrown", Throwable.class,
          "error", Refusal.class,
          "name", String.class,
          "later", CompletableFuture.class);

  private final ParsedBinding binding;
  private final Set<String> remembered;
  private final Set<String> faults = new LinkedHashSet<>();
  private final Set<String> doubts = new LinkedHashSet<>();

  /**
   * @param remembered the names that any binding of the config remembers
   */
  public TypeRules(ParsedBinding binding, Set<String> remembered) {
    this.binding = binding;
    this.remembered = remembered;
  }

  public static Set<String> rememberedIn(List<BindingConfig> bindings) {
    Set<String> names = new HashSet<>();
    for (BindingConfig binding : bindings) {
      names.addAll(binding.remember().keySet());
    }
    return names;
  }

  /** Each with its file, line, key and fix. */
  public List<String> faults() {
    return List.copyOf(faults);
  }

  /** What could be neither proved nor ruled out. */
  public List<String> doubts() {
    return List.copyOf(doubts);
  }

  /** Loads the class, but does not initialise it. */
  public TypeRules check(ClassLoader loader, String className, List<HostMethod> methods) {
    Location at = binding.config().method().source().at();
    try {
      Class<?> host = Class.forName(className, false, loader);
      for (HostMethod method : methods) {
        check(host, method);
      }
    } catch (UnsupportedClassVersionError e) {
      doubts.add(at + ": to check its expressions, run this on a Java as new as the application's");
    } catch (ClassNotFoundException | LinkageError | SecurityException e) {
      doubts.add(at + ": its expressions are not checked, since its class does not load: " + e);
    }
    return this;
  }

  TypeRules check(Class<?> host, HostMethod method) {
    Map<String, Class<?>> ofCall = new HashMap<>();
    for (String name : remembered) {
      ofCall.put(name, Object.class);
    }
    if (!method.isStatic()) {
      ofCall.put("this", host);
    }
    Type[] parameters = Type.getArgumentTypes(method.descriptor());
    for (int i = 0; i < parameters.length; i++) {
      ofCall.put("$" + i, load(parameters[i], host));
    }
    Class<?> returned = load(Type.getReturnType(method.descriptor()), host);
    for (ParsedBinding.Use use : binding.uses()) {
      Map<String, Class<?>> variables = new HashMap<>(ofCall);
      for (String name : use.variables()) {
        variables.put(name, TYPES_OF_KEY_VARIABLES.getOrDefault(name, Object.class));
      }
      if (use.expression().names().contains(Traffic.NAME)) {
        variables.put(Traffic.NAME, Traffic.class);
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
    return this;
  }

  /** {@code Object}, of which anything may be asked, for a type that is not here. */
  private static Class<?> load(Type type, Class<?> host) {
    try {
      return MethodType.fromMethodDescriptorString(
              "()" + type.getDescriptor(), host.getClassLoader())
          .returnType();
    } catch (TypeNotPresentException | LinkageError e) {
      return Object.class;
    }
  }
}
