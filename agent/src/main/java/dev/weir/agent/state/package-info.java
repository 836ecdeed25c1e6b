/** Keeps what limits have learned outside the process: the stored form, and the state file. */
@NullMarked
package dev.weir.agent.state;

import org.jspecify.annotations.NullMarked;
