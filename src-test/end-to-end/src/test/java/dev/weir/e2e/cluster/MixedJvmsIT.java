package dev.weir.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.RedisServer;
import org.junit.jupiter.api.Test;

/** Replicas whose JVMs store strings differently still agree on what a key or an account is. */
@NeedsRedis
class MixedJvmsIT {
  @Test
  void aSuccessClearsFailuresMadeOnAJvmWithoutCompactStrings() {
    try (RedisServer redis = RedisServer.start();
        Replica compact = Replica.of(redis.url());
        Replica wide =
            new Replica(
                Replica.jvm()
                    .options("-XX:-CompactStrings")
                    .agentConfig(Replica.config("url: '" + redis.url() + "'")))) {
      compact.connected();
      wide.connected().ask("wrong", "203.0.113.1", 9);
      compact.awaitEventsFrom(wide);
      compact.ask("right", "203.0.113.1", 1);

      assertThat(compact.ask("wrong", "203.0.113.1", 20)).isEqualTo(10);
    }
  }
}
