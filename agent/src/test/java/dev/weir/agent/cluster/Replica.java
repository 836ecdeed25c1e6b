package dev.weir.agent.cluster;

import dev.weir.caller.Caller;
import dev.weir.caller.HeaderReader;
import dev.weir.config.ConfigReader;
import dev.weir.limit.Clock;
import dev.weir.limit.Digest;
import dev.weir.limit.Verdict;
import dev.weir.policy.Attempt;
import dev.weir.policy.BudgetLimit;
import dev.weir.policy.GateOptions;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.slf4j.helpers.NOPLogger;

/**
 * Real limits with an outbox and an inbox, whose events a test carries by hand in their text form.
 * Each has its own secret, and a clock whose origin differs from the server's.
 */
final class Replica {
  static final String BUDGET = "{ kind: 'budget', maxCalls: 5, windowMs: 60000, per: ['device'] }";

  final Health health = new Health(NOPLogger.NOP_LOGGER);
  final Outbox outbox;
  final Inbox inbox;
  final EventFormat format;
  final Limits limits;

  private final String id;
  private final Path file;
  private final String custom;
  private long batches;

  Replica(String id, AtomicLong serverNanos, Path directory, String mode, String custom) {
    this.id = id;
    long origin = id.hashCode() * 0x9e3779b97f4a7c15L;
    Clock clock = () -> origin + serverNanos.get();
    ServerTime time = new ServerTime(clock);
    time.observe(clock.nanos(), serverNanos.get() / 1000);
    format = new EventFormat(time);
    limits = new Limits(clock, () -> origin, NOPLogger.NOP_LOGGER);
    file = directory.resolve(id);
    this.custom = custom;
    switchTo(mode);
    Unlocks unlocks = new Unlocks();
    outbox = new Outbox(unlocks, health);
    inbox = new Inbox(id, limits, unlocks, outbox.resets, health);
    limits.all().forEach(limit -> limit.share(outbox));
    limits.all().forEach(limit -> limit.hashWith(new Digest(42)));
  }

  void switchTo(String mode) {
    String config =
        """
        { mode: '%s', limits: { custom: %s }, bindings: [
          { method: 'a.Host#login', limit: 'auth', address: '$0', wrong: '!result' },
          { method: 'a.Host#call', limit: 'custom', %s } ] }
        """
            .formatted(mode, custom, keysOf(custom));
    try {
      limits.configure(ConfigReader.read(Files.writeString(file, config)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String keysOf(String limit) {
    return limit.contains("lockout")
        ? "address: '$0', wrong: 'true'"
        : limit.contains("device") ? "device: '$0'" : "";
  }

  LockoutLimit auth() {
    return (LockoutLimit) limits.all().get(0);
  }

  BudgetLimit budget() {
    return (BudgetLimit) limits.all().get(1);
  }

  Attempt identify(String address, String account) {
    return identify(address, account, null);
  }

  /** It is guarded if it has a password. */
  private Attempt identify(String address, String account, String password) {
    Attempt attempt = auth().newAttempt();
    GateOptions terms = new GateOptions(password != null, true, false, true, true, false);
    auth().identify(attempt, terms, address, HeaderReader.NONE, null);
    auth().describe(attempt, account, password);
    return attempt;
  }

  /** Returns zero, or the wait of a refusal. */
  long attempt(String address, String account, Verdict verdict) {
    return attempt(address, account, null, verdict);
  }

  long attempt(String address, String account, String password, Verdict verdict) {
    Attempt attempt = identify(address, account, password);
    long wait = auth().begin(attempt, true);
    if (wait == 0) {
      end(attempt, verdict);
    }
    return wait;
  }

  void end(Attempt attempt, Verdict verdict) {
    attempt.end(attempt.claimed(), verdict);
  }

  void fail(String address, int times) {
    for (int i = 0; i < times; i++) {
      attempt(address, "admin", Verdict.WRONG);
    }
  }

  long lockedFor(String address) {
    return attempt(address, "admin", Verdict.NEUTRAL);
  }

  long call(String device) {
    return budget()
        .spend(budget().key(new Caller(), "call", device, this, null, HeaderReader.NONE, null));
  }

  /** Empties the outbox into a batch that any replica can read. */
  Function<Replica, Batch> take() {
    List<Event> events = new ArrayList<>();
    outbox.changes.drainTo(events);
    outbox.spends.drainTo(events);
    events.removeIf(outbox::isObsolete);
    List<String> lines = events.stream().map(format::line).toList();
    long number = ++batches;
    return reader -> new Batch(id, number, lines.stream().map(reader.format::parse).toList());
  }

  void receive(Function<Replica, Batch> batch) {
    inbox.accept(batch.apply(this));
  }

  void sendTo(Replica... others) {
    Function<Replica, Batch> batch = take();
    List.of(others).forEach(other -> other.receive(batch));
  }
}
