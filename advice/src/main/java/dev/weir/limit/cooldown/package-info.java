/** Cooldowns, which keep a pause between the cycles of some work. */
@NullMarked
package dev.weir.limit.cooldown;

import org.jspecify.annotations.NullMarked;
