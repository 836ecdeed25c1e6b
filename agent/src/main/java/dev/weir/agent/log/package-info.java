/** Weir's own log, which never makes a request wait. */
@NullMarked
package dev.weir.agent.log;

import org.jspecify.annotations.NullMarked;
