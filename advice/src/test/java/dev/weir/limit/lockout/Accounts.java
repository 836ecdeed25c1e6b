package dev.weir.limit.lockout;

import static dev.weir.limit.lockout.Door.DIGEST;
import static dev.weir.limit.lockout.Rules.DAY;
import static dev.weir.limit.lockout.Verdict.NEUTRAL;
import static dev.weir.limit.lockout.Verdict.RIGHT;
import static dev.weir.limit.lockout.Verdict.WRONG;
import static java.util.stream.IntStream.range;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change;
import dev.weir.limit.Counter;
import dev.weir.limit.ManualClock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** A {@link Door} for guarded logins, which have a name and a password. */
final class Accounts {
  /** Far from zero, since only differences between readings of a clock may matter. */
  static final long START = 1000 * DAY;

  final Door door;
  final ManualClock clock;
  final Lockout lockout;
  final Controls controls;
  final List<Change> published = new ArrayList<>();
  private int guesses;

  Accounts() {
    this(10, 1000);
  }

  Accounts(int maxAttempts, int maxEntries) {
    this(Door.rule(maxAttempts, maxEntries), new ManualClock(START));
  }

  private Accounts(Rules rules, ManualClock clock) {
    this.clock = clock;
    door = new Door(rules, clock);
    lockout = door.lockout;
    controls = lockout.controls;
    lockout.setListener(published::add);
  }

  /** An empty one with the same rules and clock. */
  Accounts replica() {
    return new Accounts(lockout.tables.rules, clock);
  }

  /** An address in a /24 of its own. */
  static CallerId network(int number) {
    return Door.stranger(256 * (number + 1));
  }

  Login login(CallerId from, String name, String password) {
    Login login = door.guarded(from, name);
    login.setCredential(password, true);
    return login;
  }

  /** Its password has not been sent before. */
  Login login(CallerId from, String name) {
    return login(from, name, "password " + guesses++);
  }

  Login inBrowser(String id, CallerId from, String name) {
    Login login = login(from, name);
    login.setBrowser(new Browser(id, true), DIGEST);
    return login;
  }

  Login code(CallerId from, String name) {
    Login login = door.login(from);
    login.reset(true, true, true, false);
    login.setAccount(name, DIGEST);
    return login;
  }

  /** The login must be admitted. */
  void check(Login login, Verdict verdict) {
    assertThat(lockout.begin(login)).as("the wait").isZero();
    lockout.end(login, verdict, login.account());
  }

  void signIn(CallerId from, String name) {
    check(login(from, name), RIGHT);
  }

  void guess(CallerId from, String name, int times) {
    range(0, times).forEach(i -> check(login(from, name), WRONG));
  }

  /** The client leaves before the verdict, for the first time at this account. */
  void hangUp(CallerId from, String name) {
    assertThat(lockout.abandon(login(from, name))).isEqualTo(NEUTRAL);
  }

  boolean isFamiliar(CallerId from, String name) {
    return controls.standing(login(from, name)).familiar();
  }

  int triesLeft(CallerId from, String name) {
    return controls.standing(login(from, name)).left();
  }

  List<Counter> refusing(Login login) {
    return controls.standing(login).waits().stream().map(Wait::counter).toList();
  }

  /** Each caller's failures that are less than so old. */
  Map<CallerId, Integer> failing(long nanos) {
    Map<CallerId, Integer> failures = new HashMap<>();
    controls.forEachFailing(nanos, failures::put);
    return failures;
  }

  /** All that it would hand to a new replica. */
  List<Change> state() {
    return IntStream.iterate(0, part -> part + 1)
        .mapToObj(lockout::republish)
        .takeWhile(Objects::nonNull)
        .flatMap(List::stream)
        .toList();
  }
}
