/** Lockouts and the guard against password guessing: the rules, and the rows that they count in. */
@NullMarked
package dev.weir.limit.lockout;

import org.jspecify.annotations.NullMarked;
