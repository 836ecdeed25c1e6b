package dev.weir.e2e.cluster;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIf;

/** Skips a test, with the reason, on a machine that has no Redis. */
@Retention(RetentionPolicy.RUNTIME)
@EnabledIf(
    value = "dev.weir.harness.RedisServer#isInstalled",
    disabledReason = "redis-server is not on the PATH")
@interface NeedsRedis {}
