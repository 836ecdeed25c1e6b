package dev.weir.config;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code gateway} block of Weir's file laid, key by key, over that of the gateway's own. */
record GatewayBlock(List<Text> trustedProxies, boolean allowRealIpFallback, Section rateLimit) {
  static final List<String> KEYS = List.of("trustedProxies", "allowRealIpFallback", "auth");
  static final List<String> AUTH_KEYS = List.of("rateLimit");
  static final List<String> RATE_LIMIT_KEYS =
      List.of("maxAttempts", "windowMs", "lockoutMs", "exemptLoopback");

  static GatewayBlock read(@Nullable Node block, @Nullable Node gatewayFile) {
    Section ours = Section.of(block, KEYS);
    Section ourAuth = Section.of(ours.get("auth"), AUTH_KEYS);
    Section theirs =
        Section.picking(Section.picking(gatewayFile, List.of("gateway")).get("gateway"), KEYS);
    Section theirAuth = Section.picking(theirs.get("auth"), AUTH_KEYS);
    Section merged = ours.over(theirs);
    return new GatewayBlock(
        merged.texts("trustedProxies"),
        merged.bool("allowRealIpFallback", false),
        Section.of(ourAuth.get("rateLimit"), RATE_LIMIT_KEYS)
            .over(Section.of(theirAuth.get("rateLimit"), RATE_LIMIT_KEYS)));
  }
}
