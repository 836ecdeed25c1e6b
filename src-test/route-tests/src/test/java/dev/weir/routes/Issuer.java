package dev.weir.routes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.harness.Scratch;
import java.math.BigInteger;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;

/** Makes JWTs, and signs them with a new RSA key. */
final class Issuer {
  static final String NAME = "https://issuer.example";

  private final KeyPair keys;

  Issuer() throws GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(2048);
    keys = generator.generateKeyPair();
  }

  /** A file with the public key, as a JWK set. */
  Path keySet() {
    RSAPublicKey key = (RSAPublicKey) keys.getPublic();
    return Scratch.file(
        "keys.json",
        """
        {"keys": [{"kty": "RSA", "kid": "1", "use": "sig", "alg": "RS256", "n": "%s", "e": "%s"}]}"""
            .formatted(encode(key.getModulus()), encode(key.getPublicExponent())));
  }

  /** The claims are members of a JSON object, with single quotes for double ones. */
  String token(String user, String claims) throws GeneralSecurityException {
    return token(user, claims, Instant.now());
  }

  /** It is good for an hour. */
  String token(String user, String claims, Instant issued) throws GeneralSecurityException {
    String content = encode("{'alg': 'RS256', 'kid': '1'}") + "." + payload(user, claims, issued);
    Signature signature = Signature.getInstance("SHA256withRSA");
    signature.initSign(keys.getPrivate());
    signature.update(content.getBytes(UTF_8));
    return content + "." + encode(signature.sign());
  }

  static String unsignedToken(String user, String claims) {
    return encode("{'alg': 'none'}") + "." + payload(user, claims, Instant.now()) + ".";
  }

  private static String payload(String user, String claims, Instant issued) {
    long seconds = issued.getEpochSecond();
    return encode(
        "{'iss': '%s', 'sub': '%s', 'iat': %d, 'exp': %d, %s}"
            .formatted(NAME, user, seconds, seconds + 3600, claims));
  }

  private static String encode(String json) {
    return encode(json.replace('\'', '"').getBytes(UTF_8));
  }

  /** A JWK's numbers have no byte for their sign. */
  private static String encode(BigInteger number) {
    byte[] bytes = number.toByteArray();
    return encode(Arrays.copyOfRange(bytes, bytes[0] == 0 ? 1 : 0, bytes.length));
  }

  private static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
