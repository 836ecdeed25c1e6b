/** Weir's threads, and how the host's hand work to them without ever waiting for a lock. */
@NullMarked
package dev.weir.agent.thread;

import org.jspecify.annotations.NullMarked;
