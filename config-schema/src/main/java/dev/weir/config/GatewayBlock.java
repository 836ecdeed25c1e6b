package dev.weir.config;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code gateway} block of Weir's file laid, key by key, over that of the gateway's own. */
record GatewayBlock(Section keys, Section rateLimit) {
  static final List<String> KEYS = List.of("trustedProxies", "allowRealIpFallback", "auth");
  static final List<String> AUTH_KEYS = List.of("rateLimit");
  static final List<String> RATE_LIMIT_KEYS =
      List.of("maxAttempts", "windowMs", "lockoutMs", "exemptLoopback");

  static GatewayBlock read(@Nullable Node block, @Nullable Node gatewayFile) {
    Section ours = around(block, KEYS);
    Section ourAuth = around(ours.get("auth"), AUTH_KEYS);
    Section theirs =
        Section.picking(Section.picking(gatewayFile, List.of("gateway")).get("gateway"), KEYS);
    Section theirAuth = Section.picking(theirs.get("auth"), AUTH_KEYS);
    return new GatewayBlock(
        ours.over(theirs),
        Section.of(ourAuth.get("rateLimit"), RATE_LIMIT_KEYS)
            .over(Section.of(theirAuth.get("rateLimit"), RATE_LIMIT_KEYS)));
  }

  /** An object on the way down to {@code rateLimit}, where a deeper key is easily left. */
  static Section around(@Nullable Node object, List<String> keys) {
    for (Node member : Section.ofAnyKeys(object).members()) {
      String home = homeOf(member.key());
      if (home != null && !keys.contains(member.key())) {
        throw member.error("this key is in the wrong place. Move it to " + home + ".");
      }
    }
    return Section.of(object, keys);
  }

  private static @Nullable String homeOf(String key) {
    if (RATE_LIMIT_KEYS.contains(key)) {
      return "gateway.auth.rateLimit";
    } else if (AUTH_KEYS.contains(key)) {
      return "gateway.auth";
    }
    return KEYS.contains(key) ? "gateway" : null;
  }
}
