/** Reads an application's classes without running them, to check a config against them. */
@NullMarked
package dev.weir.agent.inspect;

import org.jspecify.annotations.NullMarked;
