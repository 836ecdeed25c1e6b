/** A snapshot of a running Weir, and its forms for people and for programs. */
@NullMarked
package dev.weir.agent.status;

import org.jspecify.annotations.NullMarked;
