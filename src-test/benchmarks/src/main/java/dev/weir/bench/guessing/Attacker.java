package dev.weir.bench.guessing;

/** Whoever sends a login that is not a user's own. */
sealed interface Attacker permits Attack, Takeover, KeepOut {}
