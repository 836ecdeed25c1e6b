package dev.weir.policy;

import static dev.weir.limit.lockout.Verdict.NEUTRAL;
import static dev.weir.limit.lockout.Verdict.RIGHT;
import static dev.weir.limit.lockout.Verdict.WRONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.limit.lockout.Lockout;
import dev.weir.limit.lockout.Verdict;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Logins that overlap get no more guesses checked than they would in their best order, one after
 * another. Right ones are refused only if there is an order that refuses them.
 */
class SerialOrderTest {
  private static final List<String> CALLERS =
      List.of(
          "203.0.113.7",
          "203.0.113.8",
          "198.51.100.9",
          "192.0.2.1",
          "10.0.0.1",
          "127.0.0.1",
          "2001:db8:1:1::1",
          "2001:db8:1:1::2",
          "2001:db8:1:200::1");

  /** A null password is one that the host never sees. */
  private record Try(int number, String caller, String account, String password, Verdict verdict) {}

  private LockoutLimit auth;
  private Host host;
  private Random random;
  private int tries;

  @ParameterizedTest
  @CsvSource({"1, 1", "2, 2", "3, 2", "4, 3"})
  void aParallelBatchGainsNoGuessAndLosesNoRightLogin(int seed, int maxAttempts) {
    random = new Random(seed);
    host =
        new Host(
            "limits: { auth: { maxEntries: 512 } },"
                + (" gateway: { auth: { rateLimit: { maxAttempts: " + maxAttempts + " } } }"));
    auth = host.auth();
    int withRefusals = 0;
    for (int round = 0; round < 200; round++) {
      List<Try> history = tries(random.nextInt(12), CALLERS.size());
      List<Try> batch = tries(5, 1 + random.nextInt(3));
      inTurn(history, List.of());
      Set<Try> checked = atOnce(batch);

      Set<Try> refusedRight = with(RIGHT, batch);
      refusedRight.removeAll(checked);
      int guesses = with(WRONG, checked).size();
      assertThat(orders(batch))
          .withRepresentation(any -> "no order")
          .as("after %s, of %s only %s were checked", history, batch, checked)
          .anyMatch(order -> with(WRONG, inTurn(history, order)).size() >= guesses)
          .anyMatch(order -> Collections.disjoint(inTurn(history, order), refusedRight));
      withRefusals += checked.size() < batch.size() ? 1 : 0;
    }
    assertThat(withRefusals).isBetween(20, 199);
  }

  private List<Try> tries(int count, int callers) {
    int first = random.nextInt(CALLERS.size());
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                new Try(
                    ++tries,
                    CALLERS.get((first + random.nextInt(callers)) % CALLERS.size()),
                    List.of("admin", "admin", "Admin", "bob").get(random.nextInt(4)),
                    random.nextInt(4) == 0 ? null : "password" + tries,
                    List.of(WRONG, WRONG, WRONG, WRONG, RIGHT, NEUTRAL).get(random.nextInt(6))))
        .toList();
  }

  private static Set<Try> with(Verdict verdict, Collection<Try> tries) {
    return tries.stream().filter(each -> each.verdict() == verdict).collect(Collectors.toSet());
  }

  private static List<List<Try>> orders(List<Try> tries) {
    List<List<Try>> orders =
        new ArrayList<>(tries.isEmpty() ? List.of(new ArrayList<>()) : List.of());
    for (Try first : tries) {
      for (List<Try> rest : orders(tries.stream().filter(each -> each != first).toList())) {
        rest.add(0, first);
        orders.add(rest);
      }
    }
    return orders;
  }

  /** Starts afresh, and returns those of the batch that were checked. */
  private Set<Try> inTurn(List<Try> history, List<Try> batch) {
    // Nothing outlasts a month, not even familiar places and credit.
    host.clock.advance(TimeUnit.DAYS.toNanos(31));
    history.forEach(each -> Host.finish(auth, attemptOf(each), each.verdict()));
    Set<Try> checked = new HashSet<>(batch);
    batch.stream()
        .filter(each -> Host.finish(auth, attemptOf(each), each.verdict()) != 0)
        .forEach(checked::remove);
    return checked;
  }

  /** Logins begin and end in a random order, and those that find no permit wait their turn. */
  private Set<Try> atOnce(List<Try> batch) {
    List<Map.Entry<Try, Attempt>> underWay = new ArrayList<>();
    Set<Try> checked = new HashSet<>();
    for (int begun = 0; begun < batch.size() || !underWay.isEmpty(); ) {
      if (begun < batch.size() && (underWay.isEmpty() || random.nextInt(5) > 0)) {
        Try next = batch.get(begun++);
        Attempt attempt = attemptOf(next);
        long wait = Host.begin(auth, attempt);
        if (wait == 0) {
          underWay.add(Map.entry(next, attempt));
        } else if (wait == Lockout.BUSY) {
          auth.whenDecided(attempt, Runnable::run)
              .thenApply(later -> later == 0 && underWay.add(Map.entry(next, attempt)));
        }
      } else {
        Map.Entry<Try, Attempt> ending = underWay.remove(random.nextInt(underWay.size()));
        checked.add(ending.getKey());
        Host.end(auth, ending.getValue(), ending.getKey().verdict());
        host.pass(0);
      }
    }
    return checked;
  }

  private Attempt attemptOf(Try login) {
    return Host.guarded(auth, login.caller(), login.account(), login.password(), false);
  }
}
