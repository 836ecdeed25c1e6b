package dev.weir.agent.weave;

import dev.weir.binding.Layer;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the layers that have been woven, and links each when it is first called.
 *
 * <p>Woven code holds only a number. A number is never reused, so a call that entered old code
 * leaves through the same binding even if a reload has rewoven the method. A site whose binding is
 * gone is dropped a few reloads later. A call that is still in its code then finds the exit through
 * a weak reference, which that code keeps alive: see {@link Bridge#bootstrap}.
 */
final class LayerSites implements BiFunction<MethodHandles.Lookup, Integer, MethodHandle[]> {
  /** Time for a call that has just entered old code to reach its innermost layer. */
  private static final int RELOADS_KEPT = 8;

  private final Map<Integer, LayerSite> sites = new ConcurrentHashMap<>();
  private final ClassValue<Map<Integer, WeakReference<MethodHandle[]>>> handedOut =
      new ClassValue<>() {
        @Override
        protected Map<Integer, WeakReference<MethodHandle[]>> computeValue(Class<?> host) {
          return new ConcurrentHashMap<>();
        }
      };
  private int nextNumber;

  /**
   * @param linksOnce false for code that asks for its handles on every call, and so keeps nothing
   *     alive; its site is never dropped
   */
  synchronized int numberOf(WovenBinding binding, HostMethod method, int layer, boolean linksOnce) {
    for (Map.Entry<Integer, LayerSite> known : sites.entrySet()) {
      if (known.getValue().isFor(binding, method, layer)) {
        known.getValue().keptForGood |= !linksOnce;
        return known.getKey();
      }
    }
    LayerSite site = new LayerSite(binding, method, layer);
    site.keptForGood = !linksOnce;
    sites.put(nextNumber, site);
    return nextNumber++;
  }

  /** Call it once for each reload. */
  synchronized void retireAllBut(List<WovenBinding> inForce) {
    for (Iterator<LayerSite> all = sites.values().iterator(); all.hasNext(); ) {
      LayerSite site = all.next();
      boolean retired = !site.keptForGood && !inForce.contains(site.binding);
      if (retired && ++site.reloadsSinceRetired > RELOADS_KEPT) {
        all.remove();
      }
    }
  }

  @Override
  public MethodHandle[] apply(MethodHandles.Lookup host, Integer number) {
    MethodHandle[] handles = find(host, number);
    return handles != null ? handles : LayerSite.handlesOf(Layer.idle());
  }

  /** Null if the site was dropped before any call in this class had reached it. */
  private MethodHandle @Nullable [] find(MethodHandles.Lookup host, Integer number) {
    Map<Integer, WeakReference<MethodHandle[]>> ofHost = handedOut.get(host.lookupClass());
    WeakReference<MethodHandle[]> known = ofHost.get(number);
    if (known != null) {
      return known.get();
    }
    LayerSite site = sites.get(number);
    if (site == null) {
      return null;
    }
    MethodHandle[] handles = site.handlesIn(host);
    ofHost.values().removeIf(earlier -> earlier.refersTo(null));
    ofHost.put(number, new WeakReference<>(handles));
    return handles;
  }
}
