package dev.weir.presets;

import static dev.weir.presets.Route.MAX_ATTEMPTS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.function.Supplier;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;

/**
 * The part of {@link PresetContract} for an application whose {@code GET /bearer/page} takes a JWT
 * signed by HS256 with the UTF-8 bytes of {@link #KEY}.
 */
public interface BearerContract {
  String KEY = "a-signing-key-for-tests-32-bytes";
  String VALID = token(KEY, Duration.ofDays(1));
  int CROWD = 150;

  StockApplication app();

  @Test
  default void forgedTokensLockAndAValidOneClearsNone() {
    Http client = app().newClient();
    assertRejected(client, BearerContract::forged, MAX_ATTEMPTS - 1);
    Route.assertPrivate(present(client, VALID));
    assertRejected(client, BearerContract::forged, 1);

    Route.assertRefused(present(client, VALID));
    Route.assertPrivate(present(app().newClient(), VALID));
  }

  @Test
  default void validTokenClearsNoWrongPassword() {
    Http client = app().newClient();
    String victim = Fresh.user();
    ProxyContract.BASIC.guess(client, victim, MAX_ATTEMPTS - 1);
    Route.assertPrivate(present(client, VALID));

    ProxyContract.BASIC.guess(client, victim, 1);
    ProxyContract.BASIC.assertLocked(client);
  }

  @Test
  default void expiredOrMissingTokenIsNoGuess() {
    Http client = app().newClient();
    for (int i = 0; i <= MAX_ATTEMPTS; i++) {
      assertRejected(client, () -> token(KEY, Duration.ofDays(-1)), 1);
      assertThat(client.get("/bearer/page").status()).isEqualTo(401);
    }
    Route.assertPrivate(present(client, VALID));
  }

  @Test
  default void malformedTokensCount() {
    Http client = app().newClient();
    assertRejected(client, Fresh::guess, MAX_ATTEMPTS);
    Route.assertRefused(present(client, VALID));
  }

  @Test
  default void manyTokensFromOneAddressAllPass() {
    Http client = app().newClient();
    Crowd crowd =
        Crowd.at("/bearer/page", CROWD, () -> client.bearer(token(KEY, Duration.ofDays(1))));
    assertThat(crowd.statuses()).containsOnly(200);
  }

  static String forged() {
    return token("another-key-that-is-32-bytes-too", Duration.ofDays(1));
  }

  private static void assertRejected(Http client, Supplier<String> tokens, int times) {
    for (int i = 1; i <= times; i++) {
      assertThat(present(client, tokens.get()).status()).as("status of token %d", i).isEqualTo(401);
    }
  }

  private static Reply present(Http client, String token) {
    return client.bearer(token).get("/bearer/page");
  }

  /** A token for a new user that expires this far from now. */
  static String token(String key, Duration life) {
    long expiry = Instant.now().plus(life).getEpochSecond();
    return signed(key, "{\"sub\":\"" + Fresh.user() + "\",\"exp\":" + expiry + "}");
  }

  static String signed(String key, String claims) {
    String signed =
        encode("{\"alg\":\"HS256\",\"typ\":\"JWT\"}".getBytes(UTF_8))
            + "."
            + encode(claims.getBytes(UTF_8));
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(key.getBytes(UTF_8), "HmacSHA256"));
      return signed + "." + encode(mac.doFinal(signed.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
