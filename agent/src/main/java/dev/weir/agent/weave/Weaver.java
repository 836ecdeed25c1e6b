package dev.weir.agent.weave;

import dev.weir.binding.ParsedBinding;
import dev.weir.config.BindingConfig;
import dev.weir.config.ConfigException;
import dev.weir.config.MethodPattern;
import dev.weir.jdk.Jdk;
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
  /** Within the time that a reload may take, and after a short-lived JVM has gone. */
  private static final long FIRST_PAUSE_MILLIS = 500;

  /** About a minute in all, which no class takes to load. */
  private static final long LAST_PAUSE_MILLIS = 32_000;

  private final Instrumentation instrumentation;
  private final ThreadFactory threads;
  private final Logger log;
  private final LayerSites sites = new LayerSites();
  private final Transformer transformer;
  private final LazyRewriter rewriter;
  private volatile List<WovenBinding> bindings = List.of();

  private @Nullable Thread catchingUp;

  public Weaver(Instrumentation instrumentation, ThreadFactory threads, Logger log) {
    this.threads = threads;
    this.instrumentation = instrumentation;
    this.log = log;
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

  /** For a start that has failed, which must leave no thread behind. */
  public void awaitWarmUp() {
    rewriter.awaitWarmUp();
  }

  /** Lets expressions reach the members of a package that is closed. */
  public void open(Class<?> type) {
    Jdk.open(type, instrumentation);
  }

  public List<WovenBinding> bindings() {
    return bindings;
  }

  /**
   * Checks new bindings against the classes that can be seen now, and changes nothing.
   *
   * @param remembered the names that any binding of their config remembers
   * @throws ConfigException for the first that cannot be woven, whose types cannot work, or that
   *     looks like a misspelling of a woven gate
   */
  public void check(List<ParsedBinding> candidates, Set<String> remembered) {
    Set<String> classNames = new HashSet<>();
    for (ParsedBinding candidate : candidates) {
      classNames.add(classOf(candidate.config()));
    }
    Map<String, List<Class<?>>> loaded = loadedClasses(classNames);
    Map<ClassLoader, CopyLoader> copiers = new HashMap<>();
    for (ParsedBinding candidate : candidates) {
      BindingConfig config = candidate.config();
      if (isInForce(config)) {
        continue;
      }
      List<Class<?>> copies = loaded.get(classOf(config));
      ClassFile host = ClassFile.find(loaderOf(copies), config.method().className());
      if (host == null) {
        refuseIf(copies == null ? Coverage.lossBy(config, candidates, bindings) : null, config);
        continue;
      }
      Match match = host.match(candidate);
      refuseIf(match.problem(), config);
      if (config.preset() == null) {
        ClassLoader copier = copiers.computeIfAbsent(loaderOf(copies), CopyLoader::new);
        TypeRules rules = new TypeRules(candidate, remembered);
        List<String> faults = rules.check(copier, host.name(), match.methods()).faults();
        if (!faults.isEmpty()) {
          throw new ConfigException(faults.get(0));
        }
      }
    }
  }

  private static void refuseIf(@Nullable String problem, BindingConfig binding) {
    if (problem != null) {
      throw failureOf(binding, problem);
    }
  }

  /** What start and reload say of a binding that cannot be woven. */
  public static ConfigException failureOf(BindingConfig binding, @Nullable String problem) {
    MethodPattern method = binding.method();
    return new ConfigException(method.source().at(), "binding " + method + " failed: " + problem);
  }

  /** Puts bindings in force. Only the classes whose bindings have changed are woven again. */
  public synchronized void apply(List<WovenBinding> wanted) {
    List<WovenBinding> added = new ArrayList<>(wanted);
    added.removeAll(bindings);
    Map<String, List<WovenBinding>> plan = new LinkedHashMap<>();
    for (WovenBinding woven : wanted) {
      JavaBase.loadIfItHas(woven.config().method().className());
      plan.computeIfAbsent(classOf(woven.config()), name -> new ArrayList<>()).add(woven);
    }
    bindings = List.copyOf(wanted);
    Map<String, List<WovenBinding>> oldPlan = transformer.follow(plan);
    sites.retireAllBut(bindings);

    Set<String> classNames = new LinkedHashSet<>(plan.keySet());
    classNames.addAll(oldPlan.keySet());
    Map<String, List<Class<?>>> loaded = loadedClasses(classNames);
    for (String className : classNames) {
      if (!Objects.equals(plan.get(className), oldPlan.get(className))) {
        reweave(plan.getOrDefault(className, List.of()), loaded.get(className));
      }
    }
    Coverage.announcePending(added, log);
    if (catchingUp != null) {
      catchingUp.interrupt();
    }
    if (!plan.isEmpty()) {
      catchingUp = threads.newThread(() -> catchUpRepeatedly(classNames));
      catchingUp.start();
    }
  }

  /** Its pauses grow, and it ends by itself or when it is interrupted. */
  private void catchUpRepeatedly(Set<String> classNames) {
    try {
      for (long pause = FIRST_PAUSE_MILLIS; pause <= LAST_PAUSE_MILLIS; pause *= 2) {
        Thread.sleep(pause);
        catchUp(classNames);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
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
    } else if (!ofClass.stream().allMatch(WovenBinding::isAutomatic)) {
      // A trial proves that the class can be woven; loading it would hide it from other agents.
      ClassFile host = ClassFile.find(loaderOf(null), ofClass.get(0).config().method().className());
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

  private static ClassLoader loaderOf(@Nullable List<Class<?>> loaded) {
    ClassLoader loader = loaded == null ? null : loaded.get(0).getClassLoader();
    return loader != null ? loader : ClassLoader.getSystemClassLoader();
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
    return bindings.stream()
        .anyMatch(woven -> !woven.isAutomatic() && woven.config().equals(config));
  }

  private static String classOf(BindingConfig binding) {
    return ClassFile.dotted(binding.method().className());
  }
}
