package dev.weir.binding;

import dev.weir.http.Traffic;
import dev.weir.policy.Limits;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.slf4j.Logger;

/**
 * What bindings need from the agent.
 *
 * @param opener opens a class's package to Weir
 * @param background runs postponed calls, never on the thread that hands them over
 */
public record Environment(
    Limits limits,
    Logger log,
    Consumer<Class<?>> opener,
    Executor background,
    Traffic traffic,
    UnguardedLogins unguardedLogins) {
  public Environment(Limits limits, Logger log, Consumer<Class<?>> opener, Executor background) {
    this(
        limits, log, opener, background, new Traffic(limits, background), new UnguardedLogins(log));
  }
}
