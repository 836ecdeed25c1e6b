package dev.weir.policy;

import static dev.weir.limit.ManualClock.MILLI;

import dev.weir.caller.Caller;
import dev.weir.caller.HeaderReader;
import dev.weir.config.ConfigReader;
import dev.weir.config.WeirConfig;
import dev.weir.limit.HeapShare;
import dev.weir.limit.ManualClock;
import dev.weir.limit.lockout.Lockout;
import dev.weir.limit.lockout.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.slf4j.Marker;
import org.slf4j.event.EventRecordingLogger;
import org.slf4j.event.Level;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.helpers.SubstituteLogger;

/** Limits from a real config file, called as woven methods call them, with a clock and a log. */
final class Host {
  static final String A = "203.0.113.7";
  static final String B = "198.51.100.9";
  static final String LOCAL = "127.0.0.1";
  static final HeaderReader HEADERS = (request, name) -> ((Map<?, ?>) request).get(name);

  static final GateOptions PLAIN = new GateOptions(false, true, false, true, true, false);
  static final GateOptions GUARDED = new GateOptions(true, true, false, true, true, false);

  private static final String BUILT_IN =
      """
      { method: 'a.B#secret', limit: 'auth', address: '$0', wrong: '!result' },
      { method: 'a.B#device', limit: 'auth', scope: 'device-token', address: '$0', wrong: '!result' },
      { method: 'a.B#hook', limit: 'hooks', address: '$0', wrong: '!result' },
      { method: 'a.B#write', limit: 'controlPlane', address: '$0' },
      { method: 'a.B#session', limit: 'acpSessions' },
      { method: 'a.B#restart', limit: 'restart' },
      """;

  final ManualClock clock;
  final Limits limits;
  final List<String> log = new CopyOnWriteArrayList<>();
  boolean logThrows;
  WeirConfig config;

  Host(String settings) {
    this(settings, 0);
  }

  Host(String settings, long start) {
    this(settings, start, HeapShare.ofThisHeap());
  }

  Host(String settings, long start, HeapShare heap) {
    clock = new ManualClock(start);
    limits = new Limits(clock, () -> 1, new Log(), heap);
    reload(settings);
  }

  void reload(String settings) {
    reload(settings, BUILT_IN);
  }

  void reload(String settings, String bindings) {
    try {
      Path file = Files.createTempFile("weir", ".json");
      try {
        Files.writeString(file, "{ bindings: [" + bindings + "], " + settings + " }");
        config = ConfigReader.read(file);
        limits.configure(config);
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Limit limit(String name) {
    return limits.all().stream().filter(it -> it.name().equals(name)).findFirst().orElseThrow();
  }

  LockoutLimit auth() {
    return (LockoutLimit) limit("auth");
  }

  LockoutLimit auth(String scope) {
    return (LockoutLimit)
        limits.all().stream().filter(it -> it.scope().equals(scope)).findFirst().orElseThrow();
  }

  LockoutLimit hooks() {
    return (LockoutLimit) limit("hooks");
  }

  BudgetLimit budget(String name) {
    return (BudgetLimit) limit(name);
  }

  static Attempt identify(LockoutLimit limit, String peer, boolean endsLater, boolean judges) {
    Attempt attempt = limit.newAttempt();
    GateOptions terms = new GateOptions(false, true, false, true, judges, endsLater);
    limit.identify(attempt, terms, peer, HeaderReader.NONE, null);
    return attempt;
  }

  /** An attempt of a binding that has a {@code credential}. */
  static Attempt guarded(
      LockoutLimit limit, String peer, String account, Object credential, boolean endsLater) {
    Attempt attempt = limit.newAttempt();
    GateOptions terms = new GateOptions(true, true, false, true, true, endsLater);
    limit.identify(attempt, terms, peer, HeaderReader.NONE, null);
    limit.describe(attempt, account, credential);
    return attempt;
  }

  /** Returns zero, the wait of a refusal, or {@link Lockout#BUSY}. */
  static long begin(LockoutLimit limit, Attempt attempt) {
    return limit.begin(attempt, true);
  }

  static long enter(LockoutLimit limit, Attempt attempt) {
    long wait = limit.begin(attempt, true);
    return waitIfBusy(limit, attempt, wait);
  }

  static long waitIfBusy(LockoutLimit limit, Attempt attempt, long begun) {
    return begun == Lockout.BUSY ? limit.await(attempt) : begun;
  }

  static void end(LockoutLimit limit, Attempt attempt, Verdict verdict) {
    attempt.end(attempt.claimed(), verdict);
  }

  /** Returns the wait. */
  static long attempt(LockoutLimit limit, String peer, Verdict verdict, Object account) {
    Attempt attempt = identify(limit, peer, false, true);
    limit.describe(attempt, account, null);
    return finish(limit, attempt, verdict);
  }

  static long finish(LockoutLimit limit, Attempt attempt, Verdict verdict) {
    long wait = begin(limit, attempt);
    if (wait == 0) {
      end(limit, attempt, verdict);
    }
    return wait;
  }

  /** Returns how many of the wrong attempts were checked. */
  static long fail(LockoutLimit limit, String peer, int times) {
    return IntStream.range(0, times)
        .filter(i -> attempt(limit, peer, Verdict.WRONG, null) == 0)
        .count();
  }

  long spend(String name, String peer, Object operation, Object device, Object instance) {
    BudgetLimit limit = budget(name);
    Caller caller = new Caller();
    if (!limit.keys().identify(caller, peer, HeaderReader.NONE, null)) {
      return 0;
    }
    long key = limit.keys().key(caller, operation, device, instance, null, HeaderReader.NONE, null);
    long wait = limit.spend(key, null);
    return wait > 0 && limit.refuses(key, caller, operation, device, null, HeaderReader.NONE, null)
        ? wait
        : 0;
  }

  /** Returns how many of the calls were admitted. */
  long write(String name, String peer, int times) {
    return IntStream.range(0, times).filter(i -> spend(name, peer, "op", null, null) == 0).count();
  }

  void pass(long millis) {
    clock.advance(millis * MILLI);
    limits.sweep();
  }

  private final class Log extends EventRecordingLogger {
    Log() {
      super(new SubstituteLogger("weir", null, true), null);
    }

    @Override
    protected void handleNormalizedLoggingCall(
        Level level, Marker marker, String format, Object[] arguments, Throwable thrown) {
      if (logThrows) {
        throw new IllegalStateException("the disk is full");
      }
      log.add(MessageFormatter.basicArrayFormat(format, arguments));
    }
  }
}
