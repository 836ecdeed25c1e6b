/** Shares lockouts and budgets between replicas through Redis, apart from the host's calls. */
@NullMarked
package dev.weir.agent.cluster;

import org.jspecify.annotations.NullMarked;
