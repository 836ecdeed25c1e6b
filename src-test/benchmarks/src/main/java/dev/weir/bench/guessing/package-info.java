/** Counts the guesses that sets of lockout rules let through, and the right logins they refuse. */
@NullMarked
package dev.weir.bench.guessing;

import org.jspecify.annotations.NullMarked;
