package dev.weir.agent.weave;

import dev.weir.binding.Binding;
import dev.weir.binding.ParsedBinding;
import dev.weir.config.BindingConfig;
import dev.weir.config.ConfigException;
import dev.weir.config.MethodPattern;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Keeps the JVM's classes woven as the bindings in force say. There is one in a JVM. */
public final class Weaver {
  private final Instrumentation instrumentation;
  private final ThreadFactory threads;
  private final Logger log;
  private final Transformer transformer;
  private final LazyRewriter rewriter;
  private volatile List<WovenBinding> bindings = List.of();

  private @Nullable Thread catchingUp;

  public Weaver(Instrumentation instrumentation, ThreadFactory threads, Logger log) {
    this.threads = threads;
    this.instrumentation = instrumentation;
    this.log = log;
    LayerSites sites = new LayerSites();
    rewriter = new LazyRewriter(instrumentation, sites);
    transformer = new Transformer(sites, rewriter);
    // Loads what every call of the transformer needs; loading it from there would be circular.
    transformer.transform(null, "java/lang/Object", null, null, new byte[0]);
    instrumentation.addTransformer(transformer, true);
  }

  /** Call it as soon as it is known that a class will be woven. */
  public void warmUp() {
    rewriter.warmUp(threads);
  }

  public List<WovenBinding> bindings() {
    return bindings;
  }

  /**
   * Checks new bindings against the classes that can be seen now, and changes nothing.
   *
   * @throws ConfigException for the first that cannot be woven, or that looks like a misspelling of
   *     a woven gate
   */
  public void check(List<ParsedBinding> candidates) {
    Set<String> classNames = new HashSet<>();
    for (ParsedBinding candidate : candidates) {
      classNames.add(classOf(candidate.config()));
    }
    Map<String, List<Class<?>>> loaded = loadedClasses(classNames);
    for (ParsedBinding candidate : candidates) {
      MethodPattern method = candidate.config().method();
      if (isInForce(candidate.config())) {
        continue;
      }
      List<Class<?>> copies = loaded.get(classOf(candidate.config()));
      ClassFile host = find(method, copies);
      String problem = null;
      if (host != null) {
        problem = host.match(candidate).problem();
      } else if (copies == null) {
        problem = Coverage.lossBy(candidate.config(), candidates, bindings);
      }
      if (problem != null) {
        throw new ConfigException(
            method.source().at(), "binding " + method + " failed: " + problem);
      }
    }
  }

  /** Puts bindings in force. Only the classes whose bindings have changed are woven again. */
  public synchronized void apply(List<Binding> wanted) {
    List<WovenBinding> previous = bindings;
    List<WovenBinding> next = new ArrayList<>();
    Map<String, List<WovenBinding>> plan = new LinkedHashMap<>();
    for (Binding binding : wanted) {
      WovenBinding woven = keptOrNew(binding);
      JavaBase.loadIfItHas(binding.config().method().className());
      next.add(woven);
      plan.putIfAbsent(classOf(binding.config()), new ArrayList<>());
      Objects.requireNonNull(plan.get(classOf(binding.config()))).add(woven);
    }
    bindings = List.copyOf(next);
    Map<String, List<WovenBinding>> oldPlan = transformer.follow(plan);

    Set<String> classNames = new LinkedHashSet<>(plan.keySet());
    classNames.addAll(oldPlan.keySet());
    Map<String, List<Class<?>>> loaded = loadedClasses(classNames);
    for (String className : classNames) {
      if (!Objects.equals(plan.get(className), oldPlan.get(className))) {
        reweave(plan.getOrDefault(className, List.of()), loaded.get(className));
      }
    }
    next.removeAll(previous);
    Coverage.announcePending(next, log);
    if (catchingUp != null) {
      catchingUp.interrupt();
    }
    catchingUp = plan.isEmpty() ? null : Backoff.start(threads, () -> catchUp(classNames));
  }

  /**
   * Weaves a class that was in the middle of loading during {@link #apply}: past the transformer,
   * but not yet among the loaded classes.
   */
  private synchronized void catchUp(Set<String> classNames) {
    for (Map.Entry<String, List<Class<?>>> named : loadedClasses(classNames).entrySet()) {
      for (Class<?> host : named.getValue()) {
        if (!transformer.isUpToDate(host)) {
          retransform(host, transformer.plannedFor(named.getKey()));
        }
      }
    }
  }

  private void reweave(List<WovenBinding> ofClass, @Nullable List<Class<?>> loaded) {
    if (loaded != null) {
      for (Class<?> host : loaded) {
        retransform(host, ofClass);
      }
    } else if (!ofClass.isEmpty()) {
      // A trial proves that the class can be woven; loading it would hide it from other agents.
      ClassFile host = find(ofClass.get(0).binding().config().method(), null);
      if (host != null) {
        transformer.weave(host, ofClass);
      }
    }
  }

  private void retransform(Class<?> host, List<WovenBinding> ofClass) {
    try {
      instrumentation.retransformClasses(host);
    } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
      log.error("the JVM refused to change {}: {}", host.getName(), e.toString());
      for (WovenBinding binding : ofClass) {
        binding.fail("the JVM refused to change its class");
      }
    }
  }

  private static @Nullable ClassFile find(MethodPattern method, @Nullable List<Class<?>> loaded) {
    ClassLoader loader = loaded == null ? null : loaded.get(0).getClassLoader();
    return ClassFile.find(
        loader != null ? loader : ClassLoader.getSystemClassLoader(), method.className());
  }

  private Map<String, List<Class<?>>> loadedClasses(Set<String> classNames) {
    Map<String, List<Class<?>>> loaded = new HashMap<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      String name = ClassFile.dotted(type.getName());
      if (classNames.contains(name) && !Transformer.isWeirs(type.getClassLoader())) {
        loaded.computeIfAbsent(name, unused -> new ArrayList<>()).add(type);
      }
    }
    return loaded;
  }

  private boolean isInForce(BindingConfig config) {
    for (WovenBinding woven : bindings) {
      if (woven.binding().config().equals(config)) {
        return true;
      }
    }
    return false;
  }

  private WovenBinding keptOrNew(Binding binding) {
    for (WovenBinding woven : bindings) {
      if (woven.binding() == binding) {
        return woven;
      }
    }
    return new WovenBinding(binding, log);
  }

  private static String classOf(BindingConfig binding) {
    return ClassFile.dotted(binding.method().className());
  }
}
