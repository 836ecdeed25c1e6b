package dev.weir.limit.lockout;

import dev.weir.limit.Counter;
import java.util.List;

/**
 * Where a caller stands at an account.
 *
 * @param familiar whether the account has signed in from the caller's network
 * @param waits all that would refuse it now; those of {@link Counter#REPEAT} refuse one credential
 * @param left how many wrong credentials it can send before the next wait
 */
public record Standing(boolean familiar, List<Wait> waits, int left) {}
