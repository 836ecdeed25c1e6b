package dev.weir.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** A token or password. An empty one matches nothing. */
final class Secret {
  static final Secret NONE = new Secret("");

  private final byte[] bytes;

  Secret(String text) {
    bytes = text.getBytes(UTF_8);
  }

  Verdict check(@Nullable String offered) {
    if (offered == null || offered.isEmpty()) {
      return Verdict.MISSING;
    }
    // The time that isEqual takes depends only on the length of its first argument.
    return MessageDigest.isEqual(offered.getBytes(UTF_8), bytes) ? Verdict.OK : Verdict.MISMATCH;
  }
}
