package dev.weir.agent.weave;

import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Weaves the classes that bindings name as they load. Any other class costs one look-up. */
final class Transformer implements ClassFileTransformer {
  private final Sites sites;

  /** The bindings in force, in file order, by the dotted name of their class. */
  private volatile Map<String, List<WovenBinding>> plan = Map.of();

  Transformer(Sites sites) {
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
    if (name == null || isWeirs(loader)) {
      return null;
    }
    List<WovenBinding> bindings = plan.get(ClassFile.dotted(name));
    return bindings == null ? null : weave(new ClassFile(bytes), bindings);
  }

  /** Weir's own copy of a library that the host also has is not the host's. */
  static boolean isWeirs(@Nullable ClassLoader loader) {
    return loader == Transformer.class.getClassLoader();
  }

  /** Returns the new class file, or null if nothing changes. The bindings learn the outcome. */
  byte @Nullable [] weave(ClassFile host, List<WovenBinding> bindings) {
    try {
      List<LayerCall> layers = new ArrayList<>();
      List<WovenBinding> matched = new ArrayList<>();
      for (int layer = 0; layer < bindings.size(); layer++) {
        WovenBinding binding = bindings.get(layer);
        Match match = host.match(binding.binding().parsed());
        for (HostMethod method : match.methods()) {
          layers.add(new LayerCall(sites.numberOf(binding, method, layer), method));
        }
        if (match.problem() != null) {
          binding.fail(match.problem());
        } else if (match.methods().isEmpty()) {
          binding.succeed(false);
        } else {
          matched.add(binding);
        }
      }
      byte[] woven = layers.isEmpty() ? null : Rewriter.rewrite(host, layers);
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
