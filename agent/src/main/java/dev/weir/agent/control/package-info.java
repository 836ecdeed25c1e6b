/** How the command line reaches a running Weir. */
@NullMarked
package dev.weir.agent.control;

import org.jspecify.annotations.NullMarked;
