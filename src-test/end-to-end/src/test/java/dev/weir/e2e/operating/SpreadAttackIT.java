package dev.weir.e2e.operating;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weir.harness.Eventually;
import dev.weir.harness.Exit;
import dev.weir.harness.Jvm;
import dev.weir.harness.RedisServer;
import dev.weir.harness.Scratch;
import org.junit.jupiter.api.Test;

/** Blocks, trusted places and suspect logins, over a restart and across replicas. */
class SpreadAttackIT {
  private static final String RANGE = "203.0.113.0/24";
  private static final String HOTEL = "198.51.100.9";

  private final Operator operator = new Operator();
  private final Jvm jvm = SmallHost.jvm().env("WEIR_STATE_DIR", Scratch.directory().toString());

  @Test
  void whatAnOperatorDoesIsLoggedShownAndOutlivesACrash() {
    try (SmallHost host = start("")) {
      attack(host);
      assertThat(run(host, "status").out())
          .contains("Strangers failed 2 times in the last 15 minutes")
          .containsPattern("NETWORK +FAILURES\n" + RANGE + " +2\n");
      assertThat(run(host, "block", RANGE, "--for", "1y").code()).isEqualTo(2);
      respond(host);
      host.process.awaitOutput("blocked " + RANGE + " for 3600 seconds on command");
      host.process.awaitOutput("trusted 198.51.100.0/24 for account zoe on command");
      host.process.kill();
    }
    try (SmallHost host = start("")) {
      requireResponse(host);
      assertThat(run(host, "why", "203.0.0.0/16", "--account", "zoe").out())
          .contains(RANGE + " is blocked for 59m", "198.51.100.0/24 was trusted for zoe");
      assertThat(run(host, "unlock", "203.0.113.9").err()).contains("weir unlock " + RANGE);
      run(host, "unlock", RANGE).requireSuccess();
      assertThat(host.ask("signIn 203.0.113.9 dave s3cret")).isEqualTo("in");
    }
  }

  @Test
  void itReachesEveryReplica() {
    assumeTrue(Operator.isOnPath("redis-server"), "Redis is not installed");
    try (RedisServer redis = RedisServer.start();
        SmallHost first = start("cluster: { url: '" + redis.url() + "' }");
        SmallHost second = new SmallHost(operator.protect(jvm))) {
      for (SmallHost host : new SmallHost[] {first, second}) {
        Eventually.until("connected", () -> run(host, "status").out().contains(", connected"));
      }
      attack(first);
      respond(first);
      Eventually.until("the block arrives", () -> isBlocked(second));
      requireResponse(second);

      run(second, "unlock", RANGE).requireSuccess();
      Eventually.until("its end arrives", () -> !isBlocked(first));
    }
  }

  private static void attack(SmallHost host) {
    host.ask("signIn 203.0.113.7 alice wrong-1");
    host.ask("signIn 203.0.113.7 bert wrong-2");
    assertThat(host.ask("signIn 203.0.113.7 carol s3cret")).isEqualTo("in");
  }

  private void respond(SmallHost host) {
    run(host, "trust", "--account", "zoe", "--from", HOTEL).requireSuccess();
    run(host, "block", RANGE, "--for", "1h").requireSuccess();
  }

  private void requireResponse(SmallHost host) {
    assertThat(isBlocked(host)).isTrue();
    assertThat(run(host, "status").out())
        .containsPattern("BLOCKED +TIME LEFT\n" + RANGE + " +(59m|1h)")
        .containsPattern("TRUSTED +FROM +AGO\nzoe +198.51.100.0/24")
        .containsPattern("SUSPECT LOGIN.*\ncarol +203.0.113.7 +auth/users");
  }

  private static boolean isBlocked(SmallHost host) {
    return !host.ask("signIn 203.0.113.9 dave s3cret").equals("in");
  }

  private Exit run(SmallHost host, String command, String... words) {
    return operator.command(command, host.process.pid()).args(words).run();
  }

  private SmallHost start(String keys) {
    operator.save(
        SmallHost.config(keys, SmallHost.SIGN_IN).replace("maxAttempts: 3", "maxAttempts: 4"));
    return new SmallHost(operator.protect(jvm));
  }
}
