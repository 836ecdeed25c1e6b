package dev.weir.binding;

import dev.weir.http.Traffic;
import dev.weir.policy.Limits;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.slf4j.Logger;

/**
 * What bindings need from the agent.
 *
 * @param opener opens a class's package to Weir
 * @param background runs postponed calls, never on the thread that hands them over
 * @param carriers the hooks that carry requests. They are held weakly, as their classes may go.
 */
public record Environment(
    Limits limits,
    Logger log,
    Consumer<Class<?>> opener,
    Executor background,
    Traffic traffic,
    UnguardedLogins unguardedLogins,
    Set<ServingLayer> carriers) {
  public Environment(Limits limits, Logger log, Consumer<Class<?>> opener, Executor background) {
    this(
        limits,
        log,
        opener,
        background,
        new Traffic(limits, background),
        new UnguardedLogins(log),
        Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>())));
  }
}
