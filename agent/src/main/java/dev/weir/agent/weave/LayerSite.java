package dev.weir.agent.weave;

import dev.weir.binding.Layer;
import dev.weir.binding.WovenMethod;
import dev.weir.expression.Privileged;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/** One binding's layer on one method, in each loader's copy of the class. */
final class LayerSite {
  final WovenBinding binding;
  private final HostMethod method;
  private final int layer;

  /** On the host class, so that the handles go when its loader does, or when this site does. */
  private final ClassValue<AtomicReference<MethodHandle[]>> linked =
      new ClassValue<>() {
        @Override
        protected AtomicReference<MethodHandle[]> computeValue(Class<?> host) {
          return new AtomicReference<>();
        }
      };

  // Guarded by the lock of LayerSites.
  int reloadsSinceRetired;
  boolean keptForGood;

  LayerSite(WovenBinding binding, HostMethod method, int layer) {
    this.binding = binding;
    this.method = method;
    this.layer = layer;
  }

  boolean isFor(WovenBinding otherBinding, HostMethod otherMethod, int otherLayer) {
    return binding == otherBinding
        && layer == otherLayer
        && method.access() == otherMethod.access()
        && method.descriptor().equals(otherMethod.descriptor());
  }

  /** The enter and exit handles, always in the same array. */
  MethodHandle[] handlesIn(MethodHandles.Lookup host) {
    // Under no lock: linking loads classes, and a class loader may call woven code.
    AtomicReference<MethodHandle[]> handles = linked.get(host.lookupClass());
    if (handles.get() == null) {
      handles.compareAndSet(null, linkWithOwnRights(host));
    }
    return Objects.requireNonNull(handles.get());
  }

  @SuppressWarnings("removal")
  private MethodHandle[] linkWithOwnRights(MethodHandles.Lookup host) {
    PrivilegedAction<Layer> link = () -> link(host);
    Layer linked = AccessController.doPrivileged(link);
    return new MethodHandle[] {Privileged.of(linked.enter()), Privileged.of(linked.exit())};
  }

  static MethodHandle[] handlesOf(Layer layer) {
    return new MethodHandle[] {layer.enter(), layer.exit()};
  }

  private Layer link(MethodHandles.Lookup host) {
    MethodType entry = MethodType.fromMethodDescriptorString(method.entryDescriptor(), null);
    try {
      if (binding.confirmFit(host.lookupClass(), method)) {
        WovenMethod woven =
            new WovenMethod(host, method.name(), method.descriptor(), method.isStatic(), layer);
        return binding.binding().link(woven, entry);
      }
    } catch (RuntimeException | LinkageError e) {
      // An exception from here would break the host's method for good.
      binding.fail("it could not be linked: " + e);
    }
    return Layer.idle().asType(entry);
  }
}
