package dev.weir.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weir.harness.Eventually;
import dev.weir.harness.RedisServer;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * What earlier releases stored still loads. Each file holds the keys that a {@link LoginHost} left
 * in Redis under that release's jar, as the commands that write them again. From 0.3.0 on, a batch
 * is in hex.
 */
@NeedsRedis
class ReleasedDataIT {
  private static final String HOME = "203.0.113.7";
  private static final Pattern MICROS = Pattern.compile("(?m)(?<=^| )\\d{16}$");

  private static final String XADD_HEX =
      "local batch = ARGV[3]:gsub('..', function(x) return string.char(tonumber(x, 16)) end)"
          + " return redis.call('XADD', KEYS[1], ARGV[1], ARGV[2], batch)";

  private final RedisServer redis = RedisServer.start();

  @AfterEach
  void stop() {
    redis.close();
  }

  @Test
  void thatOfTheFirstRelease() throws IOException {
    load("redis-0.1.0.json");
    try (Replica replica = Replica.of(redis.url()).connected()) {
      assertThat(replica.ask("wrong", "192.0.2.3", 20)).isEqualTo(4);
      assertLockoutsAndBudget(replica);
    }
  }

  @Test
  void thatOfTheSecondIsCarriedOverOnce() throws IOException {
    load("redis-0.2.0.json");
    try (Replica first = Replica.of(redis.url()).connected()) {
      assertThat(first.ask("wrong", "192.0.2.3", 20)).isEqualTo(4);
      Eventually.until(
          "both limits are carried over",
          () -> redis.cli("KEYS", "*:imported").lines().count() == 2);
    }
    try (Replica next = Replica.of(redis.url()).connected()) {
      assertLockoutsAndBudget(next);
      assertStrikesAndPlaces(next);
    }
  }

  @Test
  void thatOfTheThird() throws IOException {
    load("redis-0.3.0.json");
    try (Replica replica = Replica.of(redis.url()).connected()) {
      assertThat(replica.ask("wrong", "192.0.2.3", 20)).isEqualTo(4);
      assertLockoutsAndBudget(replica);
      assertStrikesAndPlaces(replica);
    }
  }

  private static void assertStrikesAndPlaces(Replica replica) {
    assertThat(replica.ask("sign-in", "198.51.100.9", 1)).as("the account's wait").isZero();
    assertThat(replica.ask("guess", HOME, 20)).as("the place's strikes").isEqualTo(3);

    replica.lock(HOME);
    for (String name : new String[] {"jos%C3%A9", "Zo%C3%AB", "nobody"}) {
      replica.ask("as", name, 1);
      assertThat(replica.ask("sign-in", HOME, 1)).as(name).isEqualTo(name.equals("nobody") ? 0 : 1);
    }
  }

  private static void assertLockoutsAndBudget(Replica replica) {
    assertThat(replica.refuses("192.0.2.1")).isTrue();
    assertThat(replica.refuses("192.0.2.2")).as("it was unlocked").isFalse();
    assertThat(replica.ask("call", "the-laptop", 30)).isEqualTo(10);
    assertThat(replica.process.output()).doesNotContain("malformed");
  }

  /** Moves every date forward, as if the release had stopped just now. */
  private void load(String file) throws IOException {
    String[][] commands;
    try (InputStream in = getClass().getResourceAsStream(file)) {
      commands = new ObjectMapper().readValue(in, String[][].class);
    }
    long now = Long.parseLong(redis.cli("TIME").lines().findFirst().orElseThrow());
    long seconds = now - Long.parseLong(commands[0][1]);
    for (String[] command : Arrays.asList(commands).subList(1, commands.length)) {
      if (command[1].matches(".*:(lockout|budget):.*")
          && command[0].equals("XADD")
          && !command[3].equals("rewritten")) {
        String batch = laterInHex(command[4], now - seconds, seconds);
        assertThat(redis.cli("EVAL", XADD_HEX, "1", command[1], command[2], command[3], batch))
            .isEqualTo(command[2]);
        continue;
      }
      if (command[1].matches(".*:(places|counts):.*")) {
        command[2] = String.valueOf(Long.parseLong(command[2]) + (seconds << 22));
      } else if (!command[0].equals("SET")) {
        Arrays.setAll(command, i -> later(command[i], seconds));
      }
      assertThat(redis.cli(command)).doesNotContain("ERR");
    }
  }

  /** A date is eight bytes, and all those of one file begin with the same four. */
  private static String laterInHex(String batch, long stored, long seconds) {
    HexFormat hex = HexFormat.of();
    return Pattern.compile(hex.toHexDigits(stored * 1_000_000).substring(0, 8) + ".{8}")
        .matcher(batch)
        .replaceAll(
            time ->
                hex.toHexDigits(HexFormat.fromHexDigitsToLong(time.group()) + seconds * 1_000_000));
  }

  private static String later(String text, long seconds) {
    return MICROS
        .matcher(text)
        .replaceAll(time -> String.valueOf(Long.parseLong(time.group()) + seconds * 1_000_000));
  }
}
