package dev.weir.agent.cluster;

import static java.util.stream.Collectors.toMap;

import dev.weir.agent.state.ChangeFormat;
import dev.weir.agent.state.SharedTime;
import dev.weir.caller.Caller;
import dev.weir.caller.HeaderReader;
import dev.weir.config.ConfigReader;
import dev.weir.limit.Change;
import dev.weir.limit.Clock;
import dev.weir.limit.lockout.Verdict;
import dev.weir.policy.Attempt;
import dev.weir.policy.BudgetLimit;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.slf4j.helpers.NOPLogger;

/**
 * Real limits with a sender and a receiver, but no threads: a test carries their changes by hand,
 * or has them use a Redis. Each has a clock whose origin differs from the server's.
 */
final class Replica {
  static final String BUDGET = "{ kind: 'budget', maxCalls: 5, windowMs: 60000, per: ['device'] }";

  /** Batches in their stored form, by the keys of their streams. */
  record Sent(Replica writer, Map<String, byte[]> batches) {}

  final Health health = new Health(NOPLogger.NOP_LOGGER);
  final Outbox outbox = new Outbox(health);
  final Clock clock;
  final Limits limits;
  final List<SharedLimit> shared;
  final Sender sender;
  final Receiver receiver;

  /** How many milliseconds its time of day is ahead. */
  long wallError;

  private final SharedTime time;
  private final Path file;
  private final String custom;

  Replica(String id, LongSupplier serverNanos, Path directory, String mode, String custom) {
    long origin = id.hashCode() * 0x9e3779b97f4a7c15L;
    clock =
        new Clock() {
          @Override
          public long nanos() {
            return origin + serverNanos.getAsLong();
          }

          @Override
          public long wallMillis() {
            return serverNanos.getAsLong() / 1_000_000 + wallError;
          }
        };
    time = new SharedTime(clock);
    time.observe(clock.nanos(), serverNanos.getAsLong() / 1000);
    limits = new Limits(clock, () -> origin, NOPLogger.NOP_LOGGER);
    file = directory.resolve(id);
    this.custom = custom;
    switchTo(mode);
    limits.adoptSecret(42);
    sender = new Sender(outbox, new SharedSecret(limits), clock, health);
    receiver = new Receiver(outbox, health);
    shared = limits.all().stream().map(limit -> new SharedLimit(limit, "", outbox, clock)).toList();
    shared.forEach(each -> each.limit.share(each));
    outbox.open = true;
  }

  private void switchTo(String mode) {
    String config =
        """
        { mode: '%s', limits: { auth: { maxEntries: 1024 }, custom: %s }, bindings: [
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
        : (limit.contains("device") ? "device: '$0'" : "")
            + (limit.contains("plans") ? ", plan: '$1'" : "");
  }

  LockoutLimit auth() {
    return (LockoutLimit) limits.all().get(0);
  }

  BudgetLimit budget() {
    return (BudgetLimit) limits.all().get(1);
  }

  Attempt identify(String address, String account) {
    return Logins.identify(auth(), address, account, null, false);
  }

  /** Returns zero, or the wait of a refusal. */
  long attempt(String address, String account, Verdict verdict) {
    return attempt(address, account, null, verdict);
  }

  long attempt(String address, String account, String password, Verdict verdict) {
    return Logins.attempt(auth(), address, account, password, verdict);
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
    return budget().spend(keyOf(device), null);
  }

  int remaining(String device) {
    return budget().quota(keyOf(device)).remaining();
  }

  long keyOf(String device) {
    return budget().keys().key(new Caller(), "call", device, this, null, HeaderReader.NONE, null);
  }

  /** Empties the outbox. */
  Sent take() {
    return encode(sender.take(null, Outbox.CAPACITY, true));
  }

  /** What a rewrite would append. */
  Sent state() {
    return encode(
        shared.stream().collect(toMap(SharedLimit::ownFeed, each -> Logins.stateOf(each.limit))));
  }

  private Sent encode(Map<Feed, List<Change>> changes) {
    Map<String, byte[]> batches = new HashMap<>();
    try {
      for (Feed feed : changes.keySet()) {
        batches.put(feed.key, ChangeFormat.write(changes.get(feed), time));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Sent(this, batches);
  }

  /** Takes them as one page. */
  void receive(Sent... page) {
    for (SharedLimit limit : shared) {
      for (Feed feed : limit.feeds()) {
        receiver.apply(
            feed,
            Stream.of(page)
                .filter(sent -> !sent.writer().equals(this) && sent.batches().containsKey(feed.key))
                .flatMap(sent -> ChangeFormat.read(sent.batches().get(feed.key), time).stream())
                .toList());
      }
    }
  }

  void sendTo(Replica... others) {
    Sent sent = take();
    List.of(others).forEach(other -> other.receive(sent));
  }
}
