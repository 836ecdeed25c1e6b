/** How the host's threads hand work to Weir's, without ever waiting for a lock. */
@NullMarked
package dev.weir.agent.queue;

import org.jspecify.annotations.NullMarked;
