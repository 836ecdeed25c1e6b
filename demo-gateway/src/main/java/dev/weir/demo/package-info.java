/** A small gateway that speaks OpenClaw's protocol and has no rate limiter of its own. */
@NullMarked
package dev.weir.demo;

import org.jspecify.annotations.NullMarked;
