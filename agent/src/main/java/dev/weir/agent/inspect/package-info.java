/** Reads an application's classes without running them, to choose and to check its bindings. */
@NullMarked
package dev.weir.agent.inspect;

import org.jspecify.annotations.NullMarked;
