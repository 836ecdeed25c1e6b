package dev.weir.agent.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
import dev.weir.config.ClusterConfig;
import dev.weir.harness.RedisServer;
import dev.weir.limit.Counter;
import dev.weir.limit.lockout.Standing;
import dev.weir.limit.lockout.Verdict;
import dev.weir.limit.lockout.Wait;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A replica that starts at any time decides as one that never stopped. The seed picks the traffic,
 * the floods, which replicas fall behind, and when they restart or rewrite a stream in Redis.
 */
@EnabledIf("dev.weir.harness.RedisServer#isInstalled")
class LateStarterTest {
  private static final int STEPS = 200;
  private static final int USERS = 6;
  private static final int NETWORKS = 40;
  private static final int QUOTA = 20;

  /** Several times what the tables hold. */
  private static final int FLOOD = 3000;

  private final RedisServer redis = RedisServer.start();
  private final List<Node> nodes = new ArrayList<>();
  private final int[] calls = new int[USERS];

  @TempDir Path directory;
  private String budget;
  private int junk;

  @AfterEach
  void stop() {
    nodes.forEach(node -> node.store.redis.close());
    redis.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void decidesAsOneThatNeverStopped(int seed) throws Exception {
    Random random = new Random(seed);
    budget =
        "{ kind: 'budget', maxCalls: %d, windowMs: 86400000, per: ['device'], refill: '%s' }"
            .formatted(QUOTA, seed % 2 == 0 ? "steady" : "window");
    Node witness = new Node();
    Node[] fleet = {new Node(), new Node(), new Node()};
    StringBuilder seen = new StringBuilder();
    for (int step = 1; step <= STEPS; step++) {
      int picked = random.nextInt(fleet.length);
      Node node = fleet[picked];
      int kind = random.nextInt(100);
      if (kind < 15) {
        // It may be far behind as it does so.
        node.rewrite(node.replica.shared.get(random.nextInt(2)));
      } else if (kind < 20) {
        fleet[picked] = new Node();
      } else {
        node.catchUp();
        act(node.replica, kind, random);
        node.publish();
      }
      witness.catchUp();
      if (step % 25 == 0) {
        List<String> differences = new Node().decisions();
        seen.append(differences);
        differences.removeAll(witness.decisions());
        assertThat(differences).as("step " + step).isEmpty();
      }
    }
    assertThat(seen).contains("familiar", "BURST", "ACCOUNT_NEW", "PLACE", "CODE");
    for (int user = 0; user < USERS; user++) {
      assertThat(witness.replica.remaining("user" + user)).isEqualTo(QUOTA - calls[user]);
    }

    fleet[0].catchUp();
    fleet[0].rewrite(fleet[0].replica.shared.get(0));
    String stream = fleet[0].replica.shared.get(0).enforced.key;
    assertThat(Long.parseLong(redis.cli("MEMORY", "USAGE", stream, "SAMPLES", "0")))
        .isLessThan(600_000);
  }

  private void act(Replica replica, int kind, Random random) {
    int number = random.nextInt(USERS);
    String user = "user" + number;
    if (kind < 44) {
      for (int i = random.nextInt(4); i > 0; i--) {
        calls[number] += replica.call(user) == 0 ? 1 : 0;
      }
    } else if (kind < 47) {
      replica.auth().admin().forget(user);
    } else if (kind < 52) {
      for (int i = 0; i < 12; i++) {
        Logins.wrongCode(replica.auth(), stranger(), user);
      }
    } else if (kind < 70) {
      // The first user roams over more networks than an account has places.
      for (int i = number == 0 ? NETWORKS : 1; i > 0; i--) {
        replica.attempt(address(random.nextInt(NETWORKS)), user, "right", Verdict.RIGHT);
      }
    } else if (kind < 80 && number != 0) {
      for (int i = 0; i < 12; i++) {
        replica.attempt(stranger(), user, "guess" + junk, Verdict.WRONG);
      }
    } else if (kind < 88 && number != 0) {
      String address = address(random.nextInt(NETWORKS));
      replica.attempt(address, user, "right", Verdict.RIGHT);
      for (int i = 0; i < 10; i++) {
        replica.attempt(address, user, "guess" + i, Verdict.WRONG);
      }
    } else if (kind < 92) {
      replica.fail(address(random.nextInt(NETWORKS)), 10);
    } else if (kind < 95) {
      replica.auth().admin().unlock(CallerId.parse(address(random.nextInt(NETWORKS))));
    } else if (kind < 97) {
      replica.auth().admin().unlockAccount(user);
    } else {
      for (int i = 0; i < FLOOD; i++) {
        replica.attempt(stranger(), "junk" + junk, "guess", Verdict.WRONG);
        replica.call("junk" + junk);
      }
    }
  }

  private static String address(int network) {
    return "198.18." + network + ".1";
  }

  /** One in an IPv6 /48 that has not been seen. */
  private String stranger() {
    return "2001:%x:%x::1".formatted(0x1000 + (++junk >> 16), junk & 0xffff);
  }

  /** A replica on its own connection, which has caught up as it started. */
  private final class Node {
    final Replica replica =
        new Replica("node" + nodes.size(), System::nanoTime, directory, "enforce", budget);
    final Store store;

    Node() {
      ClusterConfig config =
          new ClusterConfig(
              redis.url(), List.of(URI.create(redis.url())), null, "test", null, null, null);
      Endpoint endpoint = new Endpoint(config, replica.shared);
      store = new Store(new Locator().connect(endpoint), endpoint, replica.clock);
      nodes.add(this);
      replica.receiver.join(store);
      catchUp();
    }

    void catchUp() {
      boolean caughtUp = false;
      while (!caughtUp) {
        caughtUp = replica.receiver.readPages(store, 0);
      }
    }

    /** Sends the outbox, and the whole state if the outbox has overflowed. */
    void publish() throws IOException {
      replica.sender.leave(store);
      for (SharedLimit limit : replica.shared) {
        if (limit.unpublished) {
          limit.unpublished = false;
          rewrite(limit);
        }
      }
    }

    void rewrite(SharedLimit limit) throws IOException {
      new Rewrite(replica.sender, store, limit.enforced).run();
    }

    /** Its budgets, waits and places. Which lesser counts a full table drops is left to chance. */
    List<String> decisions() {
      List<String> decisions = new ArrayList<>();
      for (int network = 0; network < NETWORKS; network++) {
        decisions.add(network + " " + waits(standing(address(network), null).waits()));
      }
      for (int number = 0; number < USERS; number++) {
        String user = "user" + number;
        decisions.add(user + " has calls left: " + replica.remaining(user));
        decisions.add(user + " " + waits(standing("192.0.2.1", user).waits()));
        decisions.add(user + " in all " + waits(replica.auth().admin().waitsOf(user)));
        for (int network = 0; network < NETWORKS; network++) {
          Standing standing = standing(address(network), user);
          decisions.add(
              user
                  + " at "
                  + network
                  + (standing.familiar() ? " familiar " + waits(standing.waits()) : ""));
        }
      }
      return decisions;
    }

    private Standing standing(String address, String account) {
      return replica.auth().admin().explain(CallerId.parse(address), account);
    }

    /** A repeat is told by a fingerprint, which never leaves its process. */
    private List<Counter> waits(List<Wait> waits) {
      return waits.stream()
          .map(Wait::counter)
          .filter(any -> any != Counter.REPEAT)
          .sorted()
          .toList();
    }
  }
}
