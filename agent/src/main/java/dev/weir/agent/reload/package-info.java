/** Reads the config file, and follows its changes. */
@NullMarked
package dev.weir.agent.reload;

import org.jspecify.annotations.NullMarked;
