package dev.weir.agent.weave;

import dev.weir.jdk.Jdk;
import java.lang.instrument.ClassFileTransformer;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import net.bytebuddy.jar.asm.ClassReader;
import org.jspecify.annotations.Nullable;

/** Weaves the classes that bindings name as they load. Any other class costs one look-up. */
final class Transformer implements ClassFileTransformer {
  private final LayerSites sites;
  private final LazyRewriter rewriter;

  /** The bindings in force, in file order, by the dotted name of their class. */
  private volatile Map<String, List<WovenBinding>> plan = Map.of();

  /** The bindings that each class was last shown with, by its loader, which is held weakly. */
  private final Map<@Nullable ClassLoader, Map<String, List<WovenBinding>>> applied =
      Collections.synchronizedMap(new WeakHashMap<>());

  Transformer(LayerSites sites, LazyRewriter rewriter) {
    this.rewriter = rewriter;
    this.sites = sites;
  }

  /** Returns the plan that it replaces. */
  Map<String, List<WovenBinding>> follow(Map<String, List<WovenBinding>> newPlan) {
    Map<String, List<WovenBinding>> old = plan;
    plan = newPlan;
    return old;
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    if (isWeirs(loader)) {
      return null;
    }
    // A loader may leave it to the JVM to read the name.
    String className =
        ClassFile.dotted(name != null ? name : new ClassReader(bytes).getClassName());
    List<WovenBinding> bindings = plan.get(className);
    if (bindings == null && redefined == null) {
      return null;
    }
    List<WovenBinding> now = bindings == null ? List.of() : bindings;
    applied.putIfAbsent(loader, new ConcurrentHashMap<>());
    List<WovenBinding> before = Objects.requireNonNull(applied.get(loader)).put(className, now);
    if (now.isEmpty() && (before == null || before.isEmpty())) {
      return null;
    }
    return weaveWithOwnRights(bytes, redefined, now);
  }

  /** A {@code SecurityManager} would otherwise go by the code that is loading the class. */
  @SuppressWarnings("removal")
  private byte @Nullable [] weaveWithOwnRights(
      byte[] bytes, @Nullable Class<?> redefined, List<WovenBinding> bindings) {
    PrivilegedAction<byte @Nullable []> weave =
        () -> {
          byte[] woven = weave(new ClassFile(bytes), bindings);
          return redefined != null && Jdk.VERSION < 17
              ? ParameterNames.restore(woven == null ? bytes : woven, redefined)
              : woven;
        };
    return AccessController.doPrivileged(weave);
  }

  List<WovenBinding> plannedFor(String className) {
    return plan.getOrDefault(className, List.of());
  }

  /** Whether a loaded class has been through here with the bindings that it now has. */
  boolean isUpToDate(Class<?> host) {
    String className = ClassFile.dotted(host.getName());
    return applied
        .getOrDefault(host.getClassLoader(), Map.of())
        .getOrDefault(className, List.of())
        .equals(plannedFor(className));
  }

  /**
   * Weir's own copy of a library that the host also has, or of a host's class, is not the host's.
   */
  static boolean isWeirs(@Nullable ClassLoader loader) {
    return loader == Transformer.class.getClassLoader() || loader instanceof CopyLoader;
  }

  /** Returns the new class file, or null if nothing changes. The bindings learn the outcome. */
  byte @Nullable [] weave(ClassFile host, List<WovenBinding> bindings) {
    try {
      List<Rewriter.Layer> layers = new ArrayList<>();
      List<WovenBinding> matched = new ArrayList<>();
      for (int layer = 0; layer < bindings.size(); layer++) {
        WovenBinding binding = bindings.get(layer);
        Match match = host.match(binding.binding().parsed());
        for (HostMethod method : match.methods()) {
          int site = sites.numberOf(binding, method, layer, host.hasInvokeDynamic());
          layers.add(new Rewriter.Layer(method, site));
        }
        if (match.problem() != null) {
          binding.fail(match.problem());
        } else if (match.methods().isEmpty()) {
          binding.succeed(false);
        } else {
          matched.add(binding);
        }
      }
      byte[] woven = layers.isEmpty() ? null : rewriter.rewrite(host, layers);
      for (WovenBinding binding : matched) {
        binding.succeed(true);
      }
      return woven;
    } catch (Throwable e) {
      // The JVM would swallow it, and load the class unprotected without a word.
      for (WovenBinding binding : bindings) {
        binding.fail("its class could not be woven: " + e);
      }
      return null;
    }
  }
}
