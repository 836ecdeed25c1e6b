package dev.weir.agent.weave;

import dev.weir.binding.Layer;
import dev.weir.binding.WovenMethod;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;

/**
 * Numbers the layers that have been woven, and links each when it is first called.
 *
 * <p>Woven code holds only a number. A number is never reused, so a call that entered old code
 * leaves through the same binding even if a reload has rewoven the method. Linked handles are kept
 * on the host class, so that they go when its loader does.
 */
final class Sites implements BiFunction<MethodHandles.Lookup, Integer, MethodHandle[]> {
  private record Site(WovenBinding binding, HostMethod method, int layer) {}

  private final List<Site> sites = new ArrayList<>();
  private final ClassValue<Map<Integer, MethodHandle[]>> linked =
      new ClassValue<>() {
        @Override
        protected Map<Integer, MethodHandle[]> computeValue(Class<?> host) {
          return new ConcurrentHashMap<>();
        }
      };

  synchronized int numberOf(WovenBinding binding, HostMethod method, int layer) {
    for (int i = 0; i < sites.size(); i++) {
      Site site = sites.get(i);
      if (site.binding() == binding
          && site.layer() == layer
          && site.method().access() == method.access()
          && site.method().descriptor().equals(method.descriptor())) {
        return i;
      }
    }
    sites.add(new Site(binding, method, layer));
    return sites.size() - 1;
  }

  @Override
  public MethodHandle[] apply(MethodHandles.Lookup host, Integer number) {
    // Not computeIfAbsent: linking loads classes, and a class loader may call woven code.
    Map<Integer, MethodHandle[]> ofHost = linked.get(host.lookupClass());
    if (!ofHost.containsKey(number)) {
      Layer layer = link(host, get(number));
      ofHost.putIfAbsent(number, new MethodHandle[] {layer.enter(), layer.exit()});
    }
    return Objects.requireNonNull(ofHost.get(number));
  }

  private synchronized Site get(int number) {
    return sites.get(number);
  }

  private static Layer link(MethodHandles.Lookup host, Site site) {
    HostMethod method = site.method();
    MethodType entry = MethodType.fromMethodDescriptorString(method.entryDescriptor(), null);
    try {
      return site.binding()
          .binding()
          .link(
              new WovenMethod(
                  host, method.name(), method.descriptor(), method.isStatic(), site.layer()),
              entry);
    } catch (RuntimeException | LinkageError e) {
      // An exception from here would break the host's method for good.
      site.binding().fail("it could not be linked: " + e);
      return Layer.idle(entry);
    }
  }
}
