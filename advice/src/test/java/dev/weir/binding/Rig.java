package dev.weir.binding;

import static org.mockito.Mockito.mock;

import dev.weir.config.ConfigReader;
import dev.weir.config.WeirConfig;
import dev.weir.limit.ManualClock;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.slf4j.Logger;

/**
 * Bindings from a real config, linked to this class's methods and called as woven code calls them.
 * Each method takes a peer, a user, a password and its own body. The limit "three" is a lockout
 * after three failures, "two" a budget of two calls, "tokens" a daily one of 10 or 100 by plan,
 * "one" a call at a time, and "pause" a cooldown of a second.
 */
final class Rig {
  static final String PEER = "203.0.113.7";
  static final String LOCKED =
      "unauthorized: too many failed authentication attempts (retry later)";

  /** The keys of a gate whose body gives a Boolean. */
  static final String GATE =
      "limit: 'three', address: '$0', account: '$1', wrong: 'result == false', right: 'result == true'";

  private static final MethodType ENTRY = MethodType.genericMethodType(5);

  final ManualClock clock = new ManualClock(0);
  final Logger log = mock(Logger.class);
  final Limits limits = new Limits(clock, () -> 1, log);
  final List<Binding> bindings;
  private final Queue<Runnable> background = new ArrayDeque<>();
  private final List<Layer> layers = new ArrayList<>();

  /** Each binding is a method's name, a space, and its other keys. */
  Rig(String... lines) {
    StringBuilder text = new StringBuilder();
    for (String line : lines) {
      text.append(line.replaceFirst("(\\w+) (.*)", "{ method: 'dev.weir.binding.Rig#$1', $2 },"));
    }
    WeirConfig config = read(text);
    limits.configure(config);
    Environment environment = new Environment(limits, log, type -> {}, background::add);
    Set<String> remembered = new HashSet<>();
    config.bindings().forEach(each -> remembered.addAll(each.remember().keySet()));
    bindings =
        config.bindings().stream()
            .map(each -> new Binding(new ParsedBinding(each), remembered, environment))
            .toList();
    for (Binding binding : bindings) {
      layers.add(binding.link(woven(nameOf(binding), layers.size()), ENTRY));
    }
  }

  Object check(String peer, String user, Object password, Supplier<?> body) {
    return body.get();
  }

  Object inner(String peer, String user, Object password, Supplier<?> body) {
    return body.get();
  }

  Object tell(String peer, String user, Object password, Supplier<?> body) {
    return body.get();
  }

  int number(String peer, String user, Object password, Supplier<?> body) {
    return (Integer) body.get();
  }

  CompletableFuture<?> later(String peer, String user, Object password, Supplier<?> body) {
    return (CompletableFuture<?>) body.get();
  }

  Future<?> plain(String peer, String user, Object password, Supplier<?> body) {
    return (Future<?>) body.get();
  }

  /** What the method returns, or the message of what it throws. */
  Object call(String method, String peer, String user, Object password, Supplier<?> body) {
    try {
      return through(0, method, Arrays.asList(this, peer, user, password, body));
    } catch (Throwable thrown) {
      return thrown.getMessage();
    }
  }

  Object call(String method, String user, Supplier<?> body) {
    return call(method, PEER, user, null, body);
  }

  CompletableFuture<?> start(String user, Supplier<?> body) {
    return (CompletableFuture<?>) call("later", user, body);
  }

  /** For a call inside another, whose exceptions must pass on. */
  Object nested(String method, String user, Object password, Supplier<?> body) {
    try {
      return through(0, method, Arrays.asList(this, PEER, user, password, body));
    } catch (Throwable thrown) {
      throw new IllegalStateException(thrown.getMessage(), thrown);
    }
  }

  /** How many more wrong passwords {@code check} lets through. */
  long attemptsLeft() {
    return IntStream.range(0, 10)
        .filter(i -> Boolean.FALSE.equals(call("check", PEER, "x", "p" + i, () -> false)))
        .count();
  }

  LockoutLimit lockout() {
    return (LockoutLimit)
        limits.all().stream().filter(LockoutLimit.class::isInstance).findFirst().orElseThrow();
  }

  Layer layer(int index) {
    return layers.get(index);
  }

  JoinPoint site(int index) {
    return new JoinPoint(bindings.get(index), woven(nameOf(bindings.get(index)), index), ENTRY);
  }

  /** Moves the clock, and runs what Weir's own threads would. */
  void pass(long millis) {
    clock.advance(millis * ManualClock.MILLI);
    limits.sweep();
    while (!background.isEmpty()) {
      background.remove().run();
    }
  }

  private Object through(int index, String method, List<Object> call) throws Throwable {
    if (index == layers.size()) {
      return ((Supplier<?>) call.get(4)).get();
    } else if (!nameOf(bindings.get(index)).equals(method)) {
      return through(index + 1, method, call);
    }
    Object state = layers.get(index).enter().invokeWithArguments(call);
    List<Object> exit = new ArrayList<>(Arrays.asList(state, null, null));
    exit.addAll(call);
    try {
      exit.set(1, state instanceof Optional ? null : through(index + 1, method, call));
    } catch (Throwable thrown) {
      exit.set(2, thrown);
    }
    return layers.get(index).exit().invokeWithArguments(exit);
  }

  private static String nameOf(Binding binding) {
    return binding.config().method().methodName();
  }

  private static WovenMethod woven(String name, int layer) {
    Method method =
        Arrays.stream(Rig.class.getDeclaredMethods())
            .filter(each -> each.getName().equals(name))
            .findFirst()
            .orElseThrow();
    MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
    return new WovenMethod(
        MethodHandles.lookup(), name, type.toMethodDescriptorString(), false, layer);
  }

  private static WeirConfig read(CharSequence bindings) {
    String limits =
        """
        three: { kind: 'lockout', maxAttempts: 3 },
        two: { kind: 'budget', maxCalls: 2, windowMs: 60000, per: ['operation', 'address'] },
        tokens: { kind: 'budget', maxCalls: 10, window: 'day', per: ['user'], plans: { pro: 100 } },
        daily: { kind: 'budget', maxCalls: 10, window: 'day', per: ['user'], overrides: { bot: 1 } },
        one: { kind: 'concurrency', maxConcurrent: 1, per: ['address'] },
        pause: { kind: 'cooldown', cooldownMs: 1000 }""";
    try {
      Path file = Files.createTempFile("weir", ".json");
      try {
        return ConfigReader.read(
            Files.writeString(file, "{ limits: {" + limits + "}, bindings: [" + bindings + "] }"));
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
