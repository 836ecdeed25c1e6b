package dev.weir.agent.state;

import dev.weir.agent.cluster.Logins;
import dev.weir.caller.Caller;
import dev.weir.caller.CallerId;
import dev.weir.caller.HeaderReader;
import dev.weir.config.ConfigReader;
import dev.weir.config.WeirConfig;
import dev.weir.limit.Clock;
import dev.weir.limit.HeapShare;
import dev.weir.limit.lockout.Verdict;
import dev.weir.policy.BudgetLimit;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.event.EventRecordingLogger;
import org.slf4j.event.SubstituteLoggingEvent;
import org.slf4j.helpers.NOPLogger;
import org.slf4j.helpers.SubstituteLogger;

/** Lives of one server that share a folder and a clock, whose time starts at midnight. */
abstract class Servers {
  static final String HOME = "203.0.113.7";
  static final String HOTEL = "198.51.100.9";

  private static final String CONFIG =
      """
      { %s
        limits: {
          short: { kind: 'budget', per: ['user'], maxCalls: 10, windowMs: 3599999 },
          hourly: { kind: 'budget', per: ['user'], maxCalls: 10, windowMs: 3600000 },
          daily: { kind: 'budget', per: ['user'], maxCalls: 10, window: 'day' },
        },
        bindings: [
          { method: 'a.Host#login', limit: 'auth', address: '$0', wrong: '!result' },
          { each: { name: ['short', 'hourly', 'daily'] }, method: 'a.Host#call', limit: '${name}', user: '$0' },
        ] }
      """;

  final Queue<SubstituteLoggingEvent> warnings = new ArrayDeque<>();

  @TempDir Path directory;
  StatePath path;
  Path file;
  long wallOffset = Duration.ofDays(20_000).toMillis();
  long heapBytes = 1L << 30;

  private final AtomicLong now = new AtomicLong();
  private long starts;

  private final Clock clock =
      new Clock() {
        @Override
        public long nanos() {
          return now.get();
        }

        @Override
        public long wallMillis() {
          return wallOffset + now.get() / 1_000_000;
        }
      };

  @BeforeEach
  void choosePath() {
    path = new StatePath(directory + "/state", "server.state", "former.state");
    file = path.resolve(path.name());
  }

  void advance(Duration time) {
    now.addAndGet(time.toNanos());
  }

  /** One life of the server, which begins with a secret of its own. */
  final class Server {
    final Limits limits =
        new Limits(clock, () -> ++starts, NOPLogger.NOP_LOGGER, new HeapShare(heapBytes / 4));
    final StateKeeper keeper;
    final LockoutLimit auth;

    Server(String setting) throws IOException {
      String text = CONFIG.formatted(setting);
      WeirConfig config = ConfigReader.read(Files.writeString(directory.resolve("weir"), text));
      limits.configure(config);
      auth = limits.all(LockoutLimit.class).get(0);
      var log = new EventRecordingLogger(new SubstituteLogger("test", warnings, false), warnings);
      keeper = new StateKeeper(path, limits, clock, heapBytes, log);
      keeper.configure(config);
    }

    BudgetLimit budget(String name) {
      return (BudgetLimit) limits.of(name, "");
    }

    /** How many of a user's calls a budget admits. */
    long calls(String name, String user) {
      long key =
          budget(name).keys().key(new Caller(), null, null, null, user, HeaderReader.NONE, null);
      return IntStream.range(0, 20).filter(i -> budget(name).spend(key, user) == 0).count();
    }

    void signIn(String account, String address) {
      Logins.attempt(auth, address, account, "right", Verdict.RIGHT);
    }

    boolean knows(String account, String address) {
      return auth.admin().explain(CallerId.parse(address), account).familiar();
    }

    /** How many are checked at a pace that the burst rule does not notice. */
    int slowGuessesFrom(String address) {
      int checked = 0;
      while (Logins.attempt(auth, address, "name" + checked, "guess", Verdict.WRONG) == 0) {
        checked++;
        advance(Duration.ofSeconds(10));
      }
      return checked;
    }
  }
}
