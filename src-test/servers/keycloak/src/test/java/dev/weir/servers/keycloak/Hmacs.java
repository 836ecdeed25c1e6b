package dev.weir.servers.keycloak;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.UUID;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** What a client derives from a secret. */
final class Hmacs {
  private Hmacs() {}

  /** The current code of RFC 6238. */
  static String totp(String key) throws GeneralSecurityException {
    long step = Instant.now().getEpochSecond() / 30;
    byte[] hash = hmac("HmacSHA1", key, ByteBuffer.allocate(Long.BYTES).putLong(step).array());
    int number = ByteBuffer.wrap(hash).getInt(hash[hash.length - 1] & 0xf) & Integer.MAX_VALUE;
    return "%06d".formatted(number % 1_000_000);
  }

  /** A client's assertion of RFC 7523. */
  static String assertion(String id, String audience, String secret)
      throws GeneralSecurityException {
    long now = Instant.now().getEpochSecond();
    String claims =
        "{\"iss\":\"%s\",\"sub\":\"%s\",\"aud\":\"%s\",\"jti\":\"%s\",\"iat\":%d,\"exp\":%d}"
            .formatted(id, id, audience, UUID.randomUUID(), now, now + 60);
    String signed =
        encode("{\"alg\":\"HS256\"}".getBytes(UTF_8)) + "." + encode(claims.getBytes(UTF_8));
    return signed + "." + encode(hmac("HmacSHA256", secret, signed.getBytes(UTF_8)));
  }

  private static byte[] hmac(String algorithm, String key, byte[] message)
      throws GeneralSecurityException {
    Mac mac = Mac.getInstance(algorithm);
    mac.init(new SecretKeySpec(key.getBytes(UTF_8), algorithm));
    return mac.doFinal(message);
  }

  private static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
